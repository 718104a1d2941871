// Search as you type. The records are loaded when the box is first used.
const MOST_RESULTS = 12;
const form = document.querySelector(".search");
const [box, panel] = form.children;
const [status, list] = panel.children;
const element = (tag, ...children) => {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
};

// Case, accents and punctuation do not matter, and a word is found by its beginning.
const wordsOf = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").match(/\p{sc=Han}|((?!\p{sc=Han})[\p{L}\p{M}\p{N}])+/gu) ?? [];
const folded = (text) => " " + wordsOf(text).join(" ") + " " + wordsOf(text.replace(/\b[-–]\b/g, "")).join(" ");

let loading;
const records = () =>
  (loading ??= new Promise((loaded) => {
    document.head.append(Object.assign(element("script"), { src: `${form.dataset.root}assets/search.js`, onload: loaded }));
  }).then(() =>
    searchRecords.map((record) => ({ ...record, fields: [record.title, record.place, record.text, record.keywords].map(folded) })),
  ));

function score({ fields, url }, terms) {
  const weights = [8, 3, 2, 1];
  const scores = terms.map((term) => weights[fields.findIndex((field) => field.includes(" " + term))] ?? 0);
  const isPage = !url.includes("#");
  return scores.every(Boolean) ? scores.reduce((sum, one) => sum + one, isPage * 2) : 0;
}

function excerpt(text, terms) {
  const words = text.split(" ");
  const isHit = (word) => terms.some((term) => folded(word).includes(" " + term));
  const start = Math.max(words.findIndex(isHit) - 6, 0);
  const shown = words.slice(start, start + 18).flatMap((word) => [isHit(word) ? element("mark", word) : word, " "]);
  return element("span", start ? "… " : "", ...shown, start + 18 < words.length ? "…" : "");
}

async function search() {
  const all = await records();
  const terms = wordsOf(box.value).map((word) => word.replace(/(?<=...[^s])s$/, ""));
  const scored = all.map((record) => [score(record, terms), record]);
  const found = scored.filter(([points]) => points).sort(([one], [other]) => other - one);
  const items = found.slice(0, MOST_RESULTS).map(([, { url, title, place, text }]) => {
    const link = element("a", element("strong", title), " ", element("small", place), excerpt(text, terms));
    return element("li", Object.assign(link, { href: form.dataset.root + url, onclick: () => (panel.hidden = true) }));
  });
  list.replaceChildren(...items);
  panel.hidden = !terms.length || !form.contains(document.activeElement);
  const listed = found.length > items.length ? `The best ${items.length} of ` : "";
  status.textContent = found.length ? `${listed}${found.length} found` : "Nothing found. Try fewer or shorter words.";
}

box.oninput = box.onfocus = search;
form.onsubmit = async (event) => {
  event.preventDefault();
  await search();
  if (!panel.hidden) list.querySelector("a")?.click();
};
form.onkeydown = (event) => {
  const stops = [box, ...list.querySelectorAll("a")];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + by]?.focus();
  } else if (event.key === "Escape") {
    box.value = "";
    box.focus();
    panel.hidden = true;
  }
};
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => (panel.hidden ||= !form.contains(target)));
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  box.focus();
});
