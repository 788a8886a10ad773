// Brings the page in line with new markup, and keeps the nodes that stay: their focus, state and animations.

const regions = new Map(); // The latest markup, by the id of its slot. A slot that is new is filled from here.

/** Regions are given as id, markup, id, markup…, the outermost first. */
function patch(...changes) {
  root.removeAttribute("data-opening"); // What is hidden could not be focused.
  const ids = changes.filter((_, place) => place % 2 === 0);
  ids.forEach((id, place) => regions.set(id, changes[2 * place + 1]));
  const slots = ids.map((id) => document.querySelector(id === "app" ? "#app" : `#${id}[data-region]`));
  for (const slot of slots) {
    if (!slot?.isConnected) continue;
    patchChildren(slot, Object.assign(slot.cloneNode(false), { innerHTML: regions.get(slot.id) }));
    resetFields(slot);
    if (slot.hasAttribute("data-rewinds")) rewind(slot.parentElement);
  }
}

/** Scrolls a box to its top. That needs the layout, so it waits for the frame that makes one anyway. */
function rewind(box) {
  requestAnimationFrame(() => box.scrollTo(0, 0));
}

/** A form field's state is not in its markup. What is being typed stays. */
function resetFields(within = document) {
  for (const field of within.querySelectorAll("input:not([type=file]), textarea, option")) {
    if (field.matches("option")) field.selected = field.defaultSelected;
    else if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.defaultChecked;
    else if (field !== document.activeElement) field.value = field.defaultValue;
  }
}

/** An element is known by its id, or else by the first one inside it. */
function keyOf(element) {
  const id = element.id || element.querySelector("[id]")?.id;
  return id && `${element.nodeName} ${id} ${element.id} ${element.hasAttribute("data-region")}`;
}

/** Children are matched by their keys, or else in order. */
function patchChildren(parent, wanted) {
  const byKey = new Map([...parent.children].map((child) => [keyOf(child) || child, child]));
  const matches = new Map([...wanted.children].map((next) => [next, byKey.get(keyOf(next))]));
  const staying = new Set(matches.values());
  for (const child of [...parent.children]) if (child.id && !staying.has(child)) child.remove();
  let place = parent.firstChild;
  for (const next of [...wanted.childNodes]) {
    const old = matches.get(next) ?? (!next.id && !staying.has(place) && place?.nodeName === next.nodeName && place);
    if (!old) {
      fillSlots(parent.insertBefore(next, place));
      continue;
    }
    while (place !== old) { // What lies between makes way, as a node that is moved loses its focus.
      const between = place;
      place = place.nextSibling;
      staying.has(between) ? parent.append(between) : between.remove();
    }
    place = place.nextSibling;
    if (!old.isEqualNode(next)) patchNode(old, next);
  }
  while (place?.nextSibling) place.nextSibling.remove();
  place?.remove();
}

/** A slot's attributes belong to the region around it, and its content does not. What the player unfolded stays so. */
function patchNode(old, next) {
  if (!(old instanceof Element)) return void (old.data = next.data);
  if (old.open) next.open = true;
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.hasAttribute("data-region")) patchChildren(old, next);
}

function fillSlots(node) {
  if (!(node instanceof Element)) return;
  if (node.hasAttribute("data-region")) node.innerHTML = regions.get(node.id) ?? "";
  node.querySelectorAll("[data-region]").forEach(fillSlots);
}
