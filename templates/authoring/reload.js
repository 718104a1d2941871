// Asking, rather than being told, needs no open connection for each tab and outlives a restart of the server.
const bar = document.querySelector(".preview");
async function look() {
  const answer = await fetch("version").then((response) => response.ok && response.text(), () => false);
  if (answer && answer !== bar.dataset.version) return location.reload();
  bar.querySelector(".stopped").hidden = Boolean(answer);
  setTimeout(look, answer ? 150 : 1000);
}
look();
