// Compiles shaders and draws the test scene with them. All labs of a page share one WebGL context,
// because a browser allows only a few.

const SHOWN_SIDE = 544; // Twice a pane's size, in place of antialiasing.
const KEPT_PROGRAMS = 12;
const ATTRIBUTES = { position: 3, normal: 3, tangent: 4, uv: 2 };
const SAMPLERS = ["normal_map", "color_map", "depth_map", "detail_map"];
const TYPES = {
  ...Object.fromEntries(SAMPLERS.map((name) => [name, "SAMPLER_2D"])),
  ...{ model: "FLOAT_MAT4", view: "FLOAT_MAT4", projection: "FLOAT_MAT4" },
  ...{ light_position: "FLOAT_VEC3", eye_position: "FLOAT_VEC3" },
  ...{ show_normals: "BOOL", nm_low: "BOOL" },
};

const NOT_GLSL = "This looks like HLSL or WGSL, and the lab compiles only GLSL. Lesson 11 has both shaders in those languages, in section 8. Check your port with the test kit.";

// What is wrong with a shader's text. `errors` are of { stage, line, message }.
class ShaderError extends Error {
  constructor(...errors) {
    super();
    this.errors = errors;
  }
}

// The page's context, with what has been put on it. It is null if there is no WebGL 2.
function sharedHost() {
  if (!window.nmShaderHost || window.nmShaderHost.gl.isContextLost()) {
    const canvas = Object.assign(document.createElement("canvas"), { width: SHOWN_SIDE, height: SHOWN_SIDE });
    const gl = canvas.getContext("webgl2", { antialias: false, alpha: false });
    canvas.addEventListener("webglcontextlost", () => dispatchEvent(new Event("nm-context-lost")));
    window.nmShaderHost = gl && { gl, made: new Map(), programs: new Map() };
  }
  return window.nmShaderHost;
}

function once({ made }, key, make) {
  if (!made.has(key)) made.set(key, make());
  return made.get(key);
}

function compile(gl, stage, code) {
  const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, code);
  gl.compileShader(shader);
  if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return { shader, errors: [] };
  const log = (gl.getShaderInfoLog(shader) ?? "").replaceAll("\0", "");
  gl.deleteShader(shader);
  const found = [...log.matchAll(/^ERROR: (?:\d+:(\d+): )?(.*)/gm)];
  const errors = found.map(([, line, message]) => ({ stage, line: Number(line ?? 0), message: inOwnWords(message) }));
  return { errors: errors.length ? errors : [{ stage, line: 0, message: log }] };
}

function errorsIn(gl, stage, code) {
  const { shader, errors } = compile(gl, stage, code);
  if (shader) gl.deleteShader(shader);
  return errors;
}

