// Up and down scrolls the page, also on a lab. Sliders and the orbit of three.js would take every
// touch for a drag, so they hear of a finger only once it has moved sideways.

const MOUSE_EVENTS = { touchstart: "mousedown", touchmove: "mousemove", touchend: "mouseup", touchcancel: "mouseup" };

function steerTouches(el, signal) {
  let start, isSideways;
  // The touch itself goes no further. A drag is handed on as the mouse's, and so is a tap, by the browser.
  function steer(event) {
    const held = event.target.closest?.(".noUi-target, .nm-orbits .jupyter-threejs");
    if (!held || !el.closest(".nm-lab")?.contains(held)) return;
    event.stopPropagation();
    const [touch] = event.changedTouches;
    const target = held.querySelector(".noUi-handle, canvas, img");
    const send = (type, { clientX, clientY }) =>
      target.dispatchEvent(new MouseEvent(type, { clientX, clientY, buttons: 1, bubbles: true }));
    if (event.type === "touchstart") [start, isSideways] = [{ clientX: touch.clientX, clientY: touch.clientY }, null];
    const [across, down] = [touch.clientX - start.clientX, touch.clientY - start.clientY].map(Math.abs);
    if (isSideways === null && Math.max(across, down) > 6) {
      isSideways = across > down;
      if (isSideways) send("mousedown", start);
    }
    if (isSideways) send(MOUSE_EVENTS[event.type], touch);
  }
  for (const type in MOUSE_EVENTS) addEventListener(type, steer, { capture: true, passive: true, signal });
}
