// The service worker, for offline use. A release is one page and two modules whose names hold their
// hashes, so a page can never run with another release's module. package.rs fills in the names.
const RELEASE = "@release@";
const PROGRAM = "@program@";
const READER = "@reader@";
const ASSETS = [PROGRAM, READER, "manifest.json", "icon.svg"];
const NETWORK_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
// Several copies may share one origin, as on GitHub Pages.
const prefix = `loopscope ${home} `;
const cacheName = prefix + RELEASE;
/** The addresses whose next navigation is left to the browser. */
const signIns = new Set();

/** @param {string} url */
const withoutFragment = (url) => url.split("#")[0];

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll(["./", ...ASSETS].map((file) => new Request(file, { cache: "no-cache" })));
  // In the middle of a deployment the host may still serve the other page. The next visit tries again.
  const page = await (await cache.match(home))?.text();
  if (!page?.includes(PROGRAM) || !page.includes(READER)) throw new Error("The page is of another release.");
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Whatever the server answers is shown: a newer release, a sign-in page, an error, or another app on
 * the same port. Only a network that fails or stalls brings the cached page.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const cached = await caches.match(home, { cacheName });
  try {
    const signal = cached && AbortSignal.timeout(NETWORK_MILLISECONDS);
    const fresh = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
    // Browsers ask for a password only on a request of their own, so the navigation is made again.
    if (fresh.status === 401) {
      signIns.add(withoutFragment(request.url));
      return Response.redirect(request.url, 307);
    }
    // The body is read here, so that one that stalls also brings the cached page.
    return fresh.type === "opaqueredirect" ? fresh : new Response(await fresh.blob(), fresh);
  } catch {
    return cached ?? Response.error();
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function asset(request) {
  return (await caches.match(request, { cacheName })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.mode === "navigate" && [home, `${home}index.html`].includes(address)) {
    if (!signIns.delete(withoutFragment(event.request.url))) event.respondWith(page(event.request));
  } else if (ASSETS.some((file) => address === home + file)) {
    event.respondWith(asset(event.request));
  }
});
