// Hands the downloaded files to PyScript.

const MAIN_SCRIPT = `
try:
    from app.browser.main import start
    start()
except BaseException:
    import js, traceback
    js.keltis.fail(traceback.format_exc())
    raise
`;
const WORKER_SCRIPT = `
from app.browser.worker import think, watch
__export__ = ["think", "watch"]
`;

async function startPython(files) {
  const address = (content, type) => URL.createObjectURL(new Blob([content], { type }));
  const module = await (await fetch(files["interpreter.js"])).text();
  const interpreter = address(`const FILES = ${JSON.stringify(files)};\n${module}`, "text/javascript");
  keltis.worker = { interpreter, script: address(WORKER_SCRIPT, "text/plain") };

  const script = Object.assign(document.createElement("script"), { type: "py", text: MAIN_SCRIPT });
  script.setAttribute("config", JSON.stringify({ interpreter }));
  script.setAttribute("target", "#effects"); // Without a target, PyScript adds an element for output.
  document.body.append(script);

  // PyScript starts Python in promises of its own, so this is the only news of their failure.
  addEventListener("unhandledrejection", ({ reason }) => {
    if (root.dataset.state === "loading") keltis.fail(reason);
  });
  await import(files["pyscript.js"]);
}
