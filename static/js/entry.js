// The scorekeeper's side of the card. Every tap goes to the outbox; nothing waits for the server.

import { remember, showSums, state } from "./card.js";
import { isBooks } from "./keys.js";
import { Panels } from "./panels.js";
import { position, positionBefore, showTotals } from "./position.js";
import { numberOf, outbox, showWaiting } from "./waiting.js";

const panels = new Panels();
/** Null while this phone only watches. @type {HTMLFormElement | null} */
let form = null;
/** @type {import("./scorer.js").Rules} */
let rules;
/** The scorekeeper plays on, although this phone counts a win. */
let keepScoring = false;

/**
 * @typedef {object} Hand the one on the keys
 * @property {string} [follows] the key of the hand before it
 * @property {boolean} [begun] something was tapped here, so nothing from elsewhere may wipe it
 * @property {import("./outbox.js").Item} [mending] a waiting hand that is back on the keys
 * @property {Record<string, string>} [unsaved] taps that stay although the server has not got them
 * @property {string} [remark] why not
 * @type {Hand}
 */
let hand = {};

/** A bid says what it replaces, so that the server can tell if another phone got there first. */
function queueTap(/** @type {string} */ follows, /** @type {string} */ name, value) {
  const at = position(outbox.items, rules);
  const seen = /^(bid|team)/.test(name) && at.follows === follows && { was: at.values[name] ?? "" };
  const tap = { tapped: name, [name]: value, ...seen };
  outbox.add({ kind: "bid", url: form.dataset.bid, follows, fields: tap });
}

/** Queues the taps that give the hand in play these values. @param {object} values */
function queueTaps(values) {
  const { follows, values: now } = position(outbox.items, rules);
  for (const name of Object.keys({ ...now, ...values })) {
    const value = String(values[name] ?? "");
    if (value !== String(now[name] ?? "")) queueTap(follows, name, value);
  }
}

/** Puts a waiting hand's bids back in play. @param {import("./outbox.js").Item} item */
function undo(item) {
  const before = positionBefore(outbox.items, rules, item);
  const next = position(outbox.items, rules).values;
  const isBid = ([name]) => !isBooks(name) && name !== "settle";
  const bids = Object.fromEntries(Object.entries(item.fields).filter(isBid));
  outbox.undo(item, before);
  if (!bids.misdeal) queueTaps(bids);
  remember({ books: null, nextBids: { after: item.follows, values: next } });
  hand = {};
}

/** New rules, new seats or a new scorekeeper bring another form, or take it away. */
function findKeys() {
  const found = document.querySelector("form#entry");
  if (found === form) return;
  form = found;
  if (form) rules = JSON.parse(form.dataset.rules);
  hand = form ? {} : { remark: "This phone no longer keeps the score." };
  document.body.classList.toggle("keeping", Boolean(form));
  form?.addEventListener("change", keyChanged);
  form?.addEventListener("submit", scoreHand);
  panels.attach(form);
}

/** Brings the keys and the notices into line with the card and the outbox. */
function sync() {
  findKeys();
  if (!form) {
    document.querySelector("[data-number]")?.replaceChildren(state.number);
    document.querySelector("#ahead").textContent = "";
    showTotals(null);
    return showWaiting(hand);
  }
  const at = position(outbox.items, rules);
  const overtaken = !hand.mending && hand.begun && at.follows !== hand.follows;
  const held = Boolean(hand.mending || overtaken);
  if (!held && at.follows === hand.follows) {
    panels.update({ ...at, values: { ...at.values, ...hand.unsaved } });
  } else if (!held) {
    hand = { follows: at.follows };
    const draft = history.state?.follows === at.follows && history.state.books;
    panels.begin({ ...at, values: { ...at.values, ...draft } });
  } else panels.refresh();
  const { hands } = outbox;
  const first = hands.length ? numberOf(hands[0]) : state.number;
  const mended = hands.findIndex(({ key }) => key === hand.mending?.key);
  const number = first + (hand.mending ? Math.max(mended, 0) : hands.length);
  document.querySelector("[data-number]")?.replaceChildren(number);
  const ahead = at.follows !== state.follows;
  document.querySelector("#ahead").textContent = ahead ? `${panels.nameAt(at.dealer)} deals` : "";
  form.classList.toggle("open", held);
  const sheet = ahead && state.inPlay ? at.sheet : null;
  showTotals(sheet, rules);
  const sides = [...document.querySelectorAll("#scores .score h2")].map((it) => it.textContent);
  const winner = sides[sheet?.winner];
  if (sheet && outbox.stalled) {
    const spoken = document.getElementById("spoken");
    const words = `Not saved: ${sides[0]} ${sheet.totals[0]}. ${sides[1]} ${sheet.totals[1]}.`;
    if (spoken.textContent !== words) spoken.textContent = words;
  }
  if (!winner) keepScoring = false;
  const over = Boolean(winner) && !keepScoring && !held;
  for (const part of [form, document.getElementById("tools")]) part.hidden = over;
  if (over) document.querySelector("#ahead").textContent = "Game over";
  showWaiting({ ...hand, overtaken, number, winner: over ? winner : "", points: at.points });
  const complete = panels.keys.allIn && hand.follows === state.follows;
  showSums(complete ? JSON.stringify([fields(), state.shown]) : "");
}

