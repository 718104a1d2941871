"use strict";
// Set before the page is drawn, so that no solution flashes past.
document.documentElement.classList.add("scripted");
{% for part in ["copy.js", "scrolling.js", "stepper.js", "answer_box.js", "player.js", "search.js"] %}

addEventListener("DOMContentLoaded", () => {
{% include part %}
});
{% endfor %}
