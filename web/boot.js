// Starts Python and gives it `window.keltis`. The build joins scripts/*.js and this file into one script,
// which runs in the page's head.

const root = document.documentElement;
const config = JSON.parse(document.getElementById("boot-config").textContent);
const scope = new URL(".", location.href).pathname;

const keltis = (window.keltis = {
  /** The path of our folder. It names our storage keys and caches. */
  scope,
  /** Where shared links lead when this address is no use to a friend; may be "". */
  publicUrl: config.publicUrl,
  /** The relays that the build names. */
  relays: config.relays,
  /** The server for alerts; may be "". */
  ntfy: config.ntfy,
  licencesUrl: "licences.txt",
  /** The last [data-action] control that was used before Python was up. */
  pending: null,
  /** "unavailable", "preparing", "ready" or "failed". A `keltis-status` event tells of a change. */
  offline: config.singleFile ? "ready" : "unavailable",
  /** Whether a new version is downloaded whole. A `keltis-status` event tells of a change. */
  updateReady: false,
  /** Whether the host has a new version that could not be downloaded whole. The same event tells of it. */
  updateFailed: false,
  applyUpdate,
  afterPaint,
  patch,
  followPicks,
  resetFields,
  /** Whether the save and the address are up to date with what is shown. */
  isSettled: () => putOff === null && untold === null && !root.dataset.busy,
  ready() {
    if (root.dataset.state !== "loading") return;
    showReady();
    keepOffline();
  },
  fail: (detail) => fail(root.dataset.state === "ready" ? "crashed" : "start_failed", detail),
  // `nostr`, `qr` and `runtime` are added before Python starts.
});

function fail(reason, detail) {
  if (root.dataset.state === "failed") return;
  showFailure(reason, detail);
  lookForUpdate(); // A newer version may be the cure.
}

function holdEarlyClick(event) {
  const control = event.target.closest("[data-action]");
  if (root.dataset.state !== "loading" || !control || control.matches("form, input, select, textarea")) return;
  keltis.pending?.removeAttribute("aria-busy");
  keltis.pending = control;
  control.setAttribute("aria-busy", "true");
}

/** What neither the build nor the page can make up for. docs/browsers.md has the versions. */
function isTooOld() {
  const styles = "selector(:has(a)) and (color: color-mix(in srgb, red, blue)) and (height: 1cqh)";
  return typeof DecompressionStream !== "function" || !CSS.supports(styles);
}

async function start() {
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(showLanguage);
  if (typeof WebAssembly !== "object") return parsed.then(() => fail("no_webassembly"));
  if (isTooOld()) return parsed.then(() => fail("old_browser"));
  if (config.singleFile) await parsed; // The files are at the end of the page.

  let files;
  try {
    files = await loadFiles(showProgress).finally(() => parsed);
    await mendStylesheet();
  } catch (error) {
    const refused = error.cause instanceof WebAssembly.CompileError;
    return fail(refused ? "old_browser" : "download_failed", error.message);
  }
  say("starting");
  if (config.singleFile) keltis.licencesUrl = blobAddress(files["licences.txt"], "text/plain;charset=utf-8");
  Object.assign(keltis, await loadLibraries(files));
  await startPython(files);
}

applySettings();
root.toggleAttribute("data-opening", location.hash.length > 1);
addEventListener("click", holdEarlyClick, true);
addEventListener("submit", (event) => event.preventDefault(), true);
start().catch(keltis.fail);