/** @returns {Record<string, string>} what the keys say */
function fields() {
  const entries = Object.fromEntries(new FormData(form));
  const { csrfmiddlewaretoken, request_key, follows, dealer, ...facts } = entries;
  return facts;
}

/** @param {Event} event */
function keyChanged({ target: { name, value } }) {
  if (form.hidden) return;
  const { follows, mending, unsaved = {} } = hand;
  const facts = fields();
  hand.begun = true;
  delete unsaved[name];
  if (!Object.keys(unsaved).length) hand.remark = "";
  if (name === "dealer") {
    outbox.add({ kind: "dealer", url: form.dataset.dealer, follows, fields: { dealer: value } });
  } else if (isBooks(name)) {
    const books = Object.entries(facts).filter(([field]) => isBooks(field));
    remember({ follows, books: Object.fromEntries(books) });
  } else if (!mending) {
    queueTap(follows, name, facts[name] ?? "");
  }
  outbox.send();
}

/** @param {SubmitEvent} event */
function scoreHand(event) {
  event.preventDefault();
  if (form.hidden) return;
  const { keys } = panels;
  const misdeal = event.submitter?.name === "misdeal" && event.submitter.value;
  if (!misdeal && !(keys.allIn && panels.showing === "books")) return;
  // Safari leaves the focus in a field when a button is tapped, so it has not yet said "change".
  if (document.activeElement.matches("textarea, [type=number]")) document.activeElement.blur();
  const facts = misdeal ? { misdeal } : fields();
  if ((Number(facts.adjust0) || Number(facts.adjust1)) && !facts.note.trim()) {
    hand.remark = "An adjustment needs a reason. Say what it is for.";
    panels.show("extras");
    form.elements.note.focus();
    return sync();
  }
  const books = `books ${facts.split}–${13 - facts.split}`;
  const words = misdeal ? "misdeal" : keys.bidsItself ? books : `bids ${keys.bidWords}, ${books}`;
  const { mending, follows } = hand;
  if (mending) outbox.correct(mending, facts, words);
  else outbox.add({ kind: "hand", url: form.action, follows, fields: facts, words });
  hand = {};
  const { nextBids } = history.state ?? {};
  if (!mending && nextBids?.after === follows) {
    if (!misdeal) queueTaps(nextBids.values);
    remember({ nextBids: null });
  }
  remember({ books: null });
  outbox.send();
}

outbox.addEventListener("chosen", ({ detail: { action, item } }) => {
  if (action === "change") {
    hand = { follows: item.follows, mending: item };
    panels.begin({ ...positionBefore(outbox.items, rules, item), values: item.fields });
  } else if (action === "undo") undo(item);
  else if (action === "keep-scoring") keepScoring = true;
  else if (hand.mending || action === "catch-up") hand = {};
});
outbox.addEventListener("moved", ({ detail }) => {
  if (hand.follows === detail.from) hand.follows = detail.to;
});
outbox.addEventListener("reply", ({ detail: { item, reply } }) => {
  if (!reply.error || !/bid|dealer/.test(item.kind) || item.follows !== hand.follows) return;
  const stale = item.follows !== state.follows; // which has its own notice
  const { tapped } = item.fields;
  if (!stale) hand.remark = reply.error;
  // Only a key that the rules refuse springs back.
  if (tapped && (stale || !reply.card || !panels.keys.inputs(tapped)[0]?.closest(".key"))) {
    hand.unsaved = { ...hand.unsaved, [tapped]: item.fields[tapped] };
  }
});
outbox.addEventListener("change", sync);
document.addEventListener("card", sync);
sync();
