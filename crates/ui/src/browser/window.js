// What the app needs to know of the page that has loaded it.

export const isWorker = () => !globalThis.document;

export const canvas = () => document.querySelector("canvas");

export const ownSite = () => (globalThis.turnbackIsServed ? globalThis.turnbackFolder : undefined);

export function link() {
  if (location.hash.includes("://")) return location.hash.slice(1);
  const isInvitation = globalThis.turnbackIsServed && /\/[a-z0-9]+$/i.test(location.pathname);
  return isInvitation ? location.href : undefined;
}

// A page from `http://192.168.…` has no clipboard API.
export function copyWithoutHttps(text) {
  if (isSecureContext) return;
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", write, { capture: true, once: true });
  document.execCommand("copy");
}

export function report(what, detail) {
  if (what === "panicked") globalThis.turnbackPanic = detail;
  dispatchEvent(new CustomEvent(`turnback-${what}`, { detail }));
}
