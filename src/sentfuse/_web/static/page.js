// The form. The server draws the result, and result.js makes it respond.
import { saveFields, saveFiles, savedFields, savedFiles } from "./draft.js";
import { enableExports } from "./exports.js";

const byId = (id) => document.getElementById(id);
const form = byId("form");
const fields = form.elements;
const files = new Map(); // Each row of the list, to its file and its path.
const RESULTS_SHOWN = 4;
const FIELDS = ["kind", "mode", "sentences", "keep", "query", "words", "text"];
const LIST_MARKER = /^\s*(?:[-*+•◦▪‣●–]|\(?\d{1,3}[.)]|\[\d{1,3}\]|\(?[a-z]\))\s+/;
let pending = null;
let answered = null; // The input that the result on the page was made from.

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
const EXAMPLE_TEXT =
  "A storm shut the harbour at Port Ellen on Monday, and the school hall was opened as a shelter. " +
  "Sailings are expected to resume on Friday. Waves damaged the north pier and sank a fishing boat.";

const fusingSentences = () => fields.kind.value === "sentences";
const checking = () => fields.kind.value === "check";

function updateForm() {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.hidden = !part.dataset.kind.split(" ").includes(fields.kind.value);
  }
  fields.words.disabled = checking(); // A hidden field that is invalid would block the form.
  const union = fields.mode.value === "union";
  fields.strict.disabled = union;
  fields.words.placeholder = fusingSentences() || union ? "no limit" : "100";
  byId("submit").textContent = fusingSentences() ? "Fuse" : checking() ? "Check" : "Digest";
  byId("stale").hidden = answered === null || answered === currentInput();
}

const fieldValues = () => ({
  ...Object.fromEntries(FIELDS.map((name) => [name, fields[name].value])),
  strict: fields.strict.checked,
  complete: fields.complete.checked,
  texts: pastedTexts(),
});
const identity = ({ path, file }) => `${path} ${file.size} ${file.lastModified}`;
const currentInput = () => JSON.stringify([fieldValues(), [...files.values()].map(identity)]);

function inputChanged() {
  updateForm();
  saveFields(fieldValues());
}

function filesChanged() {
  inputChanged();
  saveFiles([...files.values()]);
}

async function restoreInput() {
  const saved = savedFields();
  if (saved) {
    for (const name of FIELDS) fields[name].value = saved[name] ?? "";
    fields.strict.checked = saved.strict;
    fields.complete.checked = saved.complete;
    saved.texts.forEach(addText);
  }
  updateForm();
  const kept = await savedFiles();
  if (kept.length) addFiles(kept);
}

function addRow(template, list, focusAfterRemoval) {
  const row = byId(template).content.firstElementChild.cloneNode(true);
  row.querySelector("button").addEventListener("click", () => {
    files.delete(row);
    row.remove();
    filesChanged();
    byId(focusAfterRemoval).focus();
  });
  byId(list).append(row);
  return row;
}

// A browser gives no folder for files that were picked one by one, so equal names are numbered.
function unusedName(path, taken) {
  let name = path;
  for (let count = 2; taken.has(name); count++) name = path.replace(/(\.\w+)?$/, ` (${count})$1`);
  taken.add(name);
  return name;
}

function addFiles(chosen) {
  const known = new Set([...files.values()].map(identity));
  const taken = new Set([...files.values()].map(({ name }) => name));
  for (const item of chosen.filter((item) => !known.has(identity(item)))) {
    const name = unusedName(item.path, taken);
    const row = addRow("file-row", "files", "choose");
    row.querySelector("bdi").textContent = name;
    row.querySelector("button").setAttribute("aria-label", `Remove ${name}`);
    files.set(row, { ...item, name });
  }
  filesChanged();
}

const withName = (file) => ({ file, path: file.name });

function addText(text) {
  const area = addRow("text-row", "texts", "add-text").querySelector("textarea");
  area.value = text;
  return area;
}

const pastedTexts = () =>
  [...byId("texts").querySelectorAll("textarea")].map((area) => area.value).filter((text) => text.trim());

// A dropped folder stands for the files in it, but for hidden ones.
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.sort((a, b) => a.path.localeCompare(b.path));
    for (const child of entries) if (!child.name.startsWith(".")) found.push(...(await filesUnder(child)));
  }
}

