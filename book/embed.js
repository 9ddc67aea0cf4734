// For a page that has a lab of this book in an iframe: it makes the frame as tall as the lab.
// A frame stays shorter than the screen, so that the lab can keep its picture in view.
addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
  if (frame && Number.isFinite(data?.labHeight)) frame.style.height = `min(${data.labHeight}px, 94vh)`;
});
