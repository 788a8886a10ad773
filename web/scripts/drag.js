// Carries a piece under the pointer. Python hears only of the lift and of the drop, as it would of two taps.
//
// `data-drag` makes a control a piece. Empty, the piece is picked, and goes to any control with `data-takes`.
// Otherwise it is a move's own control, and goes to the element with that id. `data-shows` names the
// element that holds its picture, if it has none itself. `data-tap` is a piece that can only be tapped.
// A place with `data-only` takes that one of several picked pieces, and no other.
// A piece's `label` is a second picture of it, by which it can be held too.

const LIFT_DISTANCE = 7;
// Fingers slide. A release is a tap if the pointer has stayed this close to the press, or this close to the piece.
const TAP_DISTANCE = 20;
const TAP_SLACK = 6;
const DROP_SLACK = 12; // how far beside a place a drop still counts
const CONTROL = "button:enabled, a[href], summary, label:has([type=checkbox], [type=radio]), [data-action], [data-tip]";
const PICTURE = ".card, .tile, .die, .figure";

const distanceTo = (box, { clientX: x, clientY: y }) =>
  Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
const between = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const heldBy = (target) => target.closest?.("[data-drag], [data-tap], label.twin");
const tell = (action, value) => dispatchEvent(new CustomEvent("keltis-action", { detail: { action, value } }));

class Carried {
  #places = []; // each with its box
  #over = null;
  #watcher = new MutationObserver(() => this.#light());

  constructor(piece, held, press) {
    const holder = document.getElementById(piece.dataset.shows) ?? held;
    const picture = holder.matches(PICTURE) ? holder : (holder.querySelector(PICTURE) ?? holder);
    Object.assign(this, { piece, press, home: picture.getBoundingClientRect(), onto: piece.dataset.drag });
    this.ghost = ghostOf(picture, this.home);
    // An animation, unlike a class, outlasts the page being drawn again.
    this.fade = picture.animate({ opacity: 0.25 }, { fill: "forwards" });
    if (!this.onto && piece.getAttribute("aria-pressed") !== "true") tell("pick", piece.dataset.value);
    this.#light();
    this.#watcher.observe(document.getElementById("app"), { subtree: true, childList: true, attributeFilter: ["data-drop"] });
  }

  #light() {
    const own = this.onto && this.piece.isConnected ? [document.getElementById(this.onto)].filter(Boolean) : [];
    const takesIt = ({ dataset: { only } }) => !only || only === this.piece.dataset.pick;
    const places = this.onto ? own : [...document.querySelectorAll("[data-takes]")].filter(takesIt);
    for (const place of places) place.dataset.drop = place.dataset.takes ?? this.piece.dataset.move;
    this.#watcher.takeRecords();
    this.#places = places.map((place) => [place, place.getBoundingClientRect()]);
  }

  follow(event, isAway = true) {
    this.ghost.style.translate = `${event.clientX - this.press.clientX}px ${event.clientY - this.press.clientY}px`;
    let nearest = null;
    let least = DROP_SLACK;
    for (const [place, box] of isAway ? this.#places : []) {
      const distance = distanceTo(box, event);
      if (distance < least) [nearest, least] = [place, distance];
    }
    if (nearest === this.#over) return;
    this.#over?.removeAttribute("data-over");
    nearest?.setAttribute("data-over", "");
    this.#over = nearest;
  }

  drop(event) {
    this.follow(event);
    this.#letGo();
    if (!this.#over?.isConnected) {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const isHome = this.piece.parentElement?.contains(under) && under.closest("[data-drag]");
      if (isHome) return this.putBack();
      this.slideBack();
      tell("misdrop", under?.closest("[data-tip]")?.dataset.tip ?? "");
      return;
    }
    const isFigure = this.ghost.querySelector(".figure");
    if (!isFigure) this.ghost.id = "carried"; // it flies on from here: see browser/effects.py
    (this.onto ? this.piece : this.#over).click();
    if (isFigure) { // it has no way left to walk
      for (const walker of document.querySelectorAll(".walks")) walker.getAnimations({ subtree: true }).forEach((walk) => walk.finish());
    }
    this.ghost.remove();
    this.fade.cancel();
  }

  /** As if it had never been lifted. */
  putBack() {
    this.slideBack();
    const { value } = this.piece.dataset;
    if (!this.onto && document.querySelector(`[data-value="${value}"][aria-pressed=true]`)) tell("pick", value);
  }

  slideBack() {
    this.#letGo();
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 220;
    this.ghost.animate({ translate: "0 0" }, { duration, easing: "ease-out" }).onfinish = () => {
      this.ghost.remove();
      this.fade.cancel();
    };
  }

  #letGo() {
    this.#watcher.disconnect();
    for (const place of document.querySelectorAll("[data-drop]")) {
      place.removeAttribute("data-drop");
      place.removeAttribute("data-over");
    }
  }
}

