// Says whether all is saved, lists the hands that are not, and makes links wait for the server.
// A watcher's page has it too, because a phone that has lost the pad may still hold hands.

import { catchUp, show, stage, state } from "./card.js";
import { Outbox, SLOW_MS } from "./outbox.js";
import { make } from "./page.js";
import { settle } from "./regions.js";

/** @typedef {import("./outbox.js").Item} Item */

const list = document.getElementById("waiting");
const saved = document.getElementById("saved");
const keeping = () => document.body.matches(".keeping");
const canScore = () => keeping() && state.inPlay;
const rowOf = (/** @type {string} */ key) => document.getElementById(`hand-${key}`);

export const outbox = new Outbox(stage.dataset.game, () => ({ "Card-Shown": state.shown }));
/** @type {import("./entry.js").Hand & {overtaken?: boolean, winner?: string, points?: object}} */
let onKeys = {};
let drawn = "";
let timer = 0;

/** @param {Record<string, string>} labels by action */
function buttons(labels) {
  const row = make("div", "cluster");
  for (const [action, label] of Object.entries(labels)) {
    row.appendChild(make("button", "btn", label)).dataset.do = action;
  }
  return row;
}

/** @param {string} label @param {string} action @param {string} [key] of a waiting hand */
function amendButton(label, action, key = "") {
  const button = make("button", "btn", label);
  Object.assign(button.dataset, { amend: action, key });
  return button;
}

/** @param {Item} item @param {number} number */
function refused({ kind, follows, refusal, words = "" }, number) {
  const what = { undo: "The undo", fix: "The correction" }[kind] ?? `Hand ${number}`;
  const why = make("p", "", make("b", "", `${what} is not saved. `), refusal.error);
  const box = make("div", "notice error stack tight", why);
  if (refusal.choice) box.insertAdjacentHTML("beforeend", refusal.choice);
  else {
    const retries = kind === "hand" && canScore() && { change: "Change it", retry: "Try again" };
    const choices = buttons({ ...retries, discard: "Discard it" });
    // Its own page offers a correction or a dispute.
    const href = kind !== "hand" && rowOf(follows)?.href;
    if (href) choices.prepend(Object.assign(make("a", "btn", "Open the hand"), { href }));
    box.append(make("p", "queued", words), choices);
  }
  return box;
}

/** @param {Item} item the hand that is back on the keys */
function changing({ refusal }) {
  const text = make("p", "", make("b", "", `Changing hand ${onKeys.number}. `), refusal?.error ?? "");
  return make("div", "notice warning stack tight", text, buttons({ leave: "Leave it as it was" }));
}

/** @param {string} winner */
function won(winner) {
  const title = make("h2", "", `${winner} ${winner.includes(" & ") ? "win" : "wins"}`);
  const text = make("p", "", "By this phone’s count, which is not saved yet.");
  const onward = amendButton("Keep scoring", "keep-scoring");
  return make("div", "notice won-here stack tight", title, text, onward);
}

/** @param {Item[]} hands @param {number} number of the first */
function queued(hands, number) {
  const count = ["Changes are", "1 hand is"][hands.length] ?? `${hands.length} hands are`;
  const sentences = [
    canScore() && !onKeys.winner && "Keep playing.",
    outbox.trouble,
    outbox.unstored && "This phone cannot store them, so keep this page open.",
    outbox.stalled &&
      !navigator.serviceWorker?.controller &&
      "Don’t reload until the server is back.",
  ];
  const head = make("b", "", `${count} waiting on this phone. `);
  const text = make("p", "", head, sentences.filter(Boolean).join(" "));
  const amendable = canScore() && !onKeys.editing;
  const lines = hands.map(({ key, words }, n) => {
    const points = onKeys.points?.[key] ?? "";
    const text = make("span", "", `Hand ${number + n}: ${points} `, make("small", "", words));
    const line = make("li", "cluster", text);
    if (!amendable) return line;
    if (n === hands.length - 1) line.append(amendButton("Undo", "undo", key));
    const change = line.appendChild(amendButton("Change", "change", key));
    change.setAttribute("aria-label", `Change hand ${number + n}`);
    return line;
  });
  // The latest comes first, so that Undo is in view above the keys.
  const [latest = "", ...earlier] = lines.reverse();
  const listOf = (...items) => make("ul", "queued", ...items);
  return make("div", "notice warning", listOf(latest), text, listOf(...earlier));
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
  const late = outbox.late;
  clearTimeout(timer);
  if (items.length && !late && !stuck) timer = setTimeout(showWaiting, SLOW_MS);

  const refusedTaps = Object.keys(hand.unsaved ?? {}).length || (keeping() && outbox.turnedAway);
  const unsaved = Boolean(stuck || late || refusedTaps);
  const away = keeping() && document.documentElement.dataset.live === "off";
  const resting = away ? "No connection" : keeping() ? "✓ Saved" : "Watching";
  const words = unsaved ? "Not saved" : items.length ? "Saving…" : resting;
  if (saved.textContent !== words) saved.textContent = words;
  saved.classList.toggle("bad", unsaved || away);

  const parts = [];
  let number = hands.length && numberOf(hands[0]);
  if (hand.winner) parts.push(won(hand.winner));
  if (hand.editing) parts.push(changing(hand.editing));
  else if (stuck) parts.push(refused(items[0], number));
  if (stuck && items[0].kind === "hand") {
    hands.shift();
    number += 1;
  }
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
  const button = event.target.closest("[data-do], [data-amend]");
  if (!button) return;
  const { amend, key, do: action = amend } = button.dataset;
  const item = amend ? outbox.hands.find((hand) => hand.key === key) : outbox.items[0];
  const needsNoItem = ["catch-up", "leave", "keep-scoring"].includes(action);
  if (!needsNoItem && !(amend ? item : item?.refusal)) return;
  event.preventDefault();
  if (action === "discard") outbox.discard(item);
  if (action === "retry" || action === "settle") {
    const fields = { ...item.fields, ...(button.value && { settle: button.value }) };
    outbox.put({ ...item, fields, refusal: undefined });
  }
  outbox.dispatchEvent(new CustomEvent("chosen", { detail: { action, item } }));
  outbox.send();
});

// While the server is out of reach, a link would replace the card with the browser's error page.
const outOfReach = () =>
  (outbox.late && !outbox.trouble) || document.documentElement.dataset.live === "off";

/** @param {string} title @param {string[]} sentences */
function showDialog(title, sentences) {
  const close = make("button", "btn", "Close");
  const text = sentences.map((sentence) => make("p", "", sentence));
  const dialog = make("dialog", "card", make("div", "spread", make("h2", "", title), close), ...text);
  dialog.setAttribute("aria-label", title);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/** @param {Event} event @param {string} [path] where it would have gone */
function holdLink(event, path) {
  const keys = document.querySelector("form#entry");
  if (!keys || event.defaultPrevented || !outOfReach()) return;
  event.preventDefault();
  const { rulesUrl, rulesText } = keys.dataset;
  if (path === rulesUrl) showDialog("Rules at this table", rulesText.split("\n"));
  else showDialog("That has to wait", ["The server is out of reach. You can keep scoring."]);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link) holdLink(event, link.pathname);
});
document.addEventListener("submit", (event) => holdLink(event));

/** A hand whose reply was lost is on the card all the same. */
function dropArrived() {
  for (const item of outbox.items) if (rowOf(item.key)) outbox.remove(item);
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