function fuseRequest() {
  const sentences = fields.sentences.value
    .split("\n")
    .map((line) => line.replace(LIST_MARKER, ""))
    .filter((line) => line.trim());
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

async function documentsBody() {
  const documents = [...[...files.values()].map(({ file }) => file), ...pastedTexts()];
  if (!documents.length) throw new Error("Choose, drop or paste some documents first.");
  const megabytes = (bytes) => `${Math.ceil(bytes / 1e5) / 10} MB`;
  const [size, limit] = [new Blob(documents).size, Number(form.dataset.maxBytes)];
  if (size > limit) throw new Error(`The documents come to ${megabytes(size)}, past the limit of ${megabytes(limit)}.`);
  for (const { file, name } of files.values()) {
    await file.arrayBuffer().catch(() => {
      throw new Error(`${name} has changed or cannot be read. Remove it and add it again.`);
    });
  }
  const body = new FormData();
  for (const { file, name } of files.values()) body.append("documents", file, name);
  for (const text of pastedTexts()) body.append("documents", text);
  return body;
}

async function checkRequest() {
  if (!fields.text.value.trim()) throw new Error("Write or paste the text to check first.");
  const body = await documentsBody();
  body.append("text", fields.text.value);
  body.append("complete", fields.complete.checked);
  return ["page/check", body];
}

async function digestRequest() {
  const body = await documentsBody();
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

// The server reports nothing until it has finished, so progress is shown as the time that has passed.
function showWork(message, signal) {
  const started = Date.now();
  const clock = setInterval(() => {
    byId("elapsed").textContent = `${Math.round((Date.now() - started) / 1000)} s`;
  }, 1000);
  byId("elapsed").textContent = byId("error").textContent = "";
  byId("status").textContent = message;
  byId("working").hidden = false;
  byId("result").setAttribute("aria-busy", "true");
  signal.addEventListener("abort", () => {
    clearInterval(clock);
    byId("status").textContent = "";
    byId("working").hidden = true;
    byId("result").removeAttribute("aria-busy");
  });
}

async function submit() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const result = byId("result");
  const input = currentInput();
  showWork(fusingSentences() ? "Fusing…" : "Reading the documents…", signal);
  try {
    // The server has escaped the user's text, and the page's policy runs no inline script.
    const request = fusingSentences() ? fuseRequest : checking() ? checkRequest : digestRequest;
    result.innerHTML = await post(await request(), signal);
    enableExports(result);
    answered = input;
  } catch (error) {
    if (signal.aborted) return;
    result.replaceChildren();
    byId("error").textContent = error.message;
    answered = null;
  }
  pending.abort();
  updateForm();
  if (result.hasChildNodes()) result.focus({ preventScroll: true });
  (result.hasChildNodes() ? result.firstElementChild : byId("error")).scrollIntoView({ block: "nearest" });
}

byId("cancel").addEventListener("click", () => {
  pending.abort();
  byId("status").textContent = "Cancelled.";
  byId("submit").focus();
});
form.addEventListener("input", inputChanged);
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
  addFiles([...target.files].map(withName));
  target.value = "";
});
byId("add-text").addEventListener("click", () => addText("").focus());
byId("example").addEventListener("click", () => {
  const hasOwnInput = fusingSentences()
    ? fields.sentences.value.trim()
    : files.size || pastedTexts().length || (checking() && fields.text.value.trim());
  if (hasOwnInput && !confirm("Replace what you entered with the example?")) return;
  if (fusingSentences()) {
    fields.sentences.value = EXAMPLE_SENTENCES.join("\n");
    fields.keep.value = "";
  } else {
    files.clear();
    for (const list of ["files", "texts"]) byId(list).replaceChildren();
    EXAMPLE_DOCUMENTS.forEach(addText);
    fields.query.value = "";
    if (checking()) fields.text.value = EXAMPLE_TEXT;
  }
  filesChanged();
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
  if (fusingSentences()) fields.kind.value = "documents";
  updateForm();
  const dropped = [...event.dataTransfer.items]
    .filter((item) => item.kind === "file")
    .map((item) =>
      item.webkitGetAsEntry()?.isDirectory ? filesUnder(item.webkitGetAsEntry()) : [withName(item.getAsFile())],
    );
  try {
    addFiles((await Promise.all(dropped)).flat());
  } catch (error) {
    byId("error").textContent = `The folder could not be read: ${error.message}`;
  }
});

restoreInput();
