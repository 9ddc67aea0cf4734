// One code cell: its text, its buttons, and what it shows.
import { CodeArea } from "../../course/widgets/code_area.js";
import { nameOf, setAside, store } from "./answers.js";
import { add, watchDistance } from "./elements.js";
import { fetchRecording } from "./recordings.js";

const NOT_KEPT =
  "This browser's storage is full or blocked, so your text will be gone after a reload. " +
  "The link at the end of this page downloads the notebook with your text in it.";

export class Cell {
  removers = []; // Of the widgets' views.
  widgets = null; // The ids of those that its last run showed, while they exist.

  constructor(element, session) {
    Object.assign(this, { element, session, id: element.dataset.cell });
    this.name = nameOf(element);
    this.original = this.part(".code").textContent;
    Object.assign(this, this.stored);
    store.watch(() => this.follow());
    this.isAutomatic = "automatic" in element.dataset;
    this.addButtons();
    this.part(".code").onclick = () => getSelection().isCollapsed && this.edit(true);
    if (this.text !== this.original || element.matches(".exercise")) this.edit(false);
    if (this.text !== this.original && !this.isAutomatic) this.showOutputs([{ text: "Your text is back. Run it for its result." }]);
    for (const type of ["pointerup", "keydown", "drop"]) {
      this.part(".lab-place")?.addEventListener(type, () => (this.isTouched = true), true);
    }
    if (this.text !== this.original) this.part(".plumbing")?.setAttribute("open", "");
    this.hasRecording = Boolean(element.dataset.recording);
    element.addEventListener("click", ({ target }) => target.closest(".nm-controls, .nm-buttons") && element.classList.add("awaited"));
    if (!this.isAutomatic) return;
    watchDistance(element, 0.6, (isNear) => (this.isNear = isNear) && session.wake());
    watchDistance(element, 3, (isNear) => isNear || this.release());
  }

