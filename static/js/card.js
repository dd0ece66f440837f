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
const read = () => JSON.parse($("scores").dataset.state);
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** @type {State} */
export let state = read();
let spoken = $("scores").dataset.spoken;

/** What has just appeared ignores taps for a moment, so that a double tap cannot land on it. */
export function settle(/** @type {HTMLElement} */ element) {
  element.classList.add("settling");
  clearTimeout(element.settled);
  element.settled = setTimeout(() => element.classList.remove("settling"), 400);
}

/** @param {string} html @param {number} version */
export function show(html, version) {
  if (version <= state.version) return;
  const was = state;
  htmx.swap($("fetch-card"), html, { swapStyle: "none" });
  state = read();
  if (spoken !== $("scores").dataset.spoken) {
    $("spoken").textContent = spoken = $("scores").dataset.spoken;
  }
  if (differ(was.controls, state.controls)) {
    settle(document.querySelector(".middle"));
    htmx.trigger($("fetch-controls"), "behind");
  }
  document.dispatchEvent(new CustomEvent("card", { detail: { newKeys: differ(was.keys, state.keys) } }));
}

$("fetch-card").addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Replies can overtake each other, so `show` decides.
  detail.shouldSwap = false;
  if (!detail.isError) show(detail.serverResponse, Number(detail.xhr.getResponseHeader("Version")));
});
$("fetch-card").addEventListener("htmx:confirm", (event) => {
  if (event.detail.triggeringEvent?.detail?.version <= state.version) event.preventDefault();
});
$("fetch-controls").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) settle(document.querySelector(".middle"));
  else if (!detail.xhr.status) setTimeout(() => htmx.trigger($("fetch-controls"), "behind"), 2000);
});
