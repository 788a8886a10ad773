// The page's side of offline play and updates. The other side is service-worker.js.

let registration = null;
let registering = false;
let firstWorker = null; // the one that was active when this page registered

function setStatus(changes) {
  Object.assign(keltis, changes);
  dispatchEvent(new Event("keltis-status"));
}

async function keepOffline() {
  if (config.singleFile || registering) return;
  registering = true;
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", lookForUpdate);
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // No HTTPS, storage turned off, or no network just now: the game plays on without.
    registering = false;
    return;
  }
  firstWorker = registration.active;
  setStatus({ offline: "preparing" });
  navigator.serviceWorker.addEventListener("message", hearWorker);
  registration.addEventListener("updatefound", followWorkers);
  followWorkers();
  // The browser looks by itself, but a download that failed before now would go unreported.
  if (firstWorker) lookForUpdate();
}

function followWorkers() {
  if (!registration) return;
  const { installing, waiting, active } = registration;
  for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", followWorkers);
  installing?.addEventListener("statechange", noteDownload, { once: true });
  if (active && waiting) waiting.postMessage("check");
  else if (active?.state === "activated") active.postMessage("check");
}

function noteDownload({ target: worker }) {
  const failed = worker.state === "redundant";
  if (registration.active) return setStatus({ updateFailed: failed });
  if (!failed) return;
  // The browser drops a registration whose first download fails.
  registration = null;
  registering = false;
  setStatus({ offline: "failed" });
}

function hearWorker({ data, source }) {
  if (data.broken) setStatus({ offline: "failed" });
  if (!data.whole) return;
  // Also when another tab has taken the update: this one plays on from memory until its player does too.
  const isNewer = source !== firstWorker && data.whole !== document.getElementById("stamp")?.dataset.stamp;
  setStatus({ offline: "ready", updateReady: isNewer || (keltis.updateReady && source === firstWorker) });
}

function lookForUpdate() {
  if (document.hidden) return;
  if (!registration) return keepOffline();
  registration.update().then(followWorkers, () => {}); // Being offline is no error.
}

/** Reload, into the new version if one is waiting. */
async function applyUpdate() {
  const waiting = registration?.waiting;
  if (waiting) {
    await new Promise((done) => {
      navigator.serviceWorker.addEventListener("message", ({ data }) => data.taken && done());
      waiting.addEventListener("statechange", () => waiting.state === "redundant" && done());
      waiting.postMessage("activate");
    });
    // A reload that meets the change of workers may never be answered: give the change a moment, and try again.
    await new Promise((done) => {
      waiting.addEventListener("statechange", () => waiting.state === "activated" && done());
      setTimeout(done, 1000);
    });
    setInterval(() => location.reload(), 10_000);
  }
  location.reload();
}
