// Gets the runtime and our code into memory. The page and its workers run from these copies alone, so
// a tab never mixes two versions and needs no network once it has started.

const STALLED_MS = 60_000;

/** Each file as a Blob, by name. `onProgress` gets the share that has arrived, up to 1. */
async function loadFiles(onProgress) {
  const files = Object.entries(config.files);
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  const arrived = new Map();
  const stall = new AbortController();
  let watch;

  function report(name, bytes) {
    clearTimeout(watch);
    watch = setTimeout(() => stall.abort(new Error("nothing arrived for a minute")), STALLED_MS);
    arrived.set(name, bytes);
    onProgress([...arrived.values()].reduce((sum, count) => sum + count) / total);
  }

  async function load([name, file]) {
    const read = async (cache) => {
      report(name, 0);
      const body = config.singleFile ? embedded(name) : await download(file.url, cache, stall.signal);
      return collect(body, file, (bytes) => report(name, bytes));
    };
    try {
      // The second try passes by the browser's cache, which may have kept a host's error page.
      return [name, await read("default").catch(() => read("reload"))];
    } catch (error) {
      throw new Error(`${file.url ?? name}: ${error.message}`);
    }
  }

  return Object.fromEntries(await Promise.all(files.map(load)).finally(() => clearTimeout(watch)));
}

async function download(url, cache, signal) {
  const response = await fetch(url, { cache, signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.body;
}

function embedded(name) {
  const element = document.querySelector(`script[data-file="${name}"]`);
  if (!element) throw new Error("missing from this file");
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  element.remove();
  return new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
}

async function collect(body, { size, type }, onBytes) {
  const reader = body.getReader();
  const chunks = [];
  let count = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    onBytes((count += next.value.length));
  }
  if (count !== size) throw new Error(`${count} bytes arrived instead of ${size}`);
  return new Blob(chunks, { type });
}

function importBlob(blob) {
  return import(URL.createObjectURL(blob));
}
