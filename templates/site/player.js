// Plays a grid forward and back through its recorded moves, and draws the picture of a chosen entry.
const element = (tag, className) => Object.assign(document.createElement(tag), { className });
const words = (text) => text.split(" ").filter(Boolean);

function player(controls) {
  const recorded = controls.querySelector("template").content;
  const moves = [...recorded.querySelectorAll(".move")];
  const choices = [...recorded.querySelectorAll(".choice")];
  const [restart, back, forward, slider] = controls.querySelector(".keys").children;
  const frame = controls.nextElementSibling;
  const subtree = element("div", "subtree control wide");
  frame.after(subtree);

  // The finished entries stay in each cell, unseen, so that the chart keeps its size as it plays.
  const cells = new Map();
  for (const cell of frame.querySelectorAll(".cell")) {
    const [layers, finished, now] = ["layers", "finished", "now control"].map((name) => element("div", name));
    finished.append(...cell.querySelectorAll(".entry"));
    layers.append(finished, now);
    cell.append(layers);
    cells.set(cell.dataset.key, cell);
  }

  function entry(place) {
    const [shown, figure] = [...choices[place].children].map((part) => part.cloneNode(true));
    if (!figure) return shown;
    shown.onclick = () => {
      const wasChosen = shown.ariaPressed === "true";
      for (const other of frame.querySelectorAll("[aria-pressed=true]")) other.ariaPressed = false;
      shown.ariaPressed = !wasChosen;
      subtree.replaceChildren(...(wasChosen ? [] : [figure]));
      figure.scrollIntoView({ block: "nearest" });
    };
    return shown;
  }

  function show(wanted) {
    slider.value = wanted;
    const at = slider.valueAsNumber;
    const { key, sources, columns } = moves[at].dataset;
    const holds = new Map(moves.slice(0, at + 1).map(({ dataset }) => [dataset.key, dataset.holds]));
    const wasInChart = frame.contains(document.activeElement);
    for (const [own, cell] of cells) {
      cell.querySelector(".now").replaceChildren(...words(holds.get(own) ?? "").map(entry));
      cell.classList.toggle("filling", own === key);
      cell.classList.toggle("source", own !== key && words(sources).includes(own));
    }
    frame.querySelectorAll("th[scope=col]").forEach((heading, index) => heading.classList.toggle("covered", words(columns).includes(`${index}`)));
    frame.classList.toggle("playing", moves[at] !== moves.at(-1));
    controls.querySelector(".says").replaceChildren(moves[at].cloneNode(true));
    subtree.replaceChildren();
    back.ariaDisabled = at === 0;
    forward.ariaDisabled = moves[at] === moves.at(-1);
    if (wasInChart) forward.focus({ preventScroll: true });
    cells.get(key)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const step = (by) => show(slider.valueAsNumber + by);
  restart.onclick = () => (show(0), forward.focus({ preventScroll: true }));
  back.onclick = () => step(-1);
  forward.onclick = () => step(1);
  slider.oninput = () => step(0);
  slider.max = moves.length - 1;
  show(slider.max);
  return { controls, frame, step };
}

const players = [...document.querySelectorAll(".player")].map(player);
const isOnScreen = (box) => box.height && box.bottom > 0 && box.top < innerHeight;

// The arrow keys play the chart that has the focus, or else the one on the screen.
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (!by || altKey || ctrlKey || metaKey || shiftKey || target.matches("input:not([type=checkbox])")) return;
  const focused = players.find(({ controls, frame }) => controls.contains(target) || frame.contains(target));
  const scrolls = target.matches("[tabindex='0']");
  const chosen = focused ?? (!scrolls && players.find(({ frame }) => isOnScreen(frame.getBoundingClientRect())));
  if (!chosen) return;
  event.preventDefault();
  chosen.step(by);
});