  // Other cells use the text that last ran to its end, and never one that may loop for good.
  get stored() {
    return { text: this.original, finished: this.original, former: null, ...store.get(this.name) };
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  addButtons() {
    const button = (textContent, onclick) => add(this.part(".actions"), "button", { textContent, onclick });
    this.backButton = button("", () => this.goBack());
    this.overButton = button("Start over", () => this.startOver());
    this.editButton = button("Edit", () => this.edit(true));
    this.runButton = button("", () => (this.isAsked ? this.session.stop() : this.runByHand()));
    this.runButton.className = "run";
    this.showState();
  }

  showState() {
    this.runButton.textContent = this.isAsked ? "Stop" : "Run";
    this.backButton.textContent = this.text === this.original ? "Back to my text" : "My other text";
    this.backButton.hidden = !this.former;
    this.overButton.hidden = this.text === this.original;
    this.element.ariaBusy = Boolean(this.isAsked);
  }

  edit(focus) {
    if (!this.editor) {
      const label = "Python code. Shift+Enter runs it, and Esc leaves it.";
      const onEdit = () => this.keep({ text: this.editor.text });
      const actions = { onEdit, onRun: () => this.runByHand(), onLeave: () => this.runButton.focus() };
      this.editor = new CodeArea({ language: "python", label, ...actions });
      this.part(".code").replaceWith(this.editor.frame);
      this.editButton.hidden = true;
    }
    if (this.editor.text !== this.text || !this.editor.history) this.editor.open(this.name, this.text);
    if (focus) this.editor.area.focus();
  }

  startOver() {
    this.switchTo(this.original, [this.text, ...setAside(this.former)]);
  }

  // Each press brings the next of the texts that were set aside, and the present one joins them.
  goBack() {
    const [text, ...others] = setAside(this.former);
    this.switchTo(text, this.text === this.original ? others : [...others, this.text]);
  }

  switchTo(text, former) {
    this.keep({ text, former: former.length ? former : null });
    this.edit(false);
  }

  // Shows what another tab has stored.
  follow() {
    const before = this.text;
    Object.assign(this, this.stored);
    this.showState();
    if (this.text === before) return;
    this.edit(false);
    if (!this.isAutomatic) this.showOutputs([{ text: "You have changed this in another tab. Run it for its result." }]);
  }

  // It changes only what is given, so that it never writes back what another tab has replaced.
  keep(changes) {
    // Only what is the reader's own is stored. The rest follows a new edition.
    const own = Object.entries({ ...this.stored, ...changes }).filter(([, text]) => text !== null && text !== this.original);
    Object.assign(this, changes);
    const isKept = store.set(this.name, own.length ? Object.fromEntries(own) : null);
    this.part(".not-kept")?.remove();
    if (!isKept) add(this.part(".input"), "p", { className: "notice not-kept", role: "alert", textContent: NOT_KEPT });
  }

  async runByHand() {
    if (this.isAsked) return;
    const { text } = this;
    this.isAsked = true;
    this.showState();
    const answer = await this.run(text);
    this.isAsked = false;
    if (!answer) this.showOutputs([{ text: "It did not run to its end. Your text is kept." }]);
    this.showState();
  }

  async run(text = this.finished) {
    const answer = await this.session.run(this, text);
    if (!answer) return null;
    if (this.isAsked) this.keep({ finished: text }); // Before the labs that use it run again.
    this.removeViews();
    this.widgets = answer.outputs.map(({ widget }) => widget).filter(Boolean);
    this.element.classList.toggle("without-lab", !this.widgets.length);
    this.part(".needs-jupyter")?.remove();
    if (answer.needsJupyter) this.sayNeedsJupyter(answer.needsJupyter);
    else await this.showOutputs(answer.outputs);
    return answer;
  }

  sayNeedsJupyter(reason) {
    const textContent = `${reason[0].toUpperCase()}${reason.slice(1).replace(/\.$/, "")}. The saved result stays. `;
    const notice = add(this.element, "p", { className: "notice needs-jupyter", textContent });
    add(notice, "a", { href: "book.html#what-needs-jupyterlab", textContent: "How to open it there" });
  }

  // What the reader's code prints is set as text. HTML comes from the course's own reports.
  async showOutputs(outputs) {
    const [area, place] = [this.part(".outputs"), this.part(".lab-place")];
    area.replaceChildren();
    for (const { text, error, html, widget } of outputs) {
      if (widget) await this.showWidget(widget, place ?? add(area, "div"));
      else if (html) add(area, "div", { innerHTML: html });
      else add(area, "pre", { textContent: (text ?? error).trimEnd(), className: error ? "error" : "", tabIndex: 0 });
    }
  }

  // A lab is built unseen over its placeholder, which it replaces once it has its size.
  async showWidget(id, parent) {
    const holder = add(parent, "div", { className: "live" });
    const remove = await (await this.session.python.widgets).show(id, holder);
    const placeholder = parent.querySelector(".placeholder");
    let isRemoved = false;
    this.removers.push(() => {
      isRemoved = true;
      if (placeholder) parent.style.minHeight = `${parent.offsetHeight}px`;
      remove();
      holder.replaceWith(placeholder ?? "");
    });
    if (!placeholder) return;
    await this.session.settled(holder, this.isReplayed);
    if (isRemoved) return;
    parent.style.minHeight = `${parent.offsetHeight}px`;
    placeholder.remove();
  }

  removeViews() {
    for (const remove of this.removers.splice(0)) remove();
  }

  get isDue() {
    return this.isAutomatic && this.isNear && !this.isAsked && (!this.widgets || this.isPutAway);
  }

  get isReplayed() {
    return this.element.matches(".replayed");
  }

  // Returns what shows the lab from its recording. in_browser/comms.py says how Python takes it over.
  reserveReplay(python) {
    [this.widgets, this.hasRecording] = [[], false];
    const fetched = Promise.all([fetchRecording(this.element.dataset.recording), python.widgets]);
    return () => fetched.then(([recording]) => this.replay(python, recording)).catch(() => this.runAnew());
  }

  async replay(python, { messages, widget, opened }) {
    if (python !== this.session.python || this.isAsked || this.removers.length) return;
    this.element.classList.add("replayed");
    this.widgets = [widget];
    for (const message of messages) python.receive(...message);
    // This job is the first in Python's queue, so all that the reader does meanwhile comes after it.
    this.session.run(this, this.finished, true).then((answer) => {
      if (!answer) return;
      this.element.classList.remove("replayed");
      if (answer.opened !== opened) this.runAnew();
      else this.showOutputs(answer.outputs.filter((output) => !output.widget));
    });
    await python.incoming;
    await this.showOutputs([{ widget }]);
  }

  runAnew() {
    this.forget(true);
    this.session.wake();
  }

  async goLive() {
    const { isPutAway, widgets } = this;
    this.isPutAway = false;
    await (isPutAway && widgets ? this.showOutputs(widgets.map((widget) => ({ widget }))) : this.run());
  }

  // Far out of view, a lab gives its memory back. One that the reader has used keeps its state.
  release() {
    if (!this.removers.length || !this.part(".lab-place")) return;
    this.removeViews();
    if (this.isTouched || this.isReplayed) return void (this.isPutAway = true);
    this.widgets = null;
    this.session.python.ask({ type: "release", cell: this.id });
  }

  // Its result no longer holds: Python has gone, or a cell that it used has run again.
  forget(isPythonGone) {
    if (isPythonGone && this.isAutomatic) this.removeViews();
    if (isPythonGone) this.element.classList.remove("replayed");
    this.widgets = null;
  }
}
