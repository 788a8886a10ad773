// Runs main.py in Pyodide, so that the bytecode is that of the browser's Python.
// Usage: node run.mjs PYODIDE_FOLDER JOB_FOLDER CACHE_FOLDER

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, job, cache] = process.argv.slice(2);

try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  // An earlier build's compiled library starts Python in half the time.
  const quick = join(cache, "quick-start.zip");
  // Without column numbers for tracebacks, the bytecode is smaller.
  const env = { PYTHONNODEBUGRANGES: "1" };
  const python = await loadPyodide({ env, stdLibURL: existsSync(quick) ? quick : undefined });
  for (const [name, folder] of Object.entries({ runtime, job, cache })) python.mountNodeFS(`/${name}`, folder);
  python.runPython(readFileSync(new URL("main.py", import.meta.url), "utf8"));
  const problem = python.runPython("main()");
  if (problem) throw new Error(problem);
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
