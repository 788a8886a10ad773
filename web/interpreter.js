// The module that PyScript loads as Pyodide, in the page and in workers. It starts the real one from files
// in memory. The build defines LOCK, Pyodide's lock file.

export async function loadPyodide({ config, ...options }) {
  const files = config.keltis_files ?? keltis.runtime.files;
  const address = (name) => URL.createObjectURL(files[name]);
  const [app, pyodide, emscripten] = await Promise.all([
    gunzip(files["app.bin"]),
    import(address("pyodide.js")),
    import(address("emscripten.js")),
  ]);
  const python = await Promise.race([
    webAssemblyFailure(),
    pyodide.loadPyodide({
      ...options,
      indexURL: `${address("python.wasm")}#/`, // Pyodide appends a file name, which the # makes harmless.
      stdLibURL: address("stdlib.zip"),
      lockFileContents: LOCK,
      createPyodideModule: emscripten.default,
      fsInit: (disk, { sitePackages }) => untar(app, disk, sitePackages),
    }),
  ]);
  python._api.on_fatal = (error) => (globalThis.keltis ? keltis.fail(error) : close());
  return python;
}

/** Rejects if the browser refuses the runtime. Pyodide would only log that, and wait for ever. */
function webAssemblyFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      WebAssembly.instantiateStreaming = instantiate;
      const instance = WebAssembly.instantiateStreaming(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

async function gunzip(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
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
