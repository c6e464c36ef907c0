// The service worker. A release is one page and one module whose name holds its hash, so a page
// can never run with another release's module. examples/package.rs fills in the two names.
const RELEASE = "@release@";
const PROGRAM = "@program@";
const NETWORK_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
// Several copies may share one origin, as on GitHub Pages.
const prefix = `loopscope ${home} `;
const cacheName = prefix + RELEASE;

async function install() {
  const cache = await caches.open(cacheName);
  const files = ["./", PROGRAM, "manifest.json", "icon.svg"];
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  // In the middle of a deployment the host may still serve the other page. The next visit tries again.
  const page = await (await cache.match(home))?.text();
  if (!page?.includes(PROGRAM)) throw new Error("The page is of another release.");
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
  if (event.request.mode === "navigate" && [home, `${home}index.html`].includes(address)) event.respondWith(page(event.request));
  else if ([PROGRAM, "manifest.json", "icon.svg"].some((file) => address === home + file)) event.respondWith(asset(event.request));
});
