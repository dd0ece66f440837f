// Says whether all is saved, and lists the hands that are not. A watcher's page has it too,
// because a phone that has lost the pad may still hold hands.

import { catchUp, show, stage, state } from "./card.js";
import { Outbox } from "./outbox.js";
import { settle } from "./regions.js";

/** @typedef {import("./outbox.js").Item} Item */

const SLOW = 1500;
const list = document.getElementById("waiting");
const saved = document.getElementById("saved");
const keeping = () => document.body.matches(".keeping");
const rowOf = (/** @type {string} */ key) => document.getElementById(`hand-${key}`);

export const outbox = new Outbox(stage.dataset.game, () => ({ "Card-Shown": state.shown }));
/** @type {import("./entry.js").Hand & {overtaken?: boolean}} */
let onKeys = {};
let drawn = "";
let timer = 0;

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  if (className.includes("error")) element.setAttribute("role", "alert");
  element.append(...children);
  return element;
}

/** @param {Record<string, string>} labels by action */
function buttons(labels) {
  const row = make("div", "cluster");
  for (const [action, label] of Object.entries(labels)) {
    row.appendChild(make("button", "btn", label)).dataset.do = action;
  }
  return row;
}

/** @param {Item} item @param {number} number */
function refused({ refusal, words }, number) {
  const { mending } = onKeys;
  const head = mending ? `Changing hand ${number}. ` : `Hand ${number} is not saved. `;
  const why = make("p", "", make("b", "", head), refusal.error);
  const box = make("div", "notice error stack tight", why);
  const choices = { retry: "Try again", discard: "Discard it" };
  if (mending) box.append(buttons({ leave: "Leave it as it was" }));
  else if (refusal.choice) box.insertAdjacentHTML("beforeend", refusal.choice);
  else {
    const change = keeping() && { change: "Change it" };
    box.append(make("p", "queued", words), buttons({ ...change, ...choices }));
  }
  return box;
}

/** @param {Item[]} hands @param {number} number of the first */
function queued(hands, number) {
  const count = ["Bids are", "1 hand is"][hands.length] ?? `${hands.length} hands are`;
  const sentences = [
    hands.length ? "The totals do not include them yet." : "Keep playing.",
    outbox.trouble,
    outbox.unstored && "This phone cannot store them, so keep this page open.",
    outbox.stalled &&
      !navigator.serviceWorker?.controller &&
      "Don’t reload: this page can’t reopen until the server answers.",
  ];
  const head = make("b", "", `${count} waiting on this phone. `);
  const text = make("p", "", head, sentences.filter(Boolean).join(" "));
  const lines = hands.map(({ words }, n) => make("li", "", `Hand ${number + n}: ${words}`));
  return make("div", "notice warning", text, make("ul", "queued", ...lines));
}

/** The number that a waiting hand would have on the card. @param {Item} item */
export function numberOf({ follows }) {
  const before = follows ? rowOf(follows)?.querySelector(".number").textContent.match(/\d+/) : [0];
  return before ? Number(before[0]) + 1 : state.number;
}

/** @param {typeof onKeys} [hand] the one on the keys, where it has changed */
export function showWaiting(hand = onKeys) {
  onKeys = hand;
  const { items, hands } = outbox;
  const stuck = items[0]?.refusal;
  const late = items.length > 0 && (outbox.stalled || Date.now() - items[0].at > SLOW);
  clearTimeout(timer);
  if (items.length && !late) timer = setTimeout(showWaiting, SLOW);

  const unsaved = Boolean(stuck || late || Object.keys(hand.unsaved ?? {}).length);
  const away = keeping() && document.documentElement.dataset.live === "off";
  const resting = away ? "Out of touch" : keeping() ? "✓ Saved" : "Watching";
  const words = unsaved ? "Not saved" : items.length ? "Saving…" : resting;
  if (saved.textContent !== words) saved.textContent = words;
  saved.classList.toggle("bad", unsaved || away);

  const parts = [];
  let number = hands.length && numberOf(hands[0]);
  if (stuck) parts.push(refused(hands.shift(), number++));
  if (hands.length ? stuck || late : outbox.stalled && late) parts.push(queued(hands, number));
  if (hand.remark) parts.push(make("p", "notice error", hand.remark));
  if (hand.overtaken) {
    const text = make("p", "", "The card has moved on. The keys still hold the hand you began.");
    const onward = buttons({ "catch-up": "Go to the hand in play" });
    parts.push(make("div", "notice warning stack tight", text, onward));
  }
  const now = parts.map((part) => part.outerHTML).join("");
  if (now === drawn) return;
  drawn = now;
  if (list.contains(document.activeElement)) list.parentElement.focus({ preventScroll: true });
  list.replaceChildren(...parts);
  settle(list);
}

list.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  const action = button?.dataset.do;
  const [item] = outbox.items;
  if (!action || !(item?.refusal || action === "catch-up")) return;
  event.preventDefault();
  if (action === "discard") outbox.remove(item, item.refusal.hand ?? item.follows);
  if (action === "retry" || action === "settle") {
    const fields = { ...item.fields, settle: button.value };
    outbox.put({ ...item, fields, refusal: undefined });
  }
  outbox.dispatchEvent(new CustomEvent("chosen", { detail: { action, item } }));
  outbox.send();
});

/** A hand whose reply was lost is on the card all the same. */
function dropArrived() {
  for (const hand of outbox.hands) if (rowOf(hand.key)) outbox.remove(hand);
}

outbox.addEventListener("reply", ({ detail: { reply } }) => show(reply.card, reply.version ?? 0));
outbox.addEventListener("change", () => {
  showWaiting();
  // A reply that is on its way brings the card with it.
  if (!outbox.sending) catchUp();
});
document.addEventListener("card", dropArrived);
document.body.addEventListener("live", () => outbox.send());
for (const type of ["online", "storage", "pageshow"]) addEventListener(type, () => outbox.send());
new MutationObserver(() => showWaiting()).observe(document.documentElement, {
  attributeFilter: ["data-live"],
});
dropArrived();
outbox.send();
