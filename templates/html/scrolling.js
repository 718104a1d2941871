// The keyboard stops at a box only while it is too wide and has to be scrolled.
const resized = new ResizeObserver((changes) => {
  const scrolls = changes.map(({ target }) => [target, target.scrollWidth > target.clientWidth]);
  for (const [box, isWide] of scrolls) isWide ? box.setAttribute("tabindex", 0) : box.removeAttribute("tabindex");
});
document.fonts.ready.then(() => {
  for (const box of document.querySelectorAll(".wide, .equation > .math, section, main > p, .says, label > span")) resized.observe(box);
});
