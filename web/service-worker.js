// Keeps one whole version of the site for offline play. The build defines VERSION, and HASHES: the SHA-256
// of each file by its path. A new version waits until the player takes it, or until all tabs are closed.

const HOME = new URL(registration.scope);
const OUR_CACHES = `keltis:${HOME.pathname}:`;
const CACHE = OUR_CACHES + VERSION;

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("message", (event) => {
  if (event.data === "activate") skipWaiting();
  if (event.data === "check") {
    // A browser may have cleared the cache since, so "ready" is said only after a look.
    const status = complete().then(() => "ready", () => "unavailable");
    event.waitUntil(status.then((offline) => event.source.postMessage({ offline })));
  }
});

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(HOME.href)) return;
  const path = url.pathname.slice(HOME.pathname.length) || "index.html";
  if (Object.hasOwn(HASHES, path)) event.respondWith(answer(path, event.request));
});

async function answer(path, request) {
  const kept = await caches.match(path, { cacheName: CACHE }).catch(() => null);
  return kept ?? fetch(request);
}

async function install() {
  try {
    await complete();
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OUR_CACHES) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

/** Add the files that the cache lacks; rejects if one of them is not to be had. */
async function complete() {
  const cache = await caches.open(CACHE);
  const add = async (path) => (await cache.match(path)) ?? cache.put(path, await obtain(path));
  await Promise.all(Object.keys(HASHES).map(add));
}

/** A file with the right hash: from the version before, from the browser's cache, or from the host. */
async function obtain(path) {
  const sources = [() => caches.match(path), () => fetch(path), () => fetch(path, { cache: "reload" })];
  for (const source of sources) {
    const response = await source();
    if (!response?.ok) continue;
    const body = await response.arrayBuffer();
    if ((await sha256(body)) === HASHES[path]) return plainCopy(response, body);
  }
  throw new Error(`${path} is missing on the host, or is not the file of version ${VERSION}`);
}

/** The response without the traces of its transport: a redirected one could not answer a navigation. */
function plainCopy(response, body) {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("Keltis-Checked", "1"); // The page need not count its bytes.
  return new Response(body, { headers });
}

async function sha256(body) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
