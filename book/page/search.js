// The search page. People arrive with a sentence, so any of its words may match, and a symptom of
// the troubleshooting page counts for most.
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { add } from "./elements.js";

const [SHOWN, AROUND] = [15, 14]; // Results, and the words of an excerpt on each side of a match.
const FILLERS = new Set(
  `a about all an and any are as at be been but by can do does for from get gets got has have how i if im in is it its
  just like look looking looks me my normal of or really so some that the their them there they this to very was
  what when where which why with map maps weird strange wrong bad over go goes not on only still now after fine texture`.split(/\s+/),
);
// People have many words for one sight. Each line counts as its first word.
const SYNONYMS = `sparkle glitter twinkle shimmer flicker firefly
  block blocky square chunky
  invert reverse backward opposite
  dark darker dim
  wavy wave wobbly wobble wiggly ripple
  distance distant afar far
  shiny glossy specular highlight reflection
  skew slant lopsided smear
  step stair terrace band contour
  rotate turn spin
  dent sunken sink hollow
  animate rig skin pose
  tile repeat
  patch blotchy splotchy
  seam crease
  mesh model object prop
  light lit lighting shading`;

const form = document.querySelector("[role=search]");
const [count, list] = [document.getElementById("count"), document.getElementById("results")];
const groups = SYNONYMS.split("\n").map((line) => line.trim().split(" ").map(stemmer));

function stem(word) {
  const root = stemmer(word.toLowerCase());
  return groups.find((group) => group.includes(root))?.[0] ?? root;
}

async function loadIndex() {
  const index = new MiniSearch({
    idField: "url",
    fields: ["title", "symptom", "group", "text"],
    storeFields: ["title", "symptom", "text", "page", "place"],
    processTerm: stem,
    searchOptions: {
      boost: { title: 1.5, symptom: 3, group: 1.5 },
      // The most common faults come first in their groups.
      boostDocument: (_url, _term, { place }) => (place ? 2.5 + 1.5 / place : 1),
      fuzzy: (term) => (term.length > 5 ? 1 : 0),
    },
  });
  index.addAll(await (await fetch(form.dataset.sections)).json());
  return index;
}

const index = loadIndex();
index.catch(() => (count.textContent = "The search index did not load. Reload the page to try again."));

// The words that say something. If there are none, as in "normal map", all of them count.
function telling(sentence) {
  const words = sentence.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const kept = words.filter((word) => !FILLERS.has(word));
  return (kept.length ? kept : words).join(" ");
}

function addExcerpt(item, { symptom, text, terms }) {
  const words = (symptom ?? text).split(" ");
  const matches = words.map((word) => word.split(/[^\p{L}\p{N}]+/u).some((part) => terms.includes(stem(part))));
  const start = symptom ? 0 : Math.max(0, matches.indexOf(true) - AROUND);
  const excerpt = add(item, "p", { textContent: start ? "… " : "" });
  words.slice(start, symptom ? Infinity : start + 2 * AROUND).forEach((textContent, k) => {
    add(excerpt, matches[start + k] ? "mark" : "span", { textContent }).after(" ");
  });
}

async function search() {
  const sections = await index;
  const sentence = form.q.value.trim();
  history.replaceState(null, "", sentence ? `?${new URLSearchParams({ q: sentence })}` : location.pathname);
  // MiniSearch multiplies by the number of words that match, so common ones would outweigh a telling one.
  const rank = ({ score, queryTerms }) => score / queryTerms.length;
  const found = sections.search(telling(sentence)).sort((a, b) => rank(b) - rank(a)).slice(0, SHOWN);
  count.textContent = sentence && !found.length ? `Nothing was found for ${sentence}.` : "";
  list.replaceChildren();
  for (const result of found) {
    const { id, title, page } = result;
    const item = add(list, "li");
    add(item, "a", { href: id, textContent: title === page ? page : `${page.split(":")[0]} › ${title}` });
    addExcerpt(item, result);
  }
}

form.q.value = new URLSearchParams(location.search).get("q") ?? "";
form.onsubmit = (event) => event.preventDefault();
form.oninput = () => search().catch(() => {}); // The count says why.
form.oninput();
