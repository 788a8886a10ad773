// The module that PyScript loads as Pyodide, in the page and in workers. It starts the real one from files
// in memory. The build defines LOCK, Pyodide's lock file, and scripts/python.js defines IS_OLD_IOS.

export async function loadPyodide(options) {
  // Where it can, Pyodide runs on WebAssembly's switched stacks, which nothing of ours needs. Chromium's heap
  // profiler, which it turns on by chance for some of its starts, reads past their end and crashes the tab.
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
  const files = globalThis.keltis?.runtime.files ?? (await greetPage());
  const wasm = files["python.wasm"];
  const compiled = wasm instanceof Uint8Array ? WebAssembly.compile(wasm) : wasm;
  if (IS_OLD_IOS) refuseGcModules();
  const [module, stdlib, app, pyodide, emscripten] = await Promise.all([
    compiled,
    gunzip(files["stdlib.bin"]),
    gunzip(files["app.bin"]),
    import(scriptAddress(files["pyodide.js"])),
    import(scriptAddress(files["emscripten.js"])),
  ]);
  // Pyodide insists on fetching its WebAssembly and its library, so it gets an empty file for both.
  const nothing = scriptAddress(new Uint8Array());
  const python = await Promise.race([
    supply(module),
    pyodide.loadPyodide({
      ...options,
      indexURL: `${nothing}#/`,
      env: { PYTHONPATH: "/stdlib.zip" },
      lockFileContents: LOCK,
      createPyodideModule: emscripten.default,
      fsInit(disk, { sitePackages }) {
        disk.writeFile("/stdlib.zip", stdlib, { canOwn: true });
        untar(app, disk, sitePackages);
      },
    }),
  ]);
  python._api.on_fatal = (error) => (globalThis.keltis ? keltis.fail(error) : close());
  return python;
}

/**
 * Two small modules of Pyodide's use WebAssembly's garbage collection, which can crash the tab before iOS 26.
 * Refuse them as a browser without that feature would, and Pyodide does their work in JavaScript.
 */
function refuseGcModules() {
  const { compile, Module } = WebAssembly;
  const checked = (bytes) => {
    const isGcModule = /trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes)); // their exports
    if (isGcModule) throw new WebAssembly.CompileError("Garbage collection is not safe on this device");
    return bytes;
  };
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

/** A worker asks worker_client.py for the files, and names the lock by which the page will hear of its end. */
async function greetPage() {
  const lock = await new Promise((held) => {
    const name = `keltis:worker:${crypto.randomUUID()}`;
    const holdForEver = () => new Promise(() => held(name));
    navigator.locks.request(name, holdForEver).catch(() => held(""));
  }).catch(() => ""); // Locks need HTTPS, and storage that is turned on.
  postMessage({ keltisLock: lock });
  return new Promise((take) => addEventListener("message", ({ data }) => take(data), { once: true }));
}

/** In the single file's workers, which come from a data: address, WebKit loads no blob: one. */
function scriptAddress(bytes) {
  if (location.protocol !== "data:") return URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  return `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`;
}

/**
 * Answer Pyodide's one call for its WebAssembly with this module. Never resolves, but rejects if the
 * browser refuses the module: Pyodide would only log that, and wait for ever.
 */
function supply(module) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });
}

async function gunzip(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Unpack a USTAR archive of plain files, sparing Python the import of tarfile. */
function untar(archive, disk, folder) {
  const BLOCK = 512;
  const decoder = new TextDecoder();
  const field = (start, length) => decoder.decode(archive.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; archive[at]; ) {
    const path = [folder, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = parseInt(field(at + 124, 12), 8);
    at += BLOCK;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, archive.subarray(at, at + size));
    at += Math.ceil(size / BLOCK) * BLOCK;
  }
}
