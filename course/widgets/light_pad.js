// The light pad. Each pane under it is a hemisphere seen from above: the middle is a light
// straight ahead, and the rim is a light that grazes the surface.

const RIM = 0.995;
const INSET = 0.92; // The rim's share of the pane, which leaves room for the marker.
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const addPart = (parent, className) => add(parent, "div", { className });

function render({ model, el, signal }) {
  const pad = addPart(el, "nm-pad");
  pad.tabIndex = 0;
  pad.setAttribute("role", "application");
  pad.setAttribute("aria-label", "Light direction");
  pad.title = "Drag the light, or use the arrow keys";
  const panes = model.get("marked").map(() => addPart(pad, "nm-pad-pane"));
  const disks = panes.map((pane) => addPart(pane, "nm-pad-disk"));
  const markers = disks.map((disk) => addPart(disk, "nm-pad-marker"));
  const vector = addPart(pad, "nm-pad-vector");
  vector.setAttribute("aria-live", "polite");
  pad.style.setProperty("--inset", INSET);

  model.get("boxes").forEach((box, i) => {
    const [left, top, width, height] = box.map((share) => `${100 * share}%`);
    Object.assign(panes[i].style, { left, top, width, height });
  });

  function show() {
    const light = model.get("value");
    const [x, y, z] = light.map((part) => part / Math.hypot(...light));
    markers.forEach((marker, i) => {
      Object.assign(marker.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
      disks[i].style.visibility = model.get("marked")[i] ? "visible" : "hidden";
    });
    const parts = [x, y, z].map((part) => (Math.abs(part) < 0.005 ? 0 : part).toFixed(2));
    // The line breaks show only beside a view, where the pad is narrow.
    vector.textContent = `light\n(${parts[0]}, ${parts[1]},\n${parts[2]})`.replaceAll("-", "−");
  }

  function move(x, y) {
    const shrink = Math.min(1, RIM / Math.hypot(x, y));
    [x, y] = [x * shrink, y * shrink];
    const light = [x, y, Math.sqrt(1 - x * x - y * y)];
    pad.classList.add("nm-moved");
    model.set("value", light);
    model.set("dragged", light);
    model.save_changes();
  }

  let held = disks[0]; // A drag stays with the pane in which it began.
  function follow({ clientX, clientY }) {
    const { left, top, width, height } = held.getBoundingClientRect();
    move((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }
  onDrag(pad, (event, begins) => {
    if (begins) held = disks[panes.findIndex((pane) => pane.contains(event.target))] ?? held;
    follow(event);
  });
  // The notebook would give the focus to its cell.
  pad.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    pad.focus({ preventScroll: true });
  };
  function nudge(steps) {
    const light = model.get("value");
    move(...steps.map((step, i) => light[i] / Math.hypot(...light) + 0.08 * step));
  }
  takeKeys(signal, (event) => {
    const steps = event.target === pad && !hasModifier(event) && KEYS[event.key];
    return steps && (() => nudge(steps));
  });

  model.on("change:value", show);
  model.on("change:marked", show);
  show();
}

export default widget({ render });
