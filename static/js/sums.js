// The arithmetic of the hand on the keys. It is a courtesy, and never holds up the hand.

import { versionOf } from "./card.js";

const sums = document.getElementById("sums");
let asked = "";

/** @param {string} hand anything that changes when the arithmetic would; empty for none */
export function showSums(hand) {
  if (hand === asked) return;
  htmx.trigger(sums, "htmx:abort");
  sums.replaceChildren();
  asked = hand;
  if (hand) htmx.trigger(sums, "complete");
}

sums.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = versionOf(detail.xhr) > 0;
});
sums.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!versionOf(detail.xhr)) asked = ""; // so that the next change asks again
});
