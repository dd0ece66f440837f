// Has htmx keep the scorecard current, and fires "card" on the document after each new one.

import { regions, settle } from "./regions.js";

/**
 * @typedef {object} State what the server says of the hand in play
 * @property {number} version
 * @property {string} shown goes back to the server, which then sends only what this page lacks
 * @property {boolean} inPlay
 * @property {string} follows the key of the last hand on the card
 * @property {number} number
 * @property {number} dealer
 * @property {Record<string, unknown>} values the bids so far, by field
 * @property {boolean} bidsItself
 * @property {import("./scorer.js").Sheet} sheet
 */

export const stage = document.querySelector(".stage");
const fetcher = document.getElementById("fetch-card");
const scores = () => document.getElementById("scores").dataset;

/** @type {State} */
export let state = JSON.parse(scores().state);
let { spoken } = scores();
/** The latest version that the stream has told of, and what that was at the last fetch. */
let heard = 0;
let asked = 0;

/** 0 for a reply that is not ours, such as a hotel's sign-in page. @param {XMLHttpRequest} xhr */
const versionOf = (xhr) => Number(xhr.getResponseHeader("Version"));

/** Replies can overtake each other. @param {number} version */
const isNewer = (version) => version > state.version;

/** Keeps something with this visit to the page, for a reload or the Back button. */
export function remember(/** @type {object} */ facts) {
  try {
    history.replaceState({ ...history.state, ...facts }, "");
  } catch {} // Safari allows only so many a minute
}

/** Hands htmx a card that it did not fetch itself. @param {string} html @param {number} version */
export function show(html, version) {
  if (isNewer(version)) htmx.swap(fetcher, html, { swapStyle: "none", settleDelay: 0 });
}

/** Fetches the card, if the stream has told of a newer one. */
export function catchUp() {
  if (isNewer(heard)) htmx.trigger(fetcher, "behind");
}

document.body.addEventListener("live", ({ detail }) => (heard = detail.version));

fetcher.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["Card-Shown"] = state.shown;
  asked = heard;
});
fetcher.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = isNewer(versionOf(detail.xhr));
});
fetcher.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!versionOf(detail.xhr)) document.body.dispatchEvent(new Event("live:failed"));
  else if (heard !== asked) setTimeout(catchUp); // htmx is still busy with this request
});
fetcher.addEventListener("htmx:afterSettle", () => {
  const was = state;
  state = JSON.parse(scores().state);
  const html = [...regions.values()].map((region) => region.outerHTML).join("");
  remember({ html, version: state.version });
  if (spoken !== scores().spoken) {
    document.getElementById("spoken").textContent = spoken = scores().spoken;
  }
  if (was.inPlay !== state.inPlay) {
    settle(stage);
    const onKeys = document.activeElement.matches("body, .entry *");
    if (onKeys) stage.querySelector(".middle").focus({ preventScroll: true });
  }
  document.dispatchEvent(new CustomEvent("card", { detail: { regions } }));
});

// The arithmetic of the hand on the keys is a courtesy, and never holds up the hand.
const sums = document.getElementById("sums");
let summed = "";

/** @param {string} hand anything that changes when the arithmetic would; empty for none */
export function showSums(hand) {
  if (hand === summed) return;
  htmx.trigger(sums, "htmx:abort");
  sums.replaceChildren();
  summed = hand;
  if (hand) htmx.trigger(sums, "complete");
}

sums.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = versionOf(detail.xhr) > 0;
});
sums.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!versionOf(detail.xhr)) summed = ""; // so that the next change asks again
});

/** Only a timed game needs the clock's script, and the rules can change. */
function loadClock() {
  if (document.querySelector("[role=timer]")) import("./clock.js").catch(() => {});
}
loadClock();
document.addEventListener("card", loadClock);

// htmx would wait for the whole document, but the page's scripts trigger it at once.
htmx.process(stage);

// Back brings the page as it first came. This is the card as it was left.
const [visit] = performance.getEntriesByType("navigation");
if (visit?.type === "back_forward") show(history.state?.html, history.state?.version ?? 0);
