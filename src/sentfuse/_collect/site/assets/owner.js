// Keys for the owner's pages, which also work without them.
"use strict";

if (document.querySelector("[data-key]")) {
  const responses = [...document.querySelectorAll(".response")];
  const firstUnjudged = () => Math.max(0, responses.findIndex((item) => !item.querySelector(":checked")));
  const focused = () => responses.indexOf(document.activeElement.closest(".response"));
  const isLeaving = () => document.body.classList.contains("leaving");
  const setLeaving = (leaving) => document.body.classList.toggle("leaving", leaving);

  const moveTo = (position) => {
    const response = responses[Math.max(0, Math.min(position, responses.length - 1))];
    response?.focus({ preventScroll: true });
    response?.scrollIntoView({ block: "nearest" });
  };

  // A verdict's key acts on the response that has the focus, and on no other.
  const press = (key) => {
    const position = focused();
    const target = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find(
      (item) => [null, responses[position]].includes(item.closest(".response")),
    );
    if (target?.matches("a")) setLeaving(true);
    target?.click();
    if (target?.closest(".response")) moveTo(position + 1);
    return Boolean(target);
  };

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const key = event.key.toLowerCase();
    if (responses.length && (key === "arrowup" || key === "arrowdown")) {
      moveTo(focused() < 0 ? firstUnjudged() : focused() + (key === "arrowup" ? -1 : 1));
      event.preventDefault();
    } else if (isLeaving() || event.repeat) {
      // The key was meant for a page that is not on the screen yet.
      if (key === "enter" || (key === " " && isLeaving())) event.preventDefault();
    } else if (!(key === "enter" && event.target.matches("a, button")) && press(key)) {
      event.preventDefault();
    }
  });

  document.addEventListener("submit", () => setLeaving(true));
  window.addEventListener("beforeunload", () => setLeaving(true));
  window.addEventListener("pageshow", (event) => event.persisted && setLeaving(false));
  window.navigation?.addEventListener("navigateerror", () => setLeaving(false));

  // The sentences stay at the top of the window, and must not cover what has the focus.
  const sources = document.querySelector(".sources");
  if (sources) {
    const keepClear = () => { document.documentElement.style.scrollPaddingTop = `${sources.offsetHeight}px`; };
    new ResizeObserver(keepClear).observe(sources);
    keepClear();
  }
  moveTo(firstUnjudged());
}
