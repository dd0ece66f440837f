// For a page with {% live_page %}: does what htmx's swap of the whole page leaves undone.

const refresh = document.getElementById("refresh");
let address = refresh.getAttribute("hx-get");
const all = (selector) => [...document.querySelectorAll(selector)];
let timer = 0;

/** A hand does not raise a league's version, so a page that shows its score asks for a timer. */
function startTimer() {
  clearTimeout(timer);
  const seconds = document.querySelector("[data-refresh-seconds]")?.dataset.refreshSeconds;
  if (!seconds) return;
  timer = setTimeout(() => {
    startTimer();
    const typing = document.activeElement.matches("textarea, select");
    if (!document.hidden && !typing) htmx.trigger(refresh, "timer");
  }, seconds * 1000);
}

/** @param {Document} page @returns what lies outside the swapped regions */
function frameOf(page) {
  const sheets = [...page.querySelectorAll("head > link[rel=stylesheet]")];
  return [page.body.className, ...sheets.map((link) => link.getAttribute("href"))].join();
}

/** @param {Element} control @returns the controls that look just like it, in page order */
function twinsOf({ tagName, id, textContent }) {
  return all(tagName).filter((it) => (id ? it.id === id : it.textContent === textContent));
}

/** @returns a function that puts back the focus, the open folds and the sideways scrolling */
function saveReadersPlace() {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const { selectionStart, selectionEnd } = focused;
  const place = twinsOf(focused).indexOf(focused);
  const folds = new Map(all("details[id]").map((fold) => [fold.id, fold.open]));
  const scrolled = all(".table-frame").map((frame) => frame.scrollLeft);
  return () => {
    for (const fold of all("details[id]")) fold.open = folds.get(fold.id) ?? fold.open;
    all(".table-frame").forEach((frame, index) => (frame.scrollLeft = scrolled[index] ?? 0));
    const control = focused.isConnected ? focused : twinsOf(focused)[place];
    control?.focus({ preventScroll: true });
    if (selectionEnd) control?.setSelectionRange(selectionStart, selectionEnd);
  };
}

refresh.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = address));
refresh.addEventListener("htmx:beforeSwap", (event) => {
  const { status, responseText } = event.detail.xhr;
  const fresh = new DOMParser().parseFromString(responseText, "text/html");
  const next = fresh.getElementById("refresh");
  // A server error, or somebody else's page such as a hotel's sign-in, changes nothing.
  if (status >= 500 || !fresh.getElementById("main")) return event.preventDefault();
  if (!next || frameOf(fresh) !== frameOf(document)) {
    // It is now another kind of page, such as "No access" or a first season's standings.
    event.preventDefault();
    location.replace(address);
  } else {
    // The address can move on, as when a hand's page starts to follow a dispute.
    address = next.getAttribute("hx-get");
    if (address !== location.pathname + location.search) history.replaceState(null, "", address);
    refresh.addEventListener("htmx:afterRequest", saveReadersPlace(), { once: true });
  }
});
refresh.addEventListener("htmx:afterRequest", startTimer);
startTimer();
