// Shows a pick without waiting for Python. While the page is idle, Python says what each pick would change.
// A tap patches that in, and Python hears of the tap once the frame is painted, or before any other input.
// Python stays in charge: if it then draws something else, that replaces what was shown.

const QUIET_MS = 50; // after a change, so that its own frame comes first
const prepared = new Map(); // the plan for each pick, by its `data-value`
let picks = null; // Python's side: see `followPicks`
let preparing = 0;
let untold = null; // the tap that is shown, and that Python has not heard of

/** `changesOf(value)` gives the JSON of id, markup, id, markup…; `use(event, control)` is an ordinary click. */
function followPicks(changesOf, use) {
  picks = { changesOf, use };
  preparePicks();
}

/** The page has changed, so what was prepared no longer holds. */
function preparePicks() {
  prepared.clear();
  clearTimeout(preparing);
  if (picks) preparing = setTimeout(prepareNextPick, QUIET_MS);
}

/** One pick in a task, so that a tap waits for one at most. None while a piece is carried. */
function prepareNextPick() {
  const controls = [...document.querySelectorAll("[data-action=pick]:not([inert] *)")];
  const value = controls.map((control) => control.dataset.value).find((each) => !prepared.has(each));
  if (!value || untold || document.hidden || document.querySelector(".carried")) return;
  prepared.set(value, planOf(pairs(JSON.parse(picks.changesOf(value) ?? "[]"))));
  preparing = setTimeout(prepareNextPick);
}

/** Keys and double clicks go straight to Python, which guards against a second press. */
function showPick(event) {
  const control = event.detail === 1 && event.target.closest?.("[data-action=pick]");
  const plan = control && prepared.get(control.dataset.value);
  if (!plan?.length) return;
  event.stopImmediatePropagation();
  prepared.clear();
  showAhead(plan);
  untold = { event, control };
  requestAnimationFrame(() => setTimeout(tellPick));
}

function tellPick() {
  if (!untold) return;
  const { event, control } = untold;
  untold = null;
  picks.use(event, control);
  if (displaced.size) patch();
}

document.addEventListener("click", showPick);
for (const kind of ["pointerdown", "click", "keydown", "popstate", "keltis-action", "visibilitychange"]) {
  addEventListener(kind, tellPick, true);
}
