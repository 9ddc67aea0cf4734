// Sits unseen over a 3D view. Says whether WebGL works, and reports clicks that are not drags.

function render({ model, el, signal }) {
  el.classList.toggle("nm-no-webgl", !hasWebGL());
  model.set("webgl", hasWebGL());
  model.save_changes();

  let start = null;
  const press = (event) => (start = el.parentElement?.contains(event.target) ? event : null);
  function release({ clientX, clientY }) {
    if (!start || Math.hypot(clientX - start.clientX, clientY - start.clientY) > 4) return;
    const { left, top, width, height } = el.parentElement.getBoundingClientRect();
    model.set("click", [(clientX - left) / width, (clientY - top) / height, Date.now()]);
    model.save_changes();
  }
  const options = { capture: true, signal };
  document.addEventListener("pointerdown", press, options);
  document.addEventListener("pointerup", release, options);
}

export default widget({ render });
