// Brings the page in line with new markup, and keeps the nodes that stay: their focus, state and animations.

const regions = new Map(); // The markup that is shown, by the id of its slot. A slot that is new is filled from here.
const displaced = new Map(); // Python's markup, where a pick is shown ahead of it: see picks.js
const sources = new WeakMap(); // the markup of each child of a slot
const scrolled = new WeakSet();
const TAG = /<(\/?)(\w+)[^>]*>/g; // `html.py` escapes every other angle bracket
const VOID_TAGS = new Set(["br", "hr", "img", "input"]);

const pairs = (list) => list.flatMap((id, place) => (place % 2 ? [] : [[id, list[place + 1]]]));

/** Regions are given as id, markup, id, markup…, the outermost first. */
function patch(...changes) {
  root.removeAttribute("data-opening"); // What is hidden could not be focused.
  const wanted = [...new Map([...displaced, ...pairs(changes)])];
  const due = wanted.filter(([id, markup]) => !displaced.has(id) || regions.get(id) !== markup);
  displaced.clear();
  carryOut(planOf(due));
  preparePicks();
}

/** Shows what Python has yet to draw. The next `patch` confirms it, or takes it back. */
function showAhead(plan) {
  for (const { id } of plan) displaced.set(id, regions.get(id) ?? "");
  carryOut(plan);
}

/** All the work that leaves the page as it is. A plan holds until the page changes. */
function planOf(changes) {
  return changes.map(([id, markup]) => {
    const slot = document.getElementById(id);
    const isThere = slot && (id === "app" || slot.hasAttribute("data-region"));
    return isThere ? { id, markup, slot, children: childrenFor(slot, markup) } : { id, markup };
  });
}

function carryOut(plan) {
  for (const { id, markup } of plan) regions.set(id, markup);
  for (const { slot, children } of plan) {
    if (!slot?.isConnected) continue;
    patchChildren(slot, children);
    resetFields(slot);
    if (slot.hasAttribute("data-rewinds")) rewind(slot.parentElement);
  }
}

/** The nodes that a slot should hold. A child whose markup is as before stands for itself, and is not parsed. */
function childrenFor(slot, markup) {
  const present = new Map([...slot.children].filter((child) => child.id).map((child) => [sources.get(child), child]));
  const parts = topLevelParts(markup);
  const fresh = parts.map((part) => (present.has(part) ? "<!---->" : part)).join("");
  const parsed = [...Object.assign(slot.cloneNode(false), { innerHTML: fresh }).childNodes];
  if (parsed.length !== parts.length) return [...Object.assign(slot.cloneNode(false), { innerHTML: markup }).childNodes];
  parsed.forEach((node, place) => sources.set(node, parts[place]));
  return parts.map((part, place) => present.get(part) ?? parsed[place]);
}

/** Markup cut into its outermost elements, and the text between them. */
function topLevelParts(markup) {
  const cuts = [0];
  let depth = 0;
  for (const { 0: tag, 1: closes, 2: name, index } of markup.matchAll(TAG)) {
    if (!depth) cuts.push(index);
    if (!VOID_TAGS.has(name) && !tag.endsWith("/>")) depth += closes ? -1 : 1;
    if (!depth) cuts.push(index + tag.length);
  }
  return cuts.map((cut, place) => markup.slice(cut, cuts[place + 1])).filter(Boolean);
}

/** Scrolls a box back to its top. That needs the layout, so it waits for the frame that makes one anyway. */
function rewind(box) {
  if (scrolled.delete(box)) requestAnimationFrame(() => box.scrollTo(0, 0));
}

addEventListener("scroll", (event) => scrolled.add(event.target), { capture: true, passive: true });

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

/** A piece that has moved has a new id, and `data-was` names its old one. One that moves again gets a new node,
 * as its animation would not start over. */
function formerNode(parent, next) {
  const old = next.dataset?.was && document.getElementById(next.dataset.was);
  return old && old.parentNode === parent && !old.dataset.was && !document.getElementById(next.id) ? old : undefined;
}

/** Children are matched by their keys, or else in order. */
function patchChildren(parent, wanted) {
  const byKey = new Map([...parent.children].map((child) => [keyOf(child) || child, child]));
  const elements = wanted.filter((next) => next instanceof Element);
  const matches = new Map(elements.map((next) => [next, byKey.get(keyOf(next))]));
  const staying = new Set(matches.values());
  const movers = new Set();
  for (const next of elements) {
    const old = formerNode(parent, next);
    if (!old || staying.has(old)) continue;
    matches.set(next, old);
    staying.add(old);
    movers.add(old);
  }
  for (const child of [...parent.children]) if (child.id && !staying.has(child)) child.remove();
  let place = parent.firstChild;
  for (const next of wanted) {
    const old = matches.get(next) ?? (!next.id && !staying.has(place) && place?.nodeName === next.nodeName && place);
    if (!old) {
      fillSlots(parent.insertBefore(next, place));
      continue;
    }
    if (movers.has(old) && place !== old) place = parent.insertBefore(old, place);
    while (place !== old) { // What lies between makes way, as a node that is moved loses its focus.
      const between = place;
      place = place.nextSibling;
      staying.has(between) ? parent.append(between) : between.remove();
    }
    place = place.nextSibling;
    sources.set(old, sources.get(next));
    if (old !== next && !old.isEqualNode(next)) patchNode(old, next);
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
  if (!old.hasAttribute("data-region")) patchChildren(old, [...next.childNodes]);
}

function fillSlots(node) {
  if (!(node instanceof Element)) return;
  if (node.hasAttribute("data-region")) node.innerHTML = regions.get(node.id) ?? "";
  node.querySelectorAll("[data-region]").forEach(fillSlots);
}
