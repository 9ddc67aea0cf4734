// One picture of the shader lab. It follows the editor and the light without the kernel, and
// sends the kernel what mapped_normal() gave, to be judged.

const PAUSE = 250; // Milliseconds after the last key.
const AXIS_TEXELS = { T: [1, 0.5, 0.5], B: [0.5, 1, 0.5], N: [0.5, 0.5, 1] };

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const determinant = (a, b, c) =>
  a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);

// A debug view, as `debug_colors` in shader_scene.py. No names in the shader need to be known:
// its T, B and N are what it makes of a texel that points along x, y or z.
function debugPicture(view, scene, read) {
  const needed = { w: ["T", "B", "N"], Texel: ["n", "T", "B", "N"] }[view] ?? [view];
  const layers = needed.map(read);
  const picture = new ImageData(scene.side, scene.side);
  // These are filled again for each pixel. New arrays would take most of the time.
  const [vectors, rgb] = [layers.map(() => new Float64Array(3)), new Float64Array(3)];
  const [a, b, c] = vectors;
  const { data } = picture;
  for (let pixel = 0; pixel < scene.side ** 2; pixel++) {
    const code = layers[0][3 * pixel];
    let color = code ? scene.nan_color : scene.background;
    if (code && code < ENDLESS) {
      for (let i = 0; i < layers.length; i++) {
        for (let k = 0; k < 3; k++) vectors[i][k] = (layers[i][3 * pixel + k] - 32767) / 8191.5;
      }
      if (view === "w") rgb.fill(scene.w_grays[Number(determinant(a, b, c) >= 0)]);
      else for (let k = 0; k < 3; k++) rgb[k] = 127.5 + 127.5 * (view === "Texel" ? dot(a, vectors[k + 1]) : a[k]);
      color = rgb;
    }
    for (let k = 0; k < 3; k++) data[4 * pixel + k] = color[k];
    data[4 * pixel + 3] = 255;
  }
  return picture;
}

// A picture of normals shrinks to a small part of its size, and uploads are slow.
async function deflated(codes) {
  const stream = new Response(codes).body.pipeThrough(new CompressionStream("deflate"));
  return new DataView(await new Response(stream).arrayBuffer());
}

// The codes of "n", or of one of AXIS_TEXELS.
function readLayer({ host, programs, scene, options }, name) {
  return readCodes(host, programs.probe, scene, { ...options, texel: AXIS_TEXELS[name] });
}

function drawOutput({ host, programs, scene, options }) {
  const background = scene.background.map((level) => level / 255);
  const [{ canvas }, side] = [host.gl, scene.shown_side ?? SHOWN_SIDE];
  if (canvas.width !== side) canvas.width = canvas.height = side;
  drawScene(host, programs.own, scene, { ...options, side, background });
  return canvas;
}

class Pane {
  shown = null; // The last sources that compiled, and the context in which they did.
  serial = 0;

  constructor(model, canvas, light, turn) {
    Object.assign(this, { model, canvas, light, turn, scene: model.get("scene") });
  }

  get shownScene() {
    if (!this.turn) return this.scene;
    const subject = this.model.get("subject");
    const model = subject.models[this.turn.get("value")] ?? subject.models[0];
    return { ...this.scene, ...subject, parts: subject.parts.map((part) => ({ ...part, model })) };
  }

  // All that it takes to draw these shaders with this look, under the present light.
  async setUp(sources, look, scene = this.scene) {
    const [host, light] = [sharedHost(), this.light.get("value")];
    const toward = (row) => dot(row, light) / Math.hypot(...light);
    const textures = await texturesOf(host, look, this.model.get("looks")[look]);
    const uniforms = { light_position: scene.light_matrix.map(toward) };
    return { host, programs: keptPrograms(host, sources), scene, options: { textures, uniforms } };
  }

