// Two code areas under tabs. What is typed is kept in the store, and handed to the lab's pane.

const STAGES = { vertex: "Vertex shader", fragment: "Fragment shader" };
const HINT = "Tab indents, and Esc leaves the editor.";
const NOT_KEPT = "This browser cannot store your text. Download it before you close the page.";

function download(text, name) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// The edit that puts `line` under its numbered comment: a text, and the range that it replaces.
// What the learner has written there stays, as a comment.
function withLine(text, number, line) {
  const slot = new RegExp(String.raw`^[ \t]*// ${number}\..*\n((?:(?![ \t]*(?:// \d\.|return\b|\})).*\n)*)`, "m");
  const found = text.match(slot);
  if (!found) return null;
  const others = found[1].split("\n").filter((each) => each.trim() && each.trim() !== line.trim());
  const kept = others.map((each) => each.replace(/^\s*(\/\/ ?)?/, "  // "));
  const end = found.index + found[0].length;
  return [[...kept, line, ""].join("\n"), end - found[1].length, end];
}

async function render({ model, el, signal }) {
  el.classList.add("nm-editor");
  const whole = await modelOf(model);
  const bar = add(el, "div", { className: "nm-editor-bar" });
  const button = (textContent, onclick) =>
    add(bar, "button", { textContent, onclick, className: "jupyter-button" });
  const store = storeOf(model);
  const keyOf = (stage) => `shader/${model.get("document").key}/${stage}`;
  const originalOf = (stage) => model.get("document")[stage];
  const storedText = (stage) => String(store.get(keyOf(stage))?.text ?? originalOf(stage));
  const [tabs, areas] = [{}, {}];
  let shown;

  for (const [stage, label] of Object.entries(STAGES)) {
    tabs[stage] = button(label, () => show(stage));
    const actions = { onEdit: () => keep(stage), onLeave: () => tabs[stage].focus() };
    areas[stage] = new CodeArea({ language: "glsl", label, signal, ...actions });
    el.append(areas[stage].frame);
  }
  const status = add(bar, "span", { role: "status" });
  button("Undo", () => areas[shown].undo());
  const restore = button("Restore", () => areas[shown].replace(originalOf(shown), 0, areas[shown].text.length));
  restore.title = "Go back to this shader as it was given. Undo brings your text back";
  button("Copy", copy);
  button("Download", () => download(areas[shown].text, `${shown}.glsl`));

  if (model.get("lines").length) {
    const row = add(el, "div", { className: "nm-editor-lines", textContent: "Fill in line" });
    el.prepend(row);
    model.get("lines").forEach((line, index) => {
      const [textContent, ariaLabel] = [index + 1, `Fill in line ${index + 1}`];
      add(row, "button", { textContent, ariaLabel, onclick: () => fillIn(index + 1, line), className: "jupyter-button" });
    });
  }

  function fillIn(number, line) {
    show("fragment");
    const edit = withLine(areas.fragment.text, number, line);
    if (edit) areas.fragment.replace(...edit);
    else status.textContent = `The comment "// ${number}." is gone. Restore brings it back.`;
  }

  async function copy() {
    areas[shown].area.select(); // Only a secure page has the clipboard. Ctrl+C then does it.
    await navigator.clipboard?.writeText(areas[shown].text).catch(() => {});
  }

  function show(stage = shown) {
    shown = stage;
    for (const each in STAGES) {
      areas[each].frame.hidden = each !== stage;
      tabs[each].ariaPressed = each === stage;
    }
    restore.disabled = areas[stage].text === originalOf(stage);
    status.textContent = restore.disabled ? HINT : `Your text is kept ${store.place}.`;
  }

  function handOver(isTyped) {
    const { key } = model.get("document");
    whole.sources = { key, vertex: areas.vertex.text, fragment: areas.fragment.text };
    whole.trigger("sources", isTyped);
  }

  function keep(stage) {
    const { text } = areas[stage];
    // An entry without a text follows the lesson, and keeps an earlier version's text away.
    const isKept = store.set(keyOf(stage), text === originalOf(stage) ? {} : { text });
    show();
    if (!isKept) status.textContent = NOT_KEPT;
    handOver(true);
  }

  function open() {
    for (const stage in STAGES) adoptEarlierShaders(store, keyOf(stage));
    for (const stage in STAGES) areas[stage].open(keyOf(stage), storedText(stage));
    show(shown ?? "fragment");
    handOver(false);
  }

  // Another lab or tab with the same document follows, or its next key would overwrite the text.
  function follow() {
    if (Object.keys(STAGES).some((stage) => areas[stage].text !== storedText(stage))) open();
  }

  function mark(errors) {
    for (const [stage, label] of Object.entries(STAGES)) {
      const own = errors.filter((error) => error.stage === stage);
      areas[stage].mark(own.map(({ line }) => line));
      tabs[stage].textContent = own.length ? `${label} ✗` : label;
    }
  }

  store.watch(follow, signal);
  whole.on("errors", mark);
  signal.addEventListener("abort", () => whole.off("errors", mark));
  model.on("change:document", open);
  open();
  // An area can scroll only once it is in the page.
  const showLines = new ResizeObserver(() => {
    if (!el.offsetWidth) return;
    showLines.disconnect();
    areas.fragment.scrollTo("vec3 mapped_normal");
  });
  if (model.get("lines").length) observe(showLines, el, signal);
}

export default widget({ render });
