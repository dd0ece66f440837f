// The scorekeeper's side of the card. Every tap goes to the outbox; nothing waits for the server.

import { remember, showSums, state } from "./card.js";
import { isBooks } from "./keys.js";
import { Panels } from "./panels.js";
import {
  only,
  outlastsMisdeal,
  position,
  positionBefore,
  sayTotals,
  showTotals,
  sideNames,
} from "./position.js";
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
 * @property {import("./outbox.js").Item} [editing] a waiting hand that is back on the keys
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

/** Queues the taps that set these fields of the hand in play. @param {object} values */
function queueTaps(values) {
  const { follows, values: now, notBlind } = position(outbox.items, rules);
  for (const name in values) {
    const value = String(values[name] ?? "");
    const ruledOut = /^(blind_nil|true)$/.test(value) && notBlind[name.at(-1) % 2];
    if (!ruledOut && value !== String(now[name] ?? "")) queueTap(follows, name, value);
  }
}

/** Queues a hand, and then any bids that its undo set aside. */
function queueHand(/** @type {string} */ follows, fields, /** @type {string} */ words) {
  outbox.add({ kind: "hand", url: form.action, follows, fields, words });
  const { values, later } = setAsideAfter(follows) || {};
  remember({ books: null, setAside: later && { ...later, after: outbox.hands.at(-1).key } });
  queueTaps({ ...values });
}

/**
 * Puts a waiting hand's bids back in play, and sets the next hand's aside until it is scored again.
 * @param {import("./outbox.js").Item} item
 */
function undo(item) {
  const before = positionBefore(outbox.items, rules, item);
  const next = position(outbox.items, rules).values;
  const { misdeal } = item.fields;
  outbox.undo(item, before);
  const cleared = Object.fromEntries(Object.keys(before.values).map((name) => [name, ""]));
  const played = only(item.fields, (name) => !isBooks(name) && name !== "settle");
  queueTaps(misdeal ? only(next, outlastsMisdeal) : { ...cleared, ...played });
  const values = only(next, (name) => next[name] && !(misdeal && outlastsMisdeal(name)));
  const later = setAsideAfter(item.key);
  remember({ books: null, setAside: { after: item.follows, values, later } });
  hand = {};
}

/** What an undo set aside until a hand is scored after this one. @param {string} key */
const setAsideAfter = (key) => history.state?.setAside?.after === key && history.state.setAside;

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
    showHeading(state.number, "");
    showTotals(null);
    return showWaiting(hand);
  }
  const at = position(outbox.items, rules);
  const overtaken = !hand.editing && hand.begun && at.follows !== hand.follows;
  const held = Boolean(hand.editing || overtaken);
  if (held) panels.refresh();
  else fillKeys(at);
  form.classList.toggle("open", held);

  const ahead = at.follows !== state.follows;
  const sheet = ahead && state.inPlay ? at.sheet : null;
  showTotals(sheet, rules);
  if (sheet && outbox.stalled) sayTotals(sheet);
  const won = sideNames()[sheet?.winner];
  if (!won) keepScoring = false;
  const winner = !keepScoring && !held && won;
  for (const part of [form, document.getElementById("tools")]) part.hidden = Boolean(winner);

  const number = numberOnKeys();
  if (winner) showHeading(number - 1, "Game over");
  else showHeading(number, ahead ? `${panels.dealer} deals` : "");
  showWaiting({ ...hand, overtaken, number, winner, points: at.points });
  const complete = panels.keys.allIn && hand.follows === state.follows;
  showSums(complete ? JSON.stringify([fields(), state.shown]) : "");
}

/** @param {ReturnType<typeof position>} at */
function fillKeys(at) {
  if (at.follows === hand.follows) {
    return panels.update({ ...at, values: { ...at.values, ...hand.unsaved } });
  }
  hand = { follows: at.follows };
  const draft = history.state?.follows === at.follows && history.state.books;
  panels.begin({ ...at, values: { ...at.values, ...draft } });
}

function numberOnKeys() {
  const { hands } = outbox;
  const edited = hands.findIndex(({ key }) => key === hand.editing?.key);
  if (edited >= 0) return numberOf(hands[0]) + edited;
  if (hand.editing) return numberOf(hand.editing);
  return hands.length ? numberOf(hands[0]) + hands.length : state.number;
}

/** @param {number} number @param {string} words for when this phone is ahead of the card */
function showHeading(number, words) {
  document.querySelector("[data-number]")?.replaceChildren(number);
  document.getElementById("ahead").textContent = words;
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
  const { follows, editing, unsaved = {} } = hand;
  const facts = fields();
  hand.begun = true;
  delete unsaved[name];
  if (!Object.keys(unsaved).length) hand.remark = "";
  if (name === "dealer") {
    outbox.add({ kind: "dealer", url: form.dataset.dealer, follows, fields: { dealer: value } });
  } else if (isBooks(name)) {
    if (!editing) remember({ follows, books: only(facts, isBooks) });
  } else if (!editing) {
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
  const { editing, follows } = hand;
  if (editing) outbox.correct(editing, facts, words);
  else queueHand(follows, facts, words);
  hand = {};
  outbox.send();
}

outbox.addEventListener("chosen", ({ detail: { action, item } }) => {
  if (action === "change") {
    hand = { follows: item.follows, editing: item };
    panels.begin({ ...positionBefore(outbox.items, rules, item), values: item.fields });
  } else if (action === "undo") undo(item);
  else if (action === "keep-scoring") keepScoring = true;
  else if (hand.editing || action === "catch-up") hand = {};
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
