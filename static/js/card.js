// Keeps the scorecard current, and tells the page when it changes.

/**
 * @typedef {object} State what the server says of the hand in play
 * @property {number} version
 * @property {string} follows the key of the last hand on the card
 * @property {number} number
 * @property {number} dealer
 * @property {Record<string, unknown>} values the bids so far, by field
 * @property {boolean} bidsItself
 * @property {(string | null)[]} notBlind
 * @property {unknown} keys changes when the keys must be drawn again
 * @property {unknown} controls changes when the notices and buttons must be
 */

const $ = (/** @type {string} */ id) => document.getElementById(id);
const stage = document.querySelector(".stage");
const read = () => JSON.parse($("scores").dataset.state);
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** @type {State} */
export let state = read();
let { controls } = state;
let spoken = $("scores").dataset.spoken;

/** What has just appeared ignores taps for a moment, so that a double tap cannot land on it. */
export function settle(/** @type {HTMLElement} */ element) {
  element.classList.add("settling");
  clearTimeout(element.settled);
  element.settled = setTimeout(() => element.classList.remove("settling"), 400);
}

/** Replaces each part by its namesake, unless it is the same. Focus stays where it was. */
function swap(/** @type {string} */ html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const part of [...parts.children]) {
    const old = $(part.id);
    if (old.isEqualNode(part)) continue;
    const focused = old.contains(document.activeElement) && document.activeElement;
    old.replaceWith(part);
    const same = (it) => (focused.id ? it.id === focused.id : it.textContent === focused.textContent);
    if (focused) [...part.querySelectorAll("a, button")].find(same)?.focus({ preventScroll: true });
    if (part.closest(".middle") && part.id !== "last") settle(part.parentElement);
  }
}

/** Replies can overtake each other, so only a later version is shown. */
export function show(/** @type {string} */ html, /** @type {number} */ version) {
  if (version <= state.version) return;
  const was = state;
  swap(html);
  state = read();
  if (spoken !== $("scores").dataset.spoken) {
    $("spoken").textContent = spoken = $("scores").dataset.spoken;
    if (!$("scores").matches(".in_play")) settle(stage);
  }
  const newKeys = differ(was.keys, state.keys);
  document.dispatchEvent(new CustomEvent("card", { detail: { newKeys } }));
  showControls();
}

/** @param {string} url @param {(html: string, version: number) => void} use */
async function get(url, use) {
  try {
    const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(10_000) });
    const version = response.headers.get("Version");
    if (!version) throw new Error("Not our reply");
    use(await response.text(), Number(version));
  } catch {
    document.body.dispatchEvent(new Event("live:failed"));
  }
}

function showControls() {
  const wanted = state.controls;
  if (!differ(wanted, controls)) return;
  get(stage.dataset.controls, (html) => {
    if (differ(wanted, state.controls)) return;
    controls = wanted;
    swap(html);
    document.dispatchEvent(new Event("controls"));
  });
}

document.body.addEventListener("live", ({ detail }) => {
  if (detail.version > state.version) get(stage.dataset.card, show);
  else showControls();
});
