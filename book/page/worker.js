// Runs Python, off the page's own thread. in_browser/bridge.py deals with each message.
import * as codecs from "./codecs.js";

const PACKAGES = "/packages";
const tell = (message) => postMessage({ text: JSON.stringify(message), buffers: [] });

// The runtime's files are named by their content, so a stored one is never out of date. A file
// server's own headers may not let the browser keep them.
async function openStore({ python, course }) {
  const store = await caches.open(`normal-mapping ${new URL("..", python)}`);
  for (const request of await store.keys()) {
    if (!request.url.startsWith(python) && !request.url.startsWith(course)) store.delete(request);
  }
  return store;
}

// Has `fetch`, which Pyodide calls too, use the store and report its progress.
function watchDownloads(store, total) {
  const plainFetch = fetch;
  let [loaded, told] = [0, -1];
  function count(piece, stream) {
    loaded += piece.length;
    const percent = Math.min(100, Math.floor((100 * loaded) / total));
    if (percent > told) tell({ type: "progress", percent: (told = percent) });
    stream.enqueue(piece);
  }
  self.fetch = async (url) => {
    try {
      const stored = await store?.match(url);
      const reply = stored ?? (await plainFetch(url));
      if (!reply.ok) throw Error(`${new URL(url).pathname.split("/").pop()} is not on the server`);
      const content = await new Response(reply.body.pipeThrough(new TransformStream({ transform: count }))).blob();
      // Not every server knows the type that WebAssembly has to have.
      const whole = () => new Response(content, { headers: { "Content-Type": "application/wasm" } });
      if (!stored) store?.put(url, whole()).catch(() => {});
      return whole();
    } catch (error) {
      tell({ type: "failed", reason: `A download failed (${error.message}).` }); // Pyodide would wait for good.
      throw error;
    }
  };
}

async function start(runtime) {
  watchDownloads(await openStore(runtime).catch(() => null), runtime.bytes);
  const zips = [`${runtime.python}/libraries.gzip`, `${runtime.course}/course.gzip`];
  const options = { indexURL: runtime.python, env: { PYTHONPATH: PACKAGES } };
  const [pyodide, ...archives] = await Promise.all([
    import(`${runtime.python}/pyodide.js`).then(({ loadPyodide }) => loadPyodide(options)),
    ...zips.map(async (url) => new Response((await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const post = (text, buffers) => postMessage({ text, buffers }, buffers.map(({ buffer }) => buffer));
  return pyodide.pyimport("in_browser.bridge").Bridge(post, codecs);
}

let bridge;
async function take({ runtime, text, buffers }) {
  try {
    if (runtime) {
      bridge = await start(runtime);
      return tell({ type: "ready" });
    }
    const { kind, number } = JSON.parse(text).data?.content ?? {};
    if (kind === "begin" && !number) await codecs.prepareForUpload();
    bridge.handle(text, buffers);
  } catch (error) {
    tell({ type: "failed", reason: `Python has stopped (${String(error.message).trim().split("\n").pop()}).` });
    console.error(error);
  }
}

let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => take(data)));
