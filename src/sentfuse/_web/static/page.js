// The form. The server draws the result, and result.js makes it respond.
const byId = (id) => document.getElementById(id);
const form = byId("form");
const fields = form.elements;
const files = new Map(); // Each row of the list, to its file.
const RESULTS_SHOWN = 4;
let pending = null;

const EXAMPLE_SENTENCES = [
  "A storm closed the harbour at Port Ellen on Monday and stranded 200 ferry passengers.",
  "The harbour at Port Ellen was closed by a storm on Monday, the coastguard said.",
  "A severe storm closed the harbour on Monday and stranded 240 ferry passengers overnight.",
];
const EXAMPLE_DOCUMENTS = [
  "A storm closed the harbour at Port Ellen on Monday. The closure left 200 ferry passengers stranded overnight. " +
    "The council opened the school hall as a shelter. Sailings are expected to resume on Wednesday.",
  "A severe storm closed the harbour on Monday after waves damaged the north pier. " +
    "The closure left 240 ferry passengers stranded overnight. Engineers will inspect the pier at low tide.",
  "The council opened the school hall as a shelter and served hot meals. " +
    "Sailings are expected to resume on Wednesday if the wind drops. Shops on the island have run short of bread.",
];

const fusingSentences = () => fields.kind.value === "sentences";

function updateForm() {
  for (const part of form.querySelectorAll("[data-kind]")) part.hidden = part.dataset.kind !== fields.kind.value;
  const union = fields.mode.value === "union";
  fields.strict.disabled = union;
  fields.words.placeholder = fusingSentences() || union ? "no limit" : "100";
  byId("submit").textContent = fusingSentences() ? "Fuse" : "Digest";
}

function addRow(template, list, focusAfterRemoval) {
  const row = byId(template).content.firstElementChild.cloneNode(true);
  row.querySelector("button").addEventListener("click", () => {
    files.delete(row);
    row.remove();
    byId(focusAfterRemoval).focus();
  });
  byId(list).append(row);
  return row;
}

function addFiles(chosen) {
  const identity = (file) => `${file.name} ${file.size} ${file.lastModified}`;
  const known = new Set([...files.values()].map(identity));
  for (const file of chosen.filter((file) => !known.has(identity(file)))) {
    const row = addRow("file-row", "files", "choose");
    row.querySelector("bdi").textContent = file.name;
    row.querySelector("button").setAttribute("aria-label", `Remove ${file.name}`);
    files.set(row, file);
  }
}

function addText(text) {
  const area = addRow("text-row", "texts", "add-text").querySelector("textarea");
  area.value = text;
  return area;
}

const pastedTexts = () =>
  [...byId("texts").querySelectorAll("textarea")].map((area) => area.value).filter((text) => text.trim());

// A dropped folder stands for the files in it, but for hidden ones.
async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.sort((a, b) => a.name.localeCompare(b.name));
    for (const child of entries) if (!child.name.startsWith(".")) found.push(...(await filesUnder(child)));
  }
}

function fuseRequest() {
  const sentences = fields.sentences.value.split("\n").filter((line) => line.trim());
  if (!sentences.length) throw new Error("Write or paste some sentences first.");
  const keep = fields.keep.value.trim();
  const body = JSON.stringify({
    sentences,
    mode: fields.mode.value,
    strict: fields.strict.checked && !fields.strict.disabled,
    max_words: fields.words.value ? Number(fields.words.value) : null,
    keep: keep ? [keep] : [],
    top: RESULTS_SHOWN,
  });
  return ["page/fuse", body];
}

async function digestRequest() {
  const documents = [...files.values(), ...pastedTexts()];
  if (!documents.length) throw new Error("Choose, drop or paste some documents first.");
  const megabytes = (bytes) => `${Math.ceil(bytes / 1e5) / 10} MB`;
  const [size, limit] = [new Blob(documents).size, Number(form.dataset.maxBytes)];
  if (size > limit) throw new Error(`The documents come to ${megabytes(size)}, past the limit of ${megabytes(limit)}.`);
  for (const file of files.values()) {
    await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} has changed or cannot be read. Remove it and add it again.`);
    });
  }
  const body = new FormData();
  for (const item of documents) body.append("documents", item);
  body.append("mode", fields.mode.value);
  body.append("words", fields.words.value && Number(fields.words.value));
  body.append("query", fields.query.value.trim());
  return ["page/digest", body];
}

async function post([route, body], signal) {
  const response = await fetch(route, { method: "POST", body, signal }).catch(() => {
    throw new Error("The server did not answer. Is sentfuse serve still running?");
  });
  if (response.ok) return response.text();
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ? `Error: ${error}` : `The server answered with status ${response.status}.`);
}

async function submit() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const result = byId("result");
  byId("error").textContent = "";
  byId("status").textContent = fusingSentences() ? "Fusing…" : "Reading the documents…";
  result.setAttribute("aria-busy", "true");
  try {
    // The server has escaped the user's text, and the page's policy runs no inline script.
    result.innerHTML = await post(fusingSentences() ? fuseRequest() : await digestRequest(), signal);
  } catch (error) {
    if (signal.aborted) return;
    result.replaceChildren();
    byId("error").textContent = error.message;
  }
  byId("status").textContent = "";
  result.removeAttribute("aria-busy");
  if (result.hasChildNodes()) result.focus({ preventScroll: true });
  (result.hasChildNodes() ? result : byId("error")).scrollIntoView({ block: "nearest" });
}

form.addEventListener("change", updateForm);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
byId("choose").addEventListener("click", () => byId("picker").click());
byId("picker").addEventListener("change", ({ target }) => {
  addFiles([...target.files]);
  target.value = "";
});
byId("add-text").addEventListener("click", () => addText("").focus());
byId("example").addEventListener("click", () => {
  const hasOwnInput = fusingSentences() ? fields.sentences.value.trim() : files.size || pastedTexts().length;
  if (hasOwnInput && !confirm("Replace what you entered with the example?")) return;
  if (fusingSentences()) {
    fields.sentences.value = EXAMPLE_SENTENCES.join("\n");
    fields.keep.value = "";
  } else {
    files.clear();
    for (const list of ["files", "texts"]) byId(list).replaceChildren();
    EXAMPLE_DOCUMENTS.forEach(addText);
    fields.query.value = "";
  }
  form.requestSubmit();
});

// The whole page takes drops: one that missed the box would make the browser leave the page.
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  byId("drop").classList.add("over");
});
document.addEventListener("dragleave", () => byId("drop").classList.remove("over"));
document.addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  byId("drop").classList.remove("over");
  fields.kind.value = "documents";
  updateForm();
  const dropped = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : [item.getAsFile()]));
  try {
    addFiles((await Promise.all(dropped)).flat());
  } catch (error) {
    byId("error").textContent = `The folder could not be read: ${error.message}`;
  }
});

// Browsers restore the form after a reload.
window.addEventListener("pageshow", updateForm);
updateForm();
