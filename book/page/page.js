// Every page's script: the theme, the lab of an address, the notebook's download, and the cells.
import { showLeftovers, store, withAnswers } from "./answers.js";
import { add } from "./elements.js";
import { Session } from "./session.js";

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  store.set("theme", root.dataset.theme); // If that fails, it holds for this page alone.
}

const letters = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// Shows the lab of an address such as lab.html#light:grazing-light, and returns its preset.
// The address only picks from what the page lists. None of it goes to Python.
function showChosenLab() {
  addEventListener("hashchange", () => ["#contents", "#main"].includes(location.hash) || location.reload());
  const [name, wanted] = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a").split(":");
  const say = (textContent) => Object.assign(document.getElementById("problem"), { textContent, hidden: false });
  const template = [...document.querySelectorAll("template")].find(({ dataset }) => dataset.lab === name);
  if (!template) return void (name && say(`There is no lab called ${name}. These are all the labs.`));
  document.getElementById("all-labs").remove();
  document.getElementById("chosen").append(template.content);
  document.title = template.dataset.title;
  scrollTo(0, 0);
  const presets = JSON.parse(template.dataset.presets);
  const preset = wanted && presets.find((each) => letters(each) === letters(wanted));
  if (wanted && !preset) say(`This lab has no preset called ${wanted}. It has ${presets.join(", ") || "none"}.`);
  return preset;
}

async function downloadNotebook(link, cells) {
  const notebook = withAnswers(await (await fetch(link.href)).json(), cells);
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: link.download }).click();
}

document.getElementById("theme").onclick = switchTheme;
const session = new Session(document.getElementById("chosen") ? showChosenLab() : undefined);
document.getElementById("notebook")?.addEventListener("click", (event) => {
  event.preventDefault();
  const sayWhy = () => session.say("The notebook could not be fetched. Copy your answers, and reload the page.");
  downloadNotebook(event.target, session.cells).catch(sayWhy);
});
if (document.getElementById("notebook")) showLeftovers(session.cells, document.getElementById("notebook").parentNode);
// A file that only JupyterLab can read is refused with the way there.
addEventListener("nm-problem", ({ target }) => {
  if (!target.textContent.includes("JupyterLab")) return;
  target.append(" ");
  add(target, "a", { href: "book.html#what-needs-jupyterlab", target: "_top", textContent: "How to open it there" });
});
// embed.js hears this, on a page that has the lab in a frame.
if (self !== top) new ResizeObserver(() => parent.postMessage({ labHeight: document.body.offsetHeight + 1 }, "*")).observe(document.body);
// A lab's place keeps its height, but only for as long as it keeps its width.
let width = innerWidth;
addEventListener("resize", () => {
  if (width === innerWidth) return;
  width = innerWidth;
  for (const place of document.querySelectorAll(".lab-place")) place.style.minHeight = "";
});
