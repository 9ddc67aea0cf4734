// Puts the draw calls of scene_sync.py into a scene of pythreejs, which draws them and orbits them.

const RGB = 1022; // Constants of three.js.
const [NEAREST, LINEAR] = [1003, 1006];
const [FRONT_SIDE, BOTH_SIDES] = [0, 2];

// pythreejs does not hand out its copy of three.js, so the classes come from a sample of each.
function classesOf(mesh, texture) {
  const { geometry, material } = mesh;
  const samples = { Mesh: mesh, Geometry: geometry, Material: material, Texture: texture };
  const all = Object.entries({ ...samples, Attribute: geometry.index });
  return Object.fromEntries(all.map(([name, sample]) => [name, sample.constructor]));
}

// A copy, because a message's buffers need not be aligned.
const typed = (Type, { buffer, byteOffset, byteLength }) =>
  new Type(buffer.slice(byteOffset, byteOffset + byteLength));

const areSame = (these, those) => these.every((x, i) => x === those[i]);

function cached(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

class SceneBuilder {
  materials = new Map(); // Kept for good, or three.js would compile a shader again on its return.
  textures = new Map();
  light = [0, 0, 1];

  constructor(model, viewport, classes) {
    Object.assign(this, { model, viewport, scene: viewport.get("scene") }, classes);
  }

  material([vertexShader, fragmentShader, culls], pane) {
    const given = { vertexShader, fragmentShader, side: culls ? FRONT_SIDE : BOTH_SIDES };
    const key = JSON.stringify([given, pane]);
    return cached(this.materials, key, () => new this.Material({ ...given, extensions: { derivatives: true } }));
  }

  texture(image) {
    return cached(this.textures, image, () => {
      const [texels, width, height, bilinear] = image;
      const texture = new this.Texture(typed(Uint8Array, texels), width, height, RGB);
      const filter = bilinear ? LINEAR : NEAREST;
      return Object.assign(texture, { magFilter: filter, minFilter: filter, needsUpdate: true });
    });
  }

  mesh({ pane, program, attributes, faces, uniforms, textures }) {
    const part = (name) => this.model.get(name);
    const geometry = new this.Geometry();
    geometry.setIndex(new this.Attribute(typed(Uint32Array, part(faces)), 1));
    for (const [name, [values, size]] of Object.entries(attributes)) {
      geometry.addAttribute(name, new this.Attribute(typed(Float32Array, part(values)), size));
    }
    const material = this.material(part(program), pane);
    const maps = textures.map((name) => this.texture(part(name)));
    for (const [name, value] of Object.entries({ ...uniforms, maps, pad: this.light })) {
      material.uniforms[name] = { value };
    }
    const mesh = new this.Mesh(geometry, material);
    mesh.onBeforeRender = (renderer) => this.setViewport(renderer, pane);
    mesh.onAfterRender = (renderer) => {
      renderer.setScissorTest(false);
      renderer.domElement.classList.add("nm-drawn"); // The web book shows a lab only after this.
    };
    return Object.assign(mesh, { frustumCulled: false });
  }

  // The panes share one camera, and each is drawn into its own box.
  setViewport(renderer, pane) {
    const { width: whole, height } = renderer.getSize();
    const width = whole / this.model.get("panes");
    const gap = width * this.model.get("gap");
    renderer.setViewport(pane * width, 0, width, height);
    renderer.setScissor(pane * width + gap / 2, 0, width - gap, height);
    renderer.setScissorTest(true);
  }

  fill() {
    const [scene, calls] = [this.scene.obj, this.model.get("draw_calls")];
    for (const mesh of [...scene.children]) {
      scene.remove(mesh);
      mesh.geometry.dispose();
    }
    for (const call of calls) scene.add(this.mesh(call));
    const used = calls.flatMap(({ textures }) => textures.map((name) => this.model.get(name)));
    for (const [image, texture] of this.textures) {
      if (!used.includes(image) && this.textures.delete(image)) texture.dispose();
    }
  }

  aim() {
    if (this.aimedAt === this.model.get("aimed_at")) return;
    this.aimedAt = this.model.get("aimed_at");
    const { position, lens, turns } = this.model.get("camera");
    const camera = Object.assign(this.viewport.get("camera").obj, lens);
    camera.position.set(...position);
    camera.lookAt(0, 0, 0);
    camera.updateProjectionMatrix();
    for (const orbit of this.viewport.get("controls")) orbit.obj.enableRotate = turns;
  }

  // pythreejs would wait for the next frame. Only a second picture within one frame has to.
  draw() {
    if (this.drewInFrame) return void this.scene.trigger("rerender", this.scene);
    this.drewInFrame = true;
    requestAnimationFrame(() => (this.drewInFrame = false));
    for (const view of Object.values(this.viewport.views)) view.then((shown) => shown.renderScene());
  }

  setLight(light) {
    if (areSame(light, this.light)) return;
    this.light.splice(0, 3, ...light);
    this.draw();
  }

  close() {
    const geometries = this.scene.obj?.children.map((mesh) => mesh.geometry) ?? [];
    const held = [...geometries, ...this.materials.values(), ...this.textures.values()];
    for (const thing of held) thing.dispose();
  }
}

async function connect(model) {
  const ids = model.get("widgets").map((id) => modelOf(model, id));
  const [pad, viewport, mesh, texture] = await Promise.all(ids);
  const [scene, camera, controls] = ["scene", "camera", "controls"].map((name) => viewport.get(name));
  await Promise.all([scene, camera, ...controls, mesh, texture].map((widget) => widget.initPromise));
  const builder = new SceneBuilder(model, viewport, classesOf(mesh.obj, texture.obj));
  const setLight = () => builder.setLight(pad.get("value"));
  function fill() {
    builder.light.splice(0, 3, ...pad.get("value"));
    builder.aim();
    builder.fill();
    builder.draw();
  }
  // A light that the kernel has set waits for the meshes that may come with it.
  pad.on("change:dragged", setLight);
  model.on("change:light", setLight);
  model.on("change:serial", fill);
  // pythreejs is not told of `aim`, and would keep quiet about a drag that ends where the last did.
  function reportOrbit() {
    model.send({ kind: "orbit", position: camera.obj.position.toArray(), aimed_at: builder.aimedAt });
  }
  for (const orbit of controls) orbit.obj.addEventListener("end", reportOrbit);
  fill();
  return builder;
}

// pythreejs may take its time to load, and messages are held back until this returns.
function initialize({ model }) {
  const builder = connect(model);
  return async () => (await builder).close();
}

export default widget({ initialize });
