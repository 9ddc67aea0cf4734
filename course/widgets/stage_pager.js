// On a narrow screen a row of the stage scrolls sideways. A drag there moves the light or the
// camera, so two buttons do the scrolling.

function addPager(el, signal) {
  let pager;
  // The lab's other parts are not in the page yet when this one is made.
  const sizes = new ResizeObserver(() => {
    const stage = el.closest(".nm-lab")?.querySelector(".nm-stage");
    if (!stage) return;
    if (!pager) sizes.observe(stage);
    pager ??= new Pager(stage, signal);
    pager.update();
  });
  observe(sizes, el, signal);
}

class Pager {
  constructor(stage, signal) {
    this.stage = stage;
    const button = (className, textContent, way) => add(stage, "button", { className, textContent, onclick: () => this.turn(way) });
    this.back = button("nm-pager nm-back", "‹ Back", -1);
    this.more = button("nm-pager nm-more", "More ›", 1);
    stage.addEventListener("scroll", () => this.update(), { capture: true, signal });
    // Reset, or a quiz's next round, begins at the first picture again.
    const rewind = ({ target }) => target.matches(".nm-buttons .nm-reset, .nm-action") && this.turn(-9);
    stage.closest(".nm-lab").addEventListener("click", rewind, { signal });
  }

  get rows() {
    return [...this.stage.querySelectorAll(":scope > .nm-row")];
  }

  turn(pages) {
    for (const row of this.rows) row.scrollBy({ left: 0.9 * pages * row.clientWidth });
  }

  update() {
    this.back.hidden = this.rows.every((row) => row.scrollLeft < 8);
    this.more.hidden = this.rows.every((row) => row.scrollWidth - row.clientWidth - row.scrollLeft < 8);
  }
}
