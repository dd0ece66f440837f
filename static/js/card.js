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
export const stage = document.querySelector(".stage");
const read = () => JSON.parse($("scores").dataset.state);
const inPlay = () => $("scores").matches(".in_play");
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

/** Keeps something with this visit to the page, for a reload or the Back button. */
export function remember(/** @type {object} */ facts) {
  try {
    history.replaceState({ ...history.state, ...facts }, "");
  } catch {} // Safari allows only so many a minute
}

/** Replaces each part by its namesake, unless it is the same. Focus stays where it was. */
function swap(/** @type {string} */ html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const part of [...parts.children]) {
    const old = $(part.id);
    if (old.isEqualNode(part)) continue;
    const focused = old.contains(document.activeElement) && document.activeElement;
    old.replaceWith(part);
    const name = (it) => it.id || it.textContent;
    const controls = focused ? [...part.querySelectorAll("a, button")] : [];
    controls.find((it) => name(it) === name(focused))?.focus({ preventScroll: true });
    if (part.matches("#notices, #actions")) settle(part);
  }
}

/** Replies can overtake each other, so only a later version is shown. */
export function show(/** @type {string} */ html, /** @type {number} */ version) {
  if (version <= state.version) return;
  const was = state;
  const wasInPlay = inPlay();
  const onKeys = document.activeElement.closest(".entry");
  swap(html);
  state = read();
  remember({ html, version });
  if (spoken !== $("scores").dataset.spoken) {
    $("spoken").textContent = spoken = $("scores").dataset.spoken;
  }
  if (wasInPlay !== inPlay()) {
    settle(stage);
    if (onKeys) stage.querySelector(".middle").focus({ preventScroll: true });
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

// Back brings the page as it first came. This is the card as it was left.
const [visit] = performance.getEntriesByType("navigation");
if (visit?.type === "back_forward") show(history.state?.html, history.state?.version ?? 0);

/** @param {number} version */
function catchUp(version) {
  if (version > state.version) get(stage.dataset.card, show);
  else showControls();
}

// A scorekeeper's news is mostly their own tap, whose reply is about to bring the card.
const wait = $("entry") ? 250 : 0;
document.body.addEventListener("live", ({ detail }) => setTimeout(catchUp, wait, detail.version));
