// The service worker, which stores one whole version of the site at a time and fetches nothing else.
//
// Versions cannot mix, because a page asks for its files by names that hold their hashes. An old version's
// files stay until its last tab has closed, which is when the browser lets a new worker take over.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Filled in by the build: each file's name and integrity hash. @type {{version: string, files: string[][]}} */
const SITE = { version: "", files: [] };

const HOME = worker.registration.scope;
/** Other sites may share the origin. */
const PREFIX = `upsilon ${HOME} `;
const CACHE = PREFIX + SITE.version;
/** After this, a poor connection counts as none. */
const PATIENCE_MS = 3000;

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function store() {
  const page = await fetch(HOME, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(SITE.version)) throw new Error("The host is between two versions.");
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files.map(([name, integrity]) => new Request(name, { integrity })));
  // Last, so that a cache with a page is complete.
  await cache.put(HOME, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function takeOver() {
  const others = worker.registration.installing ? [] : (await ourCaches()).filter((name) => name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function storedPage() {
  for (const cacheName of (await ourCaches()).reverse()) {
    const page = await caches.match(HOME, { cacheName });
    if (page) return page;
  }
}

/** The host's page if it answers, so that a reload brings an update at once. */
async function page() {
  const fresh = fetch(HOME, { cache: "no-cache", redirect: "manual" });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response && response.status < 400 ? response : ((await storedPage()) ?? fresh);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate") {
    if (address === HOME || address === `${HOME}index.html`) event.respondWith(page());
  } else if (address.startsWith(HOME)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});
