// Over https or on localhost: keeps the screen awake, and a game in play for reopening offline.

const RELEASE = new URL("..", import.meta.url).pathname;
const inPlay = () => document.querySelector(".at-table #scores.in_play");
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function stayAwake() {
  const held = lock;
  const wanted = !document.hidden && (inPlay() || document.querySelector("[data-awake]"));
  if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => (lock = undefined));
  else lock = void held?.then((sentinel) => sentinel?.release());
}

stayAwake();
// Safari refuses the first lock until the page has been tapped.
for (const type of ["visibilitychange", "card", "click"]) document.addEventListener(type, stayAwake);

navigator.serviceWorker?.register("/sw.js").catch(() => {});
if (navigator.serviceWorker && document.querySelector(".at-table")) {
  // The page as it came, with its regions brought up to date: nothing is fetched twice.
  const copy = document.documentElement.cloneNode(true);
  const address = location.pathname.match(/^\/g\/\w+\//)[0];
  let saving = Promise.resolve();
  copy.querySelectorAll(".middle > .notice, #waiting > *").forEach((said) => said.remove());

  /** @param {boolean} first only then is a copy made: a sign-out may have removed it since */
  async function save(first) {
    const cache = await caches.open(RELEASE);
    if (!inPlay()) return cache.delete(address);
    if (!first && !(await cache.match(address))) return;
    const headers = {
      "Content-Type": "text/html",
      "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    };
    await cache.put(address, new Response(`<!DOCTYPE html>${copy.outerHTML}`, { headers }));
    for (const { name } of first ? performance.getEntriesByType("resource") : []) {
      if (name.includes(RELEASE) && !(await cache.match(name))) {
        await cache.add(new Request(name, { cache: "force-cache" }));
      }
    }
  }

  const queue = (first) => (saving = saving.then(() => save(first)).catch(() => {}));
  addEventListener("load", () => queue(true));
  document.addEventListener("card", ({ detail: { regions } }) => {
    for (const [id, region] of regions) {
      copy.querySelector(`#${id}`).replaceWith(region.cloneNode(true));
    }
    copy.querySelector("body").classList.toggle("keeping", Boolean(copy.querySelector(".entry")));
    queue();
  });
}
