// The editor of shaders and of the web book's cells: a text area with line numbers, colors, marked
// lines, indentation and undo. Its own text is transparent, and a colored copy lies under it.

const INDENT = "    ";
const SAME_STEP = 700; // Milliseconds. Keys that follow faster are undone together.
const histories = new Map(); // By the text's key, so that undo outlasts a change of document.

const NUMBER = String.raw`(?<number>\b\d+\.?\d*(?:e-?\d+)?)`;
const keywords = (words) => String.raw`(?<keyword>\b(?:${words.replaceAll(" ", "|")})\b)`;
const TOKENS = {
  glsl: [
    String.raw`(?<comment>//.*|/\*[^]*?\*/)`,
    keywords("if else for while break return discard const in out uniform precision void bool int float [bi]?vec[234] mat[234] sampler2D true false"),
  ],
  python: [
    String.raw`(?<comment>#.*)|(?<string>"""[^]*?"""|".*?"|'.*?')`,
    keywords("if elif else for while break continue return pass def class lambda import from as with try except in is not and or True False None"),
  ],
};

// The text as nodes, with its comments, strings, keywords and numbers in elements of those classes.
function colored(text, language) {
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll([...TOKENS[language], NUMBER].join("|"))) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    const token = Object.assign(document.createElement("span"), { className: `nm-${kind}`, textContent: match[0] });
    nodes.push(text.slice(end, match.index), token);
    end = match.index + match[0].length;
  }
  return [...nodes, text.slice(end)];
}

export class CodeArea {
  marked = [];

  // `onLeave` is for Esc, since Tab indents. `onRun`, if there is one, is for Shift+Enter.
  constructor({ language, label, signal, onEdit, onLeave, onRun }) {
    this.frame = Object.assign(document.createElement("div"), { className: "nm-code" });
    this.frame.innerHTML = `<div class="nm-code-lines" aria-hidden="true"></div>
      <div class="nm-code-colors" aria-hidden="true"></div>
      <textarea spellcheck="false" wrap="off" autocapitalize="off" autocorrect="off"></textarea>`;
    [this.lines, this.colors, this.area] = this.frame.children;
    Object.assign(this, { language, onEdit, onLeave, onRun });
    this.area.setAttribute("aria-label", label);
    this.area.oninput = () => this.edited();
    this.area.onscroll = () => {
      this.lines.style.top = `${-this.area.scrollTop}px`;
      this.colors.firstChild.style.translate = `${-this.area.scrollLeft}px ${-this.area.scrollTop}px`;
    };
    this.colors.append(document.createElement("div"));
    // On the window, to have the key before a notebook does.
    addEventListener("keydown", (event) => this.takeKey(event), { signal, capture: true });
  }

  get text() {
    return this.area.value;
  }

  open(key, text) {
    if (!histories.has(key)) histories.set(key, { states: [], at: -1, time: 0 });
    this.history = histories.get(key);
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.remember(true);
    this.mark([]);
  }

  mark(lines = this.marked) {
    this.marked = lines;
    // The numbers that are there stay, so that the page need not lay them out again.
    const [rows, count] = [this.lines.children, this.text.split("\n").length];
    this.area.rows = count;
    this.colors.firstChild.replaceChildren(...colored(this.text, this.language));
    while (rows.length > count) this.lines.lastChild.remove();
    while (rows.length < count) this.lines.appendChild(document.createElement("div")).append(rows.length);
    [...rows].forEach((row, index) => row.classList.toggle("nm-code-error", lines.includes(index + 1)));
  }

  remember(isOwnStep) {
    const { history, text } = this;
    if (history.states[history.at]?.text === text) return;
    if (isOwnStep || Date.now() - history.time > SAME_STEP) history.at++;
    history.states.splice(history.at, Infinity, { text, caret: this.area.selectionEnd });
    history.time = isOwnStep ? 0 : Date.now();
  }

  edited(isOwnStep = false) {
    this.remember(isOwnStep);
    this.mark();
    this.onEdit();
  }

  replace(text, start = this.area.selectionStart, end = this.area.selectionEnd, then = "end") {
    this.area.setRangeText(text, start, end, then);
    this.edited(true);
    this.showCaret();
  }

  showCaret() {
    const { area, lines } = this;
    const row = lines.children[this.text.slice(0, area.selectionEnd).split("\n").length - 1];
    const lowest = row.offsetTop + 2 * row.offsetHeight - area.clientHeight;
    area.scrollTop = Math.max(lowest, Math.min(area.scrollTop, row.offsetTop));
    area.onscroll();
    if (area.matches(":focus")) row.scrollIntoView({ block: "nearest" }); // The page may have to move too.
  }

  scrollTo(text) {
    const line = this.text.split("\n").findIndex((each) => each.includes(text));
    this.area.scrollTop = this.lines.children[line]?.offsetTop ?? 0;
  }

  undo(by = -1) {
    const state = this.history.states[this.history.at + by];
    if (!state) return;
    Object.assign(this.history, { at: this.history.at + by, time: 0 });
    this.area.value = state.text;
    this.area.setSelectionRange(state.caret, state.caret);
    this.edited();
    this.showCaret();
  }

  get lineStart() {
    return this.text.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  newLine() {
    const before = this.text.slice(this.lineStart, this.area.selectionStart);
    const code = before.replaceAll(new RegExp(TOKENS[this.language][0], "g"), ""); // No comments or strings.
    const opensBlock = /[{:]\s*$/.test(code) && !/["']\s*$/.test(before);
    this.replace(`\n${before.match(/^[ \t]*/)[0]}${opensBlock ? INDENT : ""}`);
    this.area.scrollLeft = 0;
  }

  indent(outward) {
    const { selectionStart, selectionEnd } = this.area;
    const isRange = selectionStart < selectionEnd;
    if (!outward && !isRange) return this.replace(INDENT);
    const start = this.lineStart;
    const lines = isRange ? this.text.slice(start, selectionEnd) : this.text.slice(start).split("\n")[0];
    const moved = lines.replace(outward ? /^( {1,4}|\t)/gm : /^(?=.)/gm, outward ? "" : INDENT);
    this.replace(moved, start, start + lines.length, "select");
    const caret = Math.max(start, selectionStart + moved.length - lines.length);
    if (!isRange) this.area.setSelectionRange(caret, caret);
  }

  takeKey(event) {
    const action = event.target === this.area && this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  actionFor(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (event.isComposing) return null;
    // A notebook would run the cell, and the new lab would open with another text.
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) return this.onRun ?? (() => {});
    if ((ctrlKey || metaKey) && !altKey) {
      const by = { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()];
      return by && (() => this.undo(by));
    }
    const before = this.text.slice(this.lineStart, this.area.selectionStart);
    const isInIndent = /^( {4})+$/.test(before) && this.area.selectionStart === this.area.selectionEnd;
    if (isInIndent && (key === "}" || key === "Backspace")) {
      return () => this.replace(key === "}" ? key : "", this.area.selectionStart - INDENT.length);
    }
    if (ctrlKey || metaKey || altKey) return null;
    if (key === "Tab") return () => this.indent(shiftKey);
    if (key === "Enter") return () => this.newLine();
    return key === "Escape" && this.onLeave;
  }
}
