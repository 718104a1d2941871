// A click on any formula copies its LaTeX. Displayed ones also get a button, for the keyboard.
for (const equation of document.querySelectorAll(".equation")) {
  const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "LaTeX" });
  button.setAttribute("aria-label", "Copy this formula as LaTeX");
  equation.append(button);
}
const notice = Object.assign(document.createElement("div"), { className: "copied", role: "status" });
document.body.append(notice);
let fading;
document.addEventListener("click", async ({ target }) => {
  const math = target.closest(".math") ?? target.closest(".copy")?.parentElement.querySelector(".math");
  if (!math || target.closest("button:not(.copy), a, label") || String(getSelection())) return;
  try {
    await navigator.clipboard.writeText(math.dataset.latex);
  } catch {
    prompt("Copy this LaTeX:", math.dataset.latex);
    return;
  }
  notice.textContent = "LaTeX copied";
  clearTimeout(fading);
  fading = setTimeout(() => (notice.textContent = ""), 1500);
});
