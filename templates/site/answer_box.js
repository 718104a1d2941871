// Reads what was typed and compares it with ranges that came with the page. A number is kept as
// two whole numbers, since a float could not tell 10^20 parameters from one fewer.
const WORDS = { undefined: /^(undefined|undef|not defined|nan)$/, infinite: /^\+?(infinite|infinity|inf|∞)$/ };

function decimal(typed) {
  const isGrouped = /^[1-9]\d{0,2}((,\d\d)*,\d{3}|([, _]\d{3})+)(\.\d+)?$/.test(typed);
  const text = isGrouped ? typed.replace(/[, _]/g, "") : typed.replace(/^10\^/, "1x10^");
  const match = /^([+-]?)(?=[.,]?\d)(\d*)[.,]?(\d*)(?:(?:e| ?[x×*·] ?10\^)[({]?([+-]?\d{1,3})[)}]?)?$/.exec(text);
  if (!match) return null;
  const [, sign, whole, places, exponent = 0] = match;
  const zeros = (count) => "0".repeat(Math.max(count, 0));
  return [BigInt(sign + whole + places + zeros(exponent)), BigInt("1" + zeros(places.length) + zeros(-exponent))];
}

function number(text) {
  const [top, bottom = [1n, 1n], ...more] = text.replace(/%$/, "/100").split("/").map((part) => decimal(part.trim()));
  return top && bottom?.[0] > 0 && !more.length ? [top[0] * bottom[1], top[1] * bottom[0]] : null;
}

const atMost = ([top, bottom], [otherTop, otherBottom]) => top * otherBottom <= otherTop * bottom;

function tidied(typed) {
  const text = typed.replace(/[⁻⁰¹²³⁴-⁹]+/, "^$&").normalize("NFKC").toLowerCase();
  return text.replace(/[−–]/g, "-").replace("⁄", "/").replace("**", "^").replace(/^\s*[=≈~]/, "").trim();
}

// A comma parts words, unless it is one itself.
function listed(typed, form) {
  const parts = typed.normalize("NFC").toLowerCase().replace(/(?<=[^\s\d]),/g, " ").split(/\s+/).filter(Boolean);
  return (form === "set" ? [...new Set(parts)].sort() : parts).join(" ");
}

function response(blank) {
  const written = blank.querySelector("template").content;
  const fitting = (fits) => [...written.children].find(({ dataset }) => fits(dataset)) ?? written.querySelector(".wrong");
  const input = blank.querySelector(":checked, [type=text]");
  if (!input?.value.trim()) return null;
  const { form } = blank.dataset;
  const typed = input.checked ? [...blank.querySelectorAll(":checked")].map(({ value }) => value).join(" ") : input.value;
  if (form && form !== "number") return fitting(({ word = "" }) => listed(word, form) === listed(typed, form));
  const text = tidied(input.value);
  const said = input.checked ? text : Object.keys(WORDS).find((word) => WORDS[word].test(text));
  if (said) return fitting(({ word }) => word === said);
  const value = number(text);
  if (!value) return written.querySelector(".unread");
  return fitting(({ low, high }) => low && atMost(number(tidied(low)), value) && atMost(value, number(tidied(high))));
}

for (const form of document.querySelectorAll(".answer form")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    for (const blank of form.querySelectorAll(".blank")) {
      blank.querySelector(".response").replaceChildren(response(blank)?.cloneNode(true) ?? "");
    }
    if (!form.querySelector(".response p")) form.querySelector("input").focus();
  };
  form.oninput = ({ target }) => target.closest(".blank").querySelector(".response").replaceChildren();
}
