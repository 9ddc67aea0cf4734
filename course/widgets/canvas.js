// Paints the shapes of a Drawing, and reports the pointer in the Drawing's own coordinates.

const FONT = '"DejaVu Sans", Verdana, system-ui, sans-serif';
const KEPT_POINTS = 300;

const painters = {
  path(pen, { points, stroke, fill, width }) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) pen.fill();
    if (stroke) pen.stroke();
  },
  text(pen, { x, y, text, color, size, align, bold }, { leastText }) {
    size = Math.max(size, leastText);
    const font = `${bold ? "bold " : ""}${size}px ${FONT}`;
    Object.assign(pen, { font, fillStyle: color, textAlign: align });
    pen.fillText(text, x, y + 0.35 * size);
  },
  image(pen, { box, smooth }, { image }) {
    pen.imageSmoothingEnabled = smooth;
    pen.drawImage(image, ...box);
  },
};

// Quicker than createImageBitmap, whose Blob makes a trip through another process.
function loaded(src) {
  const image = Object.assign(new Image(), { src });
  return image.complete ? image : new Promise((resolve) => (image.onload = () => resolve(image)));
}

class Painter {
  latest = 0;
  room = 0;
  leastText = 0; // In the page's pixels. Text grows where it would be smaller.

  constructor(model, canvas) {
    Object.assign(this, { model, canvas });
    canvas.style.aspectRatio = model.get("size").join(" / ");
  }

  measure(el) {
    const leastText = Number(getComputedStyle(el).getPropertyValue("--nm-least-text"));
    if (!el.clientWidth || (el.clientWidth === this.room && leastText === this.leastText)) return;
    Object.assign(this, { room: el.clientWidth, leastText });
    this.paint();
  }

  async paint() {
    const turn = ++this.latest;
    const shapes = this.model.get("shapes");
    // Decode first and then paint in one go, so that nothing flickers.
    const images = await Promise.all(shapes.map(({ png }) => png && loaded(png)));
    if (turn !== this.latest) return;
    const [width, height] = this.model.get("size");
    const density = Math.max(2, devicePixelRatio);
    Object.assign(this.canvas, { width: width * density, height: height * density });
    const pen = this.canvas.getContext("2d");
    pen.scale(density, density);
    pen.lineJoin = pen.lineCap = "round";
    const leastText = this.room && (this.leastText * width) / this.room;
    shapes.forEach((shape, i) => painters[shape.kind](pen, shape, { image: images[i], leastText }));
    this.canvas.setAttribute("aria-label", this.model.get("alt"));
  }
}

function reportPointer(model, canvas) {
  // While the kernel is busy only the newest value is sent, so it lists the recent points too.
  let trail = [];
  let serial = 0;
  function report({ clientX, clientY }, pressed) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) => (offset * model.get("size")[0]) / width);
    serial = Math.max(serial + 1, Date.now());
    trail = [...trail.slice(-KEPT_POINTS), [serial, x, y, pressed]];
    model.set("trail", trail);
    model.save_changes();
  }
  canvas.classList.add("nm-pointable");
  // With the focus, the lab gets its keys. The notebook would give that to its cell.
  canvas.tabIndex = -1;
  canvas.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    canvas.focus({ preventScroll: true });
  };
  onDrag(canvas, report);
  canvas.onpointermove = (event) => {
    if (model.get("pointer") === "hover" && !canvas.hasPointerCapture(event.pointerId)) report(event, false);
  };
}

function render({ model, el, signal }) {
  const canvas = add(el, "canvas", { role: "img" });
  const painter = new Painter(model, canvas);
  model.on("change:shapes", () => painter.paint());
  observe(new ResizeObserver(() => painter.measure(el)), el, signal);
  addEventListener("nm-rescale", () => painter.measure(el), { signal });
  painter.paint();
  if (model.get("pointer") !== "none") reportPointer(model, canvas);
}

export default widget({ render });
