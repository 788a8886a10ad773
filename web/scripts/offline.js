// The page's side of offline play and updates. The other side is service-worker.js.

let registration = null;
let registering = false;

function setStatus(changes) {
  Object.assign(keltis, changes);
  dispatchEvent(new Event("keltis-status"));
}

async function keepOffline() {
  if (config.singleFile || registering) return;
  registering = true;
  try {
    const workers = navigator.serviceWorker;
    registration = await workers.register("service-worker.js");
    setStatus({ offline: "preparing" });

    let controlled = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      // Another tab took the update. This one plays on from memory until its player does too.
      if (controlled) setStatus({ updateReady: true });
      controlled = true;
    });
    workers.addEventListener("message", ({ data }) => data.offline && setStatus({ offline: data.offline }));
    registration.addEventListener("updatefound", followWorkers);
    followWorkers();
  } catch {
    // No HTTPS, storage turned off, or no network just now: the game plays on without.
    registration = null;
    registering = false;
  }
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", lookForUpdate);
}

function followWorkers() {
  const { installing, waiting, active } = registration;
  for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", followWorkers);
  if (active && waiting) setStatus({ updateReady: true });
  if (active?.state === "activated") active.postMessage("check");
  if (!installing && !waiting && !active) {
    // The first download failed, and the browser has dropped the registration.
    registration = null;
    registering = false;
    setStatus({ offline: "unavailable" });
  }
}

function lookForUpdate() {
  if (document.hidden) return;
  if (!registration) return keepOffline();
  registration.update().then(followWorkers, () => {}); // Being offline is no error.
}

/** Reload, into the new version if one is waiting. */
function applyUpdate() {
  const waiting = registration?.waiting;
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => {
    if (["activated", "redundant"].includes(waiting.state)) location.reload();
  });
  waiting.postMessage("activate");
}
