// #boot: the progress bar, and the message when something has failed.

function say(name) {
  document.getElementById("boot-text").textContent = text(name);
}

function showProgress(share) {
  const bar = document.getElementById("boot-progress");
  if (!bar) return; // The download begins before the page is parsed.
  // Starting Python reports no progress, so the bar then only shows that work goes on.
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

function showReady() {
  root.dataset.state = "ready";
  root.removeAttribute("data-opening");
  keltis.pending?.removeAttribute("aria-busy");
  document.getElementById("boot").hidden = true;
}

function showFailure(reason, detail) {
  root.dataset.state = "failed";
  keltis.pending?.removeAttribute("aria-busy");
  document.getElementById("app").inert = true;
  document.getElementById("boot").hidden = false;
  document.getElementById("boot-failure").hidden = false;
  document.getElementById("boot-text").setAttribute("role", "alert");
  say(reason);

  const details = document.getElementById("boot-details");
  details.hidden = !detail;
  details.querySelector("summary").textContent = text("details");
  details.querySelector("pre").textContent = String(detail ?? "");

  const retry = document.getElementById("boot-retry");
  retry.textContent = text("retry");
  retry.onclick = applyUpdate;
  retry.focus();
}
