// Comforts for the task page, which also works without them.
const answer = document.querySelector("textarea");

if (answer) {
  const form = answer.form;
  const submit = form.querySelector("[data-when-edited]");
  const label = submit.textContent;
  const draft = `${form.elements.writer.value} ${form.action}`;

  // Reloading and going back then ask the site how this task stands, and send nothing again.
  // The address differs from the form's, or a failed submission would take this page's place in the history.
  const address = `${form.action}?shown`;
  history.replaceState(null, "", address);
  history.scrollRestoration = "manual";
  window.addEventListener("pageshow", (event) => event.persisted && location.replace(address));

  const fit = () => {
    // The form keeps its height meanwhile, or the page would jump at each key.
    form.style.minHeight = `${form.offsetHeight}px`;
    answer.style.height = "auto";
    answer.style.height = `${answer.scrollHeight + answer.offsetHeight - answer.clientHeight}px`;
    form.style.minHeight = "";
  };

  answer.addEventListener("input", () => {
    // A changed answer is checked again, so its button must no longer say "anyway".
    submit.textContent = answer.value === answer.defaultValue ? label : submit.dataset.whenEdited;
    fit();
    sessionStorage.setItem(draft, answer.value);
  });
  window.addEventListener("resize", fit);
  answer.value ||= sessionStorage.getItem(draft) ?? "";
  fit();

  // On a touch screen, the focus would raise the keyboard over the instruction.
  if (matchMedia("(pointer: fine)").matches) answer.focus({ preventScroll: true });
  // On a small screen, a warning would otherwise sit below the fold.
  document.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
}
