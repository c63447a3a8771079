// Keys for the owner's pages, and small comforts for workers. Every page also works without this.
"use strict";

const responses = [...document.querySelectorAll(".response")];
let current = 0;
let leaving = false;

function moveTo(position) {
  current = Math.max(0, Math.min(position, responses.length - 1));
  responses.forEach((response, index) => response.classList.toggle("current", index === current));
  responses[current]?.focus();
}

function press(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const verdict = responses[current]?.querySelector(selector);
  const target = verdict ?? document.querySelector(selector);
  target?.click();
  if (verdict) moveTo(current + 1);
  return Boolean(target);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  if (event.target.matches("textarea, input[type=text]")) return;
  if (key === "enter" && event.target.matches("a, button")) return;
  if (responses.length && (key === "arrowup" || key === "arrowdown")) {
    moveTo(current + (key === "arrowup" ? -1 : 1));
    event.preventDefault();
  } else if (leaving || event.repeat) {
    // The key was meant for a pair that is not on the screen yet.
    if (key === "enter") event.preventDefault();
  } else if (press(key)) {
    event.preventDefault();
  }
});

document.addEventListener("submit", () => { leaving = true; });
window.addEventListener("pageshow", () => { leaving = false; });

responses.forEach((response, index) => response.addEventListener("pointerdown", () => moveTo(index)));
moveTo(0);

// On a small screen, a warning would otherwise sit below the fold.
document.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });

// A changed answer is checked again, so its button must no longer say "anyway".
const answer = document.querySelector("textarea");
const submit = document.querySelector("[data-when-edited]");
if (answer && submit) {
  const label = submit.textContent;
  answer.addEventListener("input", () => {
    submit.textContent = answer.value === answer.defaultValue ? label : submit.dataset.whenEdited;
  });
}
