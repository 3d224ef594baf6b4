// Files to and from the computer, the title, notifications and the address bar.

// No endings are filtered: phones grey out the files of any that they do not know.
export async function pick(isFolder, maxMib) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  input.webkitdirectory = isFolder;
  document.body.append(input);
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  input.remove();
  const pathOf = (file) => file.webkitRelativePath || file.name;
  // Hidden folders, such as `.git`, are no part of a game.
  const files = [...input.files].filter((file) => !/\/\./.test(pathOf(file)));
  if (files.reduce((sum, file) => sum + file.size, 0) > maxMib * 2 ** 20) throw `that is over ${maxMib} MiB`;
  const read = async (file) => {
    const buffer = await file.arrayBuffer().catch((error) => Promise.reject(`${pathOf(file)}: ${error.message}`));
    return { path: pathOf(file), bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(read));
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let notification;

export function announce(title, news) {
  document.title = title;
  notification?.close();
  if (!news || document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
  try {
    notification = new Notification(news, { body: title });
    notification.onclick = () => window.focus();
  } catch {
    // Android lets only a service worker notify.
  }
}

// There are notifications only over HTTPS, or on localhost.
export function askToNotify() {
  if (globalThis.Notification?.permission === "default") Notification.requestPermission();
}

// A match on another server goes behind a `#`.
export function showAddress(link) {
  const folder = globalThis.turnbackFolder;
  const isHere = link && new URL(".", link).href === folder && globalThis.turnbackIsServed;
  history.replaceState(null, "", !link ? folder : isHere ? link : `${folder}#${link}`);
}