// A stage's body as WebGL takes it, or its errors. In a desktop shader, whole numbers are made
// floats line by line. Only its first error counts, since later lines have not had their turn.
function prepared(gl, stage, source) {
  let body = bodyOf(source);
  const refused = (message) => ({ errors: [{ stage, line: 0, message }] });
  if (/\bfloat[234]\b|\bSV_\w+|@(vertex|fragment)\b/.test(body) && !/#\s*version/.test(source)) return refused(NOT_GLSL);
  if (!body.trim()) return refused("It is empty.");
  const errorsOf = (text) => errorsIn(gl, stage, withHeader(text, isDesktop(source)));
  let errors = errorsOf(body);
  while (errors.length && isDesktop(source)) {
    const { line } = errors[0];
    const fixed = withFloats(body, line).find((text) => (errorsOf(text)[0]?.line ?? Infinity) > line);
    if (!fixed) return { errors: errors.slice(0, 1) };
    [body, errors] = [fixed, errorsOf(fixed)];
  }
  return errors.length || /\bmain\b/.test(body) ? { body, errors } : refused("It has no main().");
}

function link(gl, vertexCode, fragmentCode) {
  const stages = [compile(gl, "vertex", vertexCode), compile(gl, "fragment", fragmentCode)];
  const errors = stages.flatMap((stage) => stage.errors);
  const program = gl.createProgram();
  for (const { shader } of stages.filter((stage) => stage.shader)) {
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  Object.keys(ATTRIBUTES).forEach((name, location) => gl.bindAttribLocation(program, location, name));
  if (!errors.length) gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  const message = inOwnWords(gl.getProgramInfoLog(program) ?? "").replaceAll("\0", "").trim();
  gl.deleteProgram(program);
  throw new ShaderError(...(errors.length ? errors : [{ stage: "", line: 0, message }]));
}

const activeOnes = (gl, program, count, get) =>
  Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => get.call(gl, program, i));

// The names of the inputs that the lab does not give, or not in that type.
function unknownInputs(gl, program) {
  const uniforms = activeOnes(gl, program, gl.ACTIVE_UNIFORMS, gl.getActiveUniform);
  const attributes = activeOnes(gl, program, gl.ACTIVE_ATTRIBUTES, gl.getActiveAttrib);
  const isExplicit = (name) => gl.getAttribLocation(program, name) < 4;
  return [
    ...uniforms.filter(({ name, type }) => gl[TYPES[name]] !== type),
    ...attributes.filter(({ name }) => !name.startsWith("gl_") && !isExplicit(name)),
  ].map(({ name }) => name);
}

// The learner's program, and the one that reads its mapped_normal(), if it has that.
function programsOf(gl, sources) {
  const [vertex, fragment] = ["vertex", "fragment"].map((stage) => prepared(gl, stage, sources[stage]));
  if (vertex.errors.length || fragment.errors.length) throw new ShaderError(...vertex.errors, ...fragment.errors);
  const bodies = { vertex: vertex.body, fragment: fragment.body };
  const codeOf = (stage) => withHeader(bodies[stage], isDesktop(sources[stage]));
  const own = link(gl, codeOf("vertex"), codeOf("fragment"));
  const names = new Set(bodies.fragment.match(/\b(?!gl_|_?webgl_)[A-Za-z_]\w{0,99}\b/g));
  const output = [...names].find((name) => gl.getFragDataLocation(own, name) === 0);
  const programs = { gl, own, output, unknown: unknownInputs(gl, own) };
  try {
    const code = probeOf(bodies.fragment, isDesktop(sources.fragment), output);
    return { ...programs, probe: link(gl, codeOf("vertex"), code) };
  } catch (error) {
    if (error instanceof ShaderError) return programs;
    throw error;
  }
}

// `programsOf`, kept for the shaders that were used last, since compiling takes long.
function keptPrograms({ gl, programs }, { vertex, fragment }) {
  const key = JSON.stringify([vertex, fragment]);
  const found = programs.get(key) ?? programsOf(gl, { vertex, fragment });
  programs.delete(key);
  programs.set(key, found);
  if (programs.size > KEPT_PROGRAMS) {
    const [[oldest, { own, probe }]] = programs;
    for (const program of [own, probe].filter(Boolean)) gl.deleteProgram(program);
    programs.delete(oldest);
  }
  return found;
}

function vertexArrayOf(gl, part) {
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  Object.entries(ATTRIBUTES).forEach(([name, size], location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, part[name], gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
  });
  return vertexArray;
}

function textureOf(gl, filter, ...image) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, ...image);
  for (const which of ["MIN", "MAG"]) gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${which}_FILTER`], filter);
  return texture;
}

// One color everywhere, in floats, so that 0.5 is exact.
function plainTexture(host, rgb) {
  const { gl } = host;
  const image = [gl.RGBA32F, 1, 1, 0, gl.RGBA, gl.FLOAT, new Float32Array([...rgb, 1])];
  return once(host, `plain ${rgb}`, () => textureOf(gl, gl.NEAREST, ...image));
}

// A look's four maps, from PNG files whose first row is at v = 0.
function texturesOf(host, name, files) {
  const { gl } = host;
  return once(host, `look ${name}`, async () => {
    const decode = (png) => createImageBitmap(new Blob([png]), { colorSpaceConversion: "none" });
    const bitmaps = await Promise.all(SAMPLERS.map((sampler) => decode(files[sampler])));
    const formatOf = (i) => (SAMPLERS[i] === "color_map" ? gl.SRGB8_ALPHA8 : gl.RGBA8);
    return bitmaps.map((bitmap, i) => textureOf(gl, gl.LINEAR, formatOf(i), gl.RGBA, gl.UNSIGNED_BYTE, bitmap));
  });
}

// `texel`, if it is given, stands for every texel of the normal map.
function drawScene(host, program, scene, { textures, uniforms, side, background, texel }) {
  const { gl } = host;
  const unknown = unknownInputs(gl, program);
  function set(name, value) {
    const place = unknown.includes(name) ? null : gl.getUniformLocation(program, name);
    if (value.length === 16) gl.uniformMatrix4fv(place, false, value);
    else if (value.length === 3) gl.uniform3fv(place, value);
    else gl.uniform1i(place, value);
  }
  gl.useProgram(program);
  gl.viewport(0, 0, side, side);
  gl.enable(gl.DEPTH_TEST);
  gl.disable(gl.DITHER);
  gl.clearColor(...background, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  for (const [name, value] of Object.entries({ ...scene.uniforms, ...uniforms })) set(name, value);
  for (const part of scene.parts) {
    const maps = part.mapped ? [...textures] : scene.plain.map((rgb) => plainTexture(host, rgb));
    if (texel) maps[0] = plainTexture(host, texel);
    maps.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      set(SAMPLERS[unit], unit);
    });
    set("model", part.model);
    gl.frontFace(part.mirrored ? gl.CW : gl.CCW);
    gl.bindVertexArray(once(host, `part ${part.name}`, () => vertexArrayOf(gl, part)));
    gl.drawArrays(gl.TRIANGLES, 0, part.uv.byteLength / 8);
  }
}

// Three codes for each pixel's mapped_normal(), top row first. They are 0 where nothing is drawn.
function readCodes(host, probe, scene, options) {
  const { gl } = host;
  const { side } = scene;
  const [codes, bytes] = [new Uint16Array(3 * side * side), new Uint8Array(4 * side * side)];
  for (const nm_low of [0, 1]) {
    const uniforms = { ...options.uniforms, nm_low };
    drawScene(host, probe, scene, { ...options, uniforms, side, background: [0, 0, 0] });
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    for (let pixel = 0; pixel < side * side; pixel++) {
      const at = 3 * ((side - 1 - Math.floor(pixel / side)) * side + (pixel % side));
      for (let k = 0; k < 3; k++) codes[at + k] = 256 * codes[at + k] + bytes[4 * pixel + k];
    }
  }
  return codes;
}
