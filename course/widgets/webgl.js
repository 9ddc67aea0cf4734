// Goes in front of the scripts that ask for WebGL.

export function hasWebGL() {
  if (window.nmHasWebGL === undefined) {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext(); // Browsers allow only a few.
    window.nmHasWebGL = Boolean(context);
  }
  return window.nmHasWebGL;
}
