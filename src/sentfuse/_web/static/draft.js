// What the user entered, kept in the browser for this tab, so that it survives a reload.
// Storage may be full or switched off. The page then works as before, without the draft.
const STORE = "files";
const KEPT_MILLISECONDS = 24 * 60 * 60 * 1000;

export function saveFields(values) {
  try {
    sessionStorage.removeItem("fields");
    sessionStorage.setItem("fields", JSON.stringify(values));
  } catch {}
}

export function savedFields() {
  try {
    return JSON.parse(sessionStorage.getItem("fields"));
  } catch {
    return null;
  }
}

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Files do not fit in sessionStorage. They go in a database, under a key that only this tab knows.
async function openStore() {
  const opening = indexedDB.open("sentfuse");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return (await finished(opening)).transaction(STORE, "readwrite").objectStore(STORE);
}

export async function saveFiles(files) {
  try {
    const store = await openStore();
    store.delete(Number(sessionStorage.getItem("files")));
    const key = Date.now() + Math.random();
    sessionStorage.setItem("files", key);
    store.put(files, key);
    store.transaction.commit();
  } catch {}
}

export async function savedFiles() {
  try {
    const store = await openStore();
    const own = store.get(Number(sessionStorage.getItem("files")));
    store.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MILLISECONDS));
    return (await finished(own)) ?? [];
  } catch {
    return [];
  }
}
