// Says so when a lab is working or has lost its kernel, and gives its Undo and Redo buttons their keys.

function undoButton(lab, { key, ctrlKey, metaKey, shiftKey, target }) {
  const reach = lab?.closest(".nm-lecture") ? document : lab; // A lecture shows only one lab.
  if (!(ctrlKey || metaKey) || !reach?.contains(target)) return null;
  const name = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  return name && lab.querySelector(`.nm-${name}`);
}

function render({ model, el, signal }) {
  const notice = add(el, "div", { role: "status" });
  watchKernel(model, signal, (state) => {
    const text = model.get("notices")[state] ?? "";
    if (text === notice.textContent) return;
    Object.assign(notice, { textContent: text, className: text && "nm-lost" });
  });
  model.on("change:is_working", () => el.closest(".nm-lab")?.classList.toggle("nm-working", model.get("is_working")));
  steerTouches(el, signal);
  addPager(el, signal);
  takeKeys(signal, (event) => {
    const lab = el.closest(".nm-lab");
    const button = undoButton(lab, event);
    // A button that is disabled by its last step would drop the focus, and the next key with it.
    return button && (() => (lab.querySelector(".nm-pointable")?.focus(), button.click()));
  });
}

export default widget({ render });
