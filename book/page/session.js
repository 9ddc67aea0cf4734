// One page's Python: starting it when a cell needs it, saying what it does, and bringing labs to life.
import { hasWebGL } from "../../course/widgets/webgl.js";
import { Cell } from "./cell.js";
import { Python } from "./python.js";

// Milliseconds before Python counts as busy: with the reader's code, and with a lab, which is slow to build on a phone.
const [PATIENCE, PATIENCE_WITH_LABS] = [2500, 8000];
const NOT_DRAWN = ".nm-panes:not(:has(.nm-drawn, .nm-stack img, .nm-stack canvas[role]))";
const frame = () => new Promise((resume) => setTimeout(resume, 30));

function runtimeAddresses() {
  const { python, course, bytes } = JSON.parse(document.getElementById("runtime").text);
  return { python: new URL(python, location).href, course: new URL(course, location).href, bytes };
}

export class Session {
  python = null;
  firstPictures = Promise.resolve();

  constructor(preset) {
    this.preset = preset;
    this.cells = [...document.querySelectorAll(".cell")].map((element) => new Cell(element, this));
  }

  // The page's Python, which has yet to be started. A cell that is run by hand gets a new try.
  connect(isByHand) {
    if (isByHand && this.python?.hasFailed) this.dropPython();
    if (!this.python) {
      this.isReady = false;
      this.python = new Python(runtimeAddresses(), (event) => this.report(event));
      this.report({ type: "progress", percent: 0 });
    }
    return this.python;
  }

  dropPython() {
    for (const cell of this.cells) cell.forget(true);
    this.python.stop();
    this.python.freeWidgets();
    this.python = null;
  }

  // A recording shows the lesson's own code, and is of use only until Python is there.
  get mayReplay() {
    return !this.isReady && hasWebGL() && this.cells.every((cell) => cell.finished === cell.original);
  }

  run(cell, text, isReplayed = false) {
    const python = this.connect(cell.isAsked);
    if (!isReplayed) this.firstPictures.then(() => python.start());
    const sources = this.cells.map((each) => [each.id, each === cell ? text : each.finished]);
    const edited = this.cells.filter((each) => each.finished !== each.original).map(({ id }) => id);
    const isAutomatic = !cell.isAsked;
    const asked = python.ask({ type: "run", cell: cell.id, sources, edited, isAutomatic, isReplayed, preset: this.preset });
    return asked.then((answer) => {
      for (const each of this.cells) if (answer?.stale?.includes(each.id)) each.forget(false);
      if (answer) setTimeout(() => this.wake());
      return answer && { outputs: [], ...answer };
    });
  }

  // Brings the labs that are near to life, one at a time and the nearest first.
  async wake() {
    for (const cell of this.cells.filter((each) => each.isDue && each.hasRecording && this.mayReplay)) {
      const python = this.connect(false);
      this.firstPictures = this.firstPictures.then(cell.reserveReplay(python)).then(() => python.start());
    }
    for (const cell of this.cells.filter((each) => each.isDue && each.isReplayed)) cell.goLive();
    if (this.isWaking) return;
    this.isWaking = true;
    const distance = ({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return Math.max(0, top - innerHeight / 2, innerHeight / 2 - bottom);
    };
    const next = () => this.cells.filter((cell) => cell.isDue).sort((a, b) => distance(a) - distance(b))[0];
    try {
      while (next() && !this.python?.hasFailed) await next().goLive();
    } finally {
      this.isWaking = false;
    }
  }

  // Resolves once the widgets in `holder` are drawn, and Python has nothing more to tell them.
  async settled(holder, isReplayed) {
    for (let quiet = 0, turns = 0; quiet < 2 && turns < 100; turns++) {
      await frame();
      const isBusy = (!isReplayed && this.python?.jobs.size) || holder.querySelector(NOT_DRAWN);
      quiet = isBusy ? 0 : quiet + 1;
    }
  }

  stop() {
    // If no cell was run by hand, a lab is stuck in one of the reader's functions.
    if (!this.cells.some((cell) => cell.isAsked)) {
      for (const cell of this.cells) cell.keep({ finished: cell.original });
    }
    this.dropPython();
    this.report({ type: "idle" });
    setTimeout(() => this.wake());
  }

  say(text, action, onclick) {
    const status = document.getElementById("status");
    status.hidden = !text;
    status.firstChild.textContent = text;
    Object.assign(status.lastChild, { hidden: !action, textContent: action, onclick });
  }

  report({ type, percent, reason }) {
    if (this.python?.hasFailed && type !== "failed") return;
    clearTimeout(this.timer);
    const style = document.documentElement.style;
    document.body.classList.remove("without-python");
    if (type === "progress") {
      const text = percent < 100 ? `Loading Python: ${percent}%` : "Starting Python…";
      style.setProperty("--waiting", JSON.stringify(text));
      style.setProperty("--loaded", `${percent}%`);
      this.say(this.cells.some((cell) => cell.isAsked) ? text : "");
    } else if (type === "failed") {
      style.setProperty("--waiting", '"Python is missing"');
      style.setProperty("--loaded", "0%");
      document.body.classList.add("without-python");
      for (const cell of this.cells) if (!cell.isReplayed) cell.forget(true);
      // A new page also gets the files of a newer build, if that is why these are gone.
      this.say(`${reason} Without Python, the labs' controls do not work.`, "Try again", () => location.reload());
    } else if (type === "ready" || this.isReady) {
      this.isReady = true;
      style.setProperty("--loaded", "0%");
      style.setProperty("--waiting", '"Starting…"');
      this.say("");
      const offerToStop = () => this.say("Python is busy.", "Stop", () => this.stop());
      const patience = this.cells.some((cell) => cell.isAsked) ? PATIENCE : PATIENCE_WITH_LABS;
      if (this.python?.jobs.size) this.timer = setTimeout(offerToStop, patience);
    }
  }
}
