// A learner's GLSL, made ready for WebGL 2. Every change keeps the lines' numbers and their meaning.

const MOST_STEPS = 5000; // Of all loops in one pixel. An endless one would freeze the browser.
const [NOT_FINITE, ENDLESS] = [65535, 65534]; // shader_pane.py reads the same codes.

const blanked = (text) => text.replace(/[^\n]/g, " ");
const withoutComments = (code) => code.replace(/\/\/.*|\/\*[^]*?\*\//g, blanked);
const isDesktop = (code) => !/^\s*#\s*version\s+\d+\s+es\b/.test(withoutComments(code));

// Desktop GLSL can gather what goes between the stages in a block. WebGL takes it one by one.
function withoutBlocks(code) {
  const block = /\b(in|out)\s+(\w+)\s*\{([^}]*)\}\s*(\w*)\s*;/g;
  for (const [all, way, name, members, instance] of [...code.matchAll(block)]) {
    const prefix = instance && `nm_${name}_nm_`;
    const declare = (_, qualifier = "", rest) =>
      `${qualifier}${way} ${rest.replace(/(\w+)(?=\s*(,|$))/g, `${prefix}$1`)};`;
    const [before, after] = all.split(members).map(blanked);
    code = code.replace(all, before + members.replace(/((?:flat|smooth)\s+)?(\w[^;]*);/g, declare) + after);
    if (instance) code = code.replace(new RegExp(`\\b${instance}\\s*\\.\\s*`, "g"), prefix);
  }
  return code;
}

// A compiler's message, with the names that the learner wrote.
const inOwnWords = (message) => message.replace(/\bnm_\w+?_nm_/g, "").replace(/\bnm_(while|main)\b/g, "$1");

function withLoopsCounted(code) {
  const counted = (test) => `nm_goes_on && (${test.trim() ? test : `true${test}`})`;
  return code
    .replace(/\b(for\s*\([^;]*;)([^;]*);/g, (_, start, test) => `${start}${counted(test)};`)
    .replace(/\bwhile(\s*)\(/g, "nm_while$1(");
}

// What follows the header that `withHeader` gives it.
function bodyOf(source) {
  const code = withoutComments(source).replace(/^\s*#\s*version.*/, blanked);
  if (!isDesktop(source)) return withLoopsCounted(code);
  // A uniform's own value holds until the host sets it, and the lab sets those of TYPES but the switches.
  const withoutDefault = (all, start, name, value) =>
    (TYPES[name] ?? "BOOL") !== "BOOL" ? `${start}${name}${blanked(value)}` : all.replace("uniform", "const");
  const withValue = /\b(uniform\s[^;{=,]*?)(\w+)(\s*=(?:[^;,()]|\((?:[^()]|\([^()]*\))*\))*)(?=;)/g;
  return withLoopsCounted(withoutBlocks(code).replace(withValue, withoutDefault));
}

function withHeader(body, desktop, more = "") {
  // An extension has to be named before any code. If it is lacking, its first use is an error.
  const extension = /^[ \t]*#\s*extension\s+(\w+).*/gm;
  return `#version 300 es
${[...body.matchAll(extension)].map(([, name]) => `#extension ${name} : warn`).join("\n")}
${desktop ? "precision highp float; precision highp int;" : ""}
highp int nm_steps = 0;
#define nm_goes_on (++nm_steps < ${MOST_STEPS})
#define nm_while(test) while (nm_goes_on && (test))
${more}
#line 1
${body.replace(extension, "")}`;
}

// Desktop GLSL takes 2 for 2.0, and WebGL does not. Returns the body with all whole numbers of one
// line made floats, and with each one alone. A version that compiles means what the desktop's does,
// since a number that may be part of an integer division stays, and so makes any change there fail.
function withFloats(body, line) {
  // A macro can hide a division, and a float can choose another function of the same name.
  const functions = [...body.matchAll(/\b(?!else\b)\w+\s+(\w+)\s*\([^()]*\)\s*\{/g)].map(([, name]) => name);
  if (/#\s*define\s+\w+(\(|[^\n]*\/)/.test(body) || new Set(functions).size < functions.length) return [];
  const whole = /(?<![\w.[]|\d[eE][+-])(0|[1-9]\d*)(?![\w.]|\s*\]|[\s)]*\/(?!\s*\d*\.\d))/g;
  const lineOf = (index) => body.slice(0, index).split("\n").length;
  const places = [...body.matchAll(whole)].map(({ index }) => index).filter((index) => lineOf(index) === line);
  const changed = (chosen) => body.replace(whole, (digits, _, index) => (chosen.includes(index) ? `${digits}.0` : digits));
  return [places, ...places.slice(0, 8).map((index) => [index])].map(changed);
}

// The fragment shader with a main that writes mapped_normal(): its high bytes, and then its low.
// The learner's main runs first, since it may set what mapped_normal() reads.
function probeOf(body, desktop, output) {
  return withHeader(body, desktop, "#define main nm_main").concat(`
#undef main
uniform bool nm_low;
${output ? "" : "out highp vec4 nm_color;"}
void main() {
    nm_main();
    nm_steps = nm_steps < ${MOST_STEPS} ? 0 : nm_steps;
    highp vec3 nm_n = mapped_normal();
    highp vec3 nm_size = abs(nm_n);
    highp vec3 nm_fitted = nm_n / max(4.0, max(nm_size.x, max(nm_size.y, nm_size.z)));
    highp uvec3 nm_code = uvec3(32767.5 + 32766.0 * nm_fitted);
    // A compiler may take isnan() for false, so look at the exponent's bits.
    if (any(equal(floatBitsToUint(nm_size) >> 23, uvec3(255u)))) nm_code = uvec3(${NOT_FINITE}u);
    if (nm_steps >= ${MOST_STEPS}) nm_code = uvec3(${ENDLESS}u);
    ${output ?? "nm_color"}.rgb = vec3(nm_low ? nm_code & 255u : nm_code >> 8) / 255.0;
}`);
}
