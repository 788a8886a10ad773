// Hands the downloaded files to PyScript.

const MAIN_SCRIPT = `
import gc
gc.disable()  # until the first screen is shown
try:
    from app.browser.main import start
    start()
except BaseException:
    import js, traceback
    js.keltis.fail(traceback.format_exc())
    raise
`;
const WORKER_SCRIPT = `
from app.browser.worker import think
from polyscript import xworker
xworker.onmessage = lambda event: None  # The one message is the files, which interpreter.js has taken.
__export__ = ["think"]
`;

async function startPython(files) {
  // The page decides for its workers too, which cannot tell an iPad from a Mac.
  const source = `const IS_OLD_IOS = ${isOldIos(navigator)};\n${new TextDecoder().decode(files["interpreter.js"])}`;
  // From disk, a worker may not read the page's blob: addresses.
  const interpreter = config.singleFile ? `data:text/javascript,${encodeURIComponent(source)}` : blobAddress(source);
  /** What interpreter.js starts Python from, and what worker_client.py starts a worker with. */
  keltis.runtime = { files, interpreter, workerScript: blobAddress(WORKER_SCRIPT, "text/plain") };

  const script = Object.assign(document.createElement("script"), { type: "py", text: MAIN_SCRIPT });
  script.setAttribute("config", JSON.stringify({ interpreter }));
  script.setAttribute("target", "#effects"); // Without a target, PyScript adds an element for output.
  document.body.append(script);

  // PyScript starts Python in promises of its own, so this is the only news of their failure.
  addEventListener("unhandledrejection", ({ reason }) => {
    if (root.dataset.state === "loading") keltis.fail(reason);
  });
  await import(blobAddress(files["pyscript.js"]));
}
