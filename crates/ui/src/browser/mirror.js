// Unseen elements over the canvas, one for each control and each text. A pointer goes through them. What
// a screen reader does to one is passed on to the app.

const PAUSE_MILLIS = 40;
const STEPS = { ArrowRight: "more", ArrowUp: "more", ArrowLeft: "less", ArrowDown: "less" };

const elements = new Map();
let mirror, latest;

export function listen(request) {
  mirror = document.getElementById("mirror");
  mirror.onclick = ({ target }) => {
    const isField = target.getAttribute("role") === "textbox";
    request(target.dataset.id, isField ? "focus" : "click");
    // The app hears keys only while it has the focus.
    if (isField) document.querySelector("canvas").focus();
  };
  mirror.onkeydown = ({ target, key }) => {
    if (key === "Enter" || key === " ") target.click();
    else if (STEPS[key]) request(target.dataset.id, STEPS[key]);
  };
}

// An animation changes the tree in every frame, which no reader needs.
export function show(json) {
  if (latest === undefined) setTimeout(update, PAUSE_MILLIS);
  latest = json;
}

function set(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function dress(element, { id, role, name, value, range, is_on, is_disabled, place }) {
  const isNumber = ["slider", "spinbutton", "progressbar"].includes(role);
  const text = !role ? name : isNumber ? "" : (value ?? "");
  if (element.textContent !== text) element.textContent = text;
  set(element, "id", `egui-${id}`);
  set(element, "data-id", id);
  set(element, "role", role);
  set(element, "tabindex", role && -1);
  set(element, "aria-label", role && name);
  set(element, "aria-disabled", is_disabled || null);
  set(element, role === "checkbox" ? "aria-checked" : "aria-pressed", is_on);
  set(element, "aria-valuenow", isNumber ? value : null);
  set(element, "aria-valuemin", range?.[0]);
  set(element, "aria-valuemax", range?.[1]);
  const [left, top, width, height] = place.map((pixels) => `${pixels}px`);
  Object.assign(element.style, { left, top, width, height });
}

function update() {
  const wanted = JSON.parse(latest);
  latest = undefined;
  const ids = new Set(wanted.map(({ id }) => id));
  for (const [id, element] of elements) {
    if (!ids.has(id) && elements.delete(id)) element.remove();
  }
  // One that is moved loses a reader's place, so those that are in order stay where they are.
  let next = mirror.firstChild;
  for (const description of wanted) {
    const element = elements.get(description.id) ?? document.createElement("div");
    elements.set(description.id, element);
    dress(element, description);
    if (element === next) next = next.nextSibling;
    else mirror.insertBefore(element, next);
  }
  const focused = wanted.find(({ has_focus }) => has_focus);
  set(document.querySelector("canvas"), "aria-activedescendant", focused && `egui-${focused.id}`);
  // The keys of a field go to a hidden input of eframe's.
  set(document.querySelector("canvas + input"), "aria-label", focused?.name);
}
