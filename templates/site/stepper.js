// The hint, each step and the final answer are shown one at a time.
const showAll = document.querySelector(".show-all");

function stepper(working) {
  const [next, back, whole, status] = working.querySelector(".stepper").children;
  const steps = [...working.querySelectorAll(".step")];
  const stages = [...working.querySelectorAll(".formula, .step, .final")];
  let count = 0;

  function name(stage) {
    if (stage.matches(".step")) return `step ${steps.indexOf(stage) + 1} of ${steps.length}`;
    return stage.matches(".formula") ? "a hint" : "the final answer";
  }

  function show(wanted) {
    count = wanted;
    const isDone = count === stages.length;
    stages.forEach((stage, index) => stage.classList.toggle("seen", index < count));
    working.classList.toggle("begun", count > 0);
    working.classList.toggle("done", isDone);
    next.textContent = isDone ? "" : `Show ${name(stages[count])}`;
    whole.textContent = isDone ? "Hide the solution" : "Show all";
    const focused = document.activeElement;
    next.hidden = isDone;
    back.hidden = !count;
    if (focused.hidden) (isDone ? whole : next).focus({ preventScroll: true });
  }

  function moveTo(wanted, inView) {
    show(wanted);
    status.textContent = count ? `Showing ${name(stages[count - 1])}` : "The solution is hidden";
    inView.scrollIntoView({ block: "nearest" });
  }

  next.onclick = () => moveTo(count + 1, stages[count]);
  back.onclick = () => moveTo(count - 1, stages[count - 2] ?? working);
  whole.onclick = () => (count < stages.length ? moveTo(stages.length, stages[count]) : moveTo(0, working));
  return (isWhole) => show(isWhole ? stages.length : 0);
}

if (showAll) {
  const steppers = [...document.querySelectorAll(".working")].map(stepper);
  // A browser that blocks storage only forgets the choice.
  try {
    showAll.checked = localStorage.getItem("worked-show-all") === "true";
    showAll.addEventListener("change", () => localStorage.setItem("worked-show-all", showAll.checked));
  } catch {}
  showAll.onchange = () => steppers.forEach((reset) => reset(showAll.checked));
  showAll.onchange();
}
