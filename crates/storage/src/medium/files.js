// A page's files. They are read and written in memory, and each change follows into IndexedDB and to
// the site's other tabs. None of this needs the app, so it goes on after a crash.

const STORE = "files";
const RETRY_MILLIS = 5000;

const files = new Map();
const unsaved = new Set();
let database, tabs, report;
let isWriting = false;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });

const store = (mode) => database.transaction(STORE, mode).objectStore(STORE);

export async function load(listener) {
  report = listener;
  try {
    const opening = indexedDB.open("turnback", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    database = await outcome(opening);
    for (const file of await outcome(store().getAll())) files.set(file.path, file);
    tabs = new BroadcastChannel("turnback");
    tabs.onmessage = ({ data }) => data.forEach(reread);
  } catch (error) {
    database = undefined;
    report(error?.name ?? "");
  }
}

async function reread(path) {
  const file = await outcome(store().get(path));
  if (unsaved.has(path)) return;
  if (file) files.set(path, file);
  else files.delete(path);
}

async function write() {
  if (isWriting || !database) return;
  isWriting = true;
  while (unsaved.size > 0) {
    const batch = [...unsaved].map((path) => [path, files.get(path)]);
    try {
      const target = store("readwrite");
      for (const [path, file] of batch) file ? target.put(file) : target.delete(path);
      // Left to itself, it would be given up if the tab closed now.
      target.transaction.commit();
      await outcome(target.transaction);
    } catch (error) {
      report(error?.name ?? "");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
      continue;
    }
    for (const [path, file] of batch) if (files.get(path) === file) unsaved.delete(path);
    tabs.postMessage(batch.map(([path]) => path));
    report(undefined);
  }
  isWriting = false;
}

function note(path) {
  unsaved.add(path);
  queueMicrotask(write);
}

export const paths = () => [...files.keys()];

export const get = (path) => files.get(path);

// Keeps so many of a file's bytes, and adds more.
export function put(path, kept, more) {
  const bytes = new Uint8Array(kept + more.length);
  if (kept > 0) bytes.set(files.get(path).bytes.subarray(0, kept));
  bytes.set(more, kept);
  files.set(path, { path, bytes, changed: Date.now() });
  note(path);
}

export function forget(path) {
  files.delete(path);
  note(path);
}