/** A copy of a piece, outside what Python draws. */
function ghostOf(picture, box) {
  const ghost = document.createElement("div");
  const copy = picture.matches("button") ? document.createElement("span") : picture.cloneNode(false);
  const { width, height, fontSize } = getComputedStyle(picture);
  copy.setAttribute("class", picture.getAttribute("class"));
  copy.removeAttribute("id");
  copy.innerHTML = picture.innerHTML;
  copy.style.cssText = `width:${width};height:${height};font-size:${fontSize}`;
  ghost.className = "carried";
  ghost.style.cssText = `left:${box.left}px;top:${box.top}px;width:${box.width}px;height:${box.height}px`;
  ghost.append(copy);
  document.getElementById("effects").append(ghost);
  return ghost;
}

function watchPress(press) {
  const held = heldBy(press.target);
  const piece = held?.control ?? held;
  if (!piece || !press.isPrimary || press.button) return;
  const [gesture, box, wasPicked] = [new AbortController(), held.getBoundingClientRect(), piece.ariaPressed === "true"];
  let [carried, hasSlid, hasLeft, isCancelled] = [null, false, false, false];
  const on = (kind, handle) =>
    addEventListener(kind, (event) => (kind === "contextmenu" || (event.pointerId ?? press.pointerId) === press.pointerId) && handle(event), {
      capture: true,
      signal: gesture.signal,
    });
  const travelled = (event) => between(event, press);
  const isNear = (event) => travelled(event) <= TAP_DISTANCE || distanceTo(box, event) <= TAP_SLACK;
  const cancel = () => {
    carried?.putBack();
    [carried, isCancelled] = [null, true];
  };
  // `touch-action` stops the scrolling but not its unseen momentum, and Chromium spends the next tap on stopping that.
  press.target.addEventListener("touchmove", (event) => hasSlid && event.cancelable && event.preventDefault(), {
    passive: false,
    signal: gesture.signal,
  });
  on("pointermove", (event) => {
    if (event.buttons & 2) cancel();
    hasSlid ||= travelled(event) >= LIFT_DISTANCE;
    hasLeft ||= !isNear(event) && distanceTo(box, event) > TAP_DISTANCE;
    if (hasSlid && !carried && !isCancelled && piece.isConnected && "drag" in piece.dataset) {
      carried = new Carried(piece, held, press);
      carried.ghost.setPointerCapture(press.pointerId); // nothing that it passes over hears of it
    }
    carried?.follow(event, !isNear(event));
  });
  on("pointerup", (event) => {
    gesture.abort();
    if (!hasSlid && !isCancelled) return;
    ignoreClickOfDrop();
    if (!isNear(event)) return carried?.drop(event);
    if (hasLeft || isCancelled) return cancel();
    carried?.slideBack();
    if (!carried || carried.onto || wasPicked) tap(piece, event); // else the lift has picked it
  });
  on("pointercancel", () => (cancel(), gesture.abort()));
  on("contextmenu", (event) => (hasSlid || isCancelled) && event.preventDefault());
  on("keydown", (event) => event.key === "Escape" && cancel());
}

/** Any other control. The browser gives up on a tap after about 15 px, and then reports only touch events. */
function watchTouch(press) {
  const control = press.target.closest?.(CONTROL);
  if (!control || heldBy(press.target) || press.touches.length > 1) return;
  const [gesture, start, home] = [new AbortController(), press.touches[0], control.getBoundingClientRect()];
  const on = (kind, handle, passive) => press.target.addEventListener(kind, handle, { passive, signal: gesture.signal });
  const isTapStill = (event) => event.touches.length < 2 && between(event.changedTouches[0], start) <= TAP_DISTANCE;
  const hasScrolled = ({ x, y }) => Math.hypot(x - home.x, y - home.y) > TAP_SLACK;
  const release = (event) => {
    gesture.abort();
    const [end] = event.changedTouches;
    if (between(end, start) < LIFT_DISTANCE || !isTapStill(event) || hasScrolled(control.getBoundingClientRect())) return;
    if (event.cancelable) event.preventDefault(); // or else the browser may click as well
    control.focus({ preventScroll: true });
    tap(control, end);
  };
  on("touchmove", (event) => isTapStill(event) || gesture.abort(), true);
  on("touchcancel", () => gesture.abort(), true);
  on("touchend", release, false);
}

/** A click as a finger would have made it there: see browser/second_tap.py. */
function tap(control, { clientX, clientY }) {
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
}

/** The browser may follow a drag with a click. A real one begins with a new press. */
function ignoreClickOfDrop() {
  const until = new AbortController();
  const options = { capture: true, signal: until.signal };
  addEventListener("click", (event) => event.isTrusted && event.detail && event.stopImmediatePropagation(), options);
  addEventListener("pointerdown", () => until.abort(), options);
  setTimeout(() => until.abort(), 400);
}

addEventListener("pointerdown", watchPress, true);
addEventListener("touchstart", watchTouch, { capture: true, passive: true });