  async paint() {
    const { shown, shownScene: scene, canvas } = this;
    if (!shown || shown.gl.isContextLost()) return;
    const look = this.model.get("look");
    const setup = await this.setUp(shown.sources, look, scene);
    if (shown !== this.shown || look !== this.model.get("look")) return; // A newer one is due.
    const view = this.model.get("view");
    const isOutput = view === "Output" || !setup.programs.probe;
    const side = isOutput ? (scene.shown_side ?? SHOWN_SIDE) : scene.side;
    if (canvas.width !== side) canvas.width = canvas.height = side;
    const pen = canvas.getContext("2d");
    if (isOutput) pen.drawImage(drawOutput(setup), 0, 0);
    else pen.putImageData(debugPicture(view, scene, (name) => readLayer(setup, name)), 0, 0);
  }

  // Returns what the kernel is to judge. The picture changes only if the shaders compile.
  async run(sources, isJudged) {
    if (!sharedHost()) return { problem: "no WebGL" };
    const { gl } = sharedHost();
    try {
      const setup = await this.setUp(sources, this.scene.judged_look);
      const { probe, unknown } = setup.programs;
      this.shown = { sources, gl };
      gl.getError(); // Forgets any earlier error.
      const codes = probe && isJudged && readLayer(setup, "n");
      const isRefused = gl.getError() === gl.INVALID_OPERATION;
      const packed = codes && deflated(codes);
      await this.paint();
      if (gl.isContextLost()) return { problem: "lost" };
      if (isRefused) return { problem: "refused", unknown };
      return codes ? { codes: await packed, unknown } : { problem: "no function" };
    } catch (error) {
      if (gl.isContextLost()) return { problem: "lost" };
      if (!(error instanceof ShaderError)) throw error;
      return { problem: "errors", errors: error.errors.slice(0, 20) };
    }
  }

  clear() {
    this.shown = null;
    this.canvas.width = this.canvas.height = 1;
  }
}

function followEditor(pane, editor, el, signal) {
  const { model } = pane;
  let timer, shownKey;
  function showIfStale() {
    const isStale = model.get("judged") !== pane.serial;
    el.closest(".nm-lab")?.classList.toggle("nm-judging", isStale);
  }
  function report(result) {
    model.set("result", { ...result, key: editor.sources.key, serial: pane.serial });
    model.save_changes();
    editor.trigger("errors", result.errors ?? []);
  }
  async function run() {
    const { serial } = pane;
    const result = await pane.run(editor.sources, true);
    if (serial === pane.serial) report(result);
  }
  function renumber() {
    pane.serial = Math.max(pane.serial + 1, Date.now());
  }
  function lost() {
    renumber();
    if (editor.sources) report({ problem: "lost" });
  }
  function changed(isTyped) {
    if (shownKey !== editor.sources.key) pane.clear();
    shownKey = editor.sources.key;
    renumber();
    clearTimeout(timer);
    timer = setTimeout(run, isTyped ? PAUSE : 0);
    showIfStale();
  }
  editor.on("sources", changed);
  model.on("change:judged", showIfStale);
  addEventListener("nm-context-lost", lost, { signal });
  signal.addEventListener("abort", () => (clearTimeout(timer), editor.off("sources", changed)));
  if (editor.sources) changed(false);
}

async function render({ model, el, signal }) {
  el.classList.add("nm-shader-picture");
  const canvas = add(el, "canvas", { width: 1, height: 1, role: "img", ariaLabel: model.get("label") });
  const light = await modelOf(model, model.get("light_id"));
  const turn = model.get("turn_id") && (await modelOf(model, model.get("turn_id")));
  const pane = new Pane(model, canvas, light, turn);
  const isOwn = Boolean(model.get("editor_id"));
  let isDue = false;
  async function paint() {
    isDue = false;
    if (pane.shown?.gl.isContextLost() && !isOwn) await pane.run(model.get("sources"), false);
    else await pane.paint();
  }
  function repaint() {
    if (!isDue) requestAnimationFrame(paint);
    isDue = true;
  }
  const controls = [light, turn].filter(Boolean);
  for (const control of controls) control.on("change:value", repaint);
  model.on("change:view change:look", repaint);
  signal.addEventListener("abort", () => controls.forEach((control) => control.off("change:value", repaint)));
  if (isOwn) return followEditor(pane, await modelOf(model, model.get("editor_id")), el, signal);
  model.on("change:sources", () => pane.run(model.get("sources"), false));
  pane.run(model.get("sources"), false);
}

export default widget({ render });
