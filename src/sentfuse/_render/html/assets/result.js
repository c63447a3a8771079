// Lights up the input spans (data-keys) that the word under the pointer or the focus names (data-lights).
(() => {
  // Each notebook cell brings this script, and one set of listeners serves them all.
  if (window.sentfuseListening) return;
  window.sentfuseListening = true;

  const CONTEXT_CHARACTERS = 50;
  const QUOTED_CHARACTERS = 160;
  let active = null;

  const triggerAt = (node) => node?.closest?.(".sf-result [data-lights]") ?? null;

  function show(trigger) {
    if (trigger === active) return;
    if (active) darken(active);
    active = trigger;
    if (active) light(active);
  }

  function darken(trigger) {
    const result = trigger.closest(".sf-result");
    trigger.classList.remove("sf-active");
    result.querySelectorAll(".sf-lit").forEach((segment) => segment.classList.remove("sf-lit"));
    result.querySelector(".sf-peek").hidden = true;
  }

  function light(trigger) {
    const result = trigger.closest(".sf-result");
    const spans = trigger.dataset.lights
      .split(" ")
      .map((key) => [...result.querySelectorAll(`[data-keys~="${key}"]`)])
      .filter((segments) => segments.length);
    trigger.classList.add("sf-active");
    spans.flat().forEach((segment) => segment.classList.add("sf-lit"));
    if (!spans.length) return;
    scrollPaneTo(spans[0][0]);
    // Focusing may be about to scroll the page.
    requestAnimationFrame(() => {
      // A phone shows no tooltip, so there a citation needs the quotation to name its file.
      const needsName = trigger.matches(".sf-citation") && matchMedia("(width < 56rem)").matches;
      if (trigger === active && (needsName || !onScreen(spans[0][0]))) peek(result, spans[0]);
    });
  }

  // Only the documents' pane moves. Scrolling the page would pull the word from under the pointer.
  function scrollPaneTo(segment) {
    const pane = segment.closest(".sf-sources");
    const frame = pane.getBoundingClientRect();
    const offset = segment.getBoundingClientRect().top - frame.top;
    if (offset < frame.height * 0.1 || offset > frame.height * 0.7) pane.scrollTop += offset - frame.height / 3;
  }

  function onScreen(segment) {
    const box = segment.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= window.innerHeight;
  }

  // Quotes a span that is off the screen, as it often is on a phone.
  function peek(result, segments) {
    const source = segments[0].closest(".sf-source");
    const name = document.createElement("strong");
    name.textContent = `${source.dataset.name}: `;
    const mark = document.createElement("mark");
    mark.textContent = head(segments.map((segment) => segment.textContent).join(""), QUOTED_CHARACTERS);
    const before = tail(textBeside(segments[0], "previousSibling").reverse().join(""), CONTEXT_CHARACTERS);
    const after = head(textBeside(segments.at(-1), "nextSibling").join(""), CONTEXT_CHARACTERS);
    const bar = result.querySelector(".sf-peek");
    bar.replaceChildren(name, before, mark, after);
    bar.hidden = false;
  }

  function textBeside(segment, direction) {
    const texts = [];
    for (let node = segment[direction]; node && texts.length < CONTEXT_CHARACTERS; node = node[direction]) {
      texts.push(node.textContent);
    }
    return texts;
  }

  // Both cut at a space, which keeps words and emoji whole.
  const head = (text, size) => (text.length > size ? `${text.slice(0, size).replace(/\S*$/, "")}…` : text);
  const tail = (text, size) => (text.length > size ? `…${text.slice(-size).replace(/^\S*/, "")}` : text);

  // Not mouseover: that also fires when tabbing scrolls the page under a resting pointer.
  document.addEventListener("pointermove", (event) => show(triggerAt(event.target) ?? triggerAt(document.activeElement)));
  document.addEventListener("click", (event) => show(triggerAt(event.target)));
  document.addEventListener("focusin", (event) => show(triggerAt(event.target)));
  document.addEventListener("focusout", () => show(null));
  document.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
})();
