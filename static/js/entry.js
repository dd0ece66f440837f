// The scorekeeper's side of the card. Every tap goes to the outbox; nothing waits for the server.

import { remember, state } from "./card.js";
import { isBooks } from "./keys.js";
import { Panels } from "./panels.js";
import { showSums } from "./sums.js";
import { numberOf, outbox, showWaiting } from "./waiting.js";

const panels = new Panels();
/** Null while this phone only watches. @type {HTMLFormElement | null} */
let form = null;

/**
 * @typedef {object} Hand the one on the keys
 * @property {string} [follows] the key of the hand before it
 * @property {boolean} [begun] something was tapped here, so nothing from elsewhere may wipe it
 * @property {import("./outbox.js").Item} [mending] it was refused, and is back on the keys
 * @property {Record<string, string>} [unsaved] taps that stay although the server has not got them
 * @property {string} [remark] why not
 * @type {Hand}
 */
let hand = {};

/** The hand in play as this phone knows it: the card, and then everything in the outbox. */
function position() {
  let at = { ...state, values: { ...state.values } };
  for (const { kind, key, fields, follows } of outbox.items) {
    if (kind === "dealer") at.dealer = Number(fields.dealer);
    if (kind === "bid" && follows === at.follows) at.values[fields.tapped] = fields[fields.tapped];
    if (kind !== "hand") continue;
    at = {
      follows: key,
      dealer: (at.dealer + (fields.misdeal === "same" ? 0 : 1)) % 4,
      values: fields.misdeal ? { last: at.values.last } : {},
      bidsItself: at.bidsItself && Boolean(fields.misdeal),
      notBlind: [null, null], // judged on arrival
    };
  }
  return at;
}

/** New rules, new seats or a new scorekeeper bring another form, or take it away. */
function findKeys() {
  const found = document.querySelector("form#entry");
  if (found === form) return;
  form = found;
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
    return showWaiting(hand);
  }
  const at = position();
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
  const number = hand.mending ? first : first + hands.length;
  document.querySelector("[data-number]")?.replaceChildren(number);
  const ahead = at.follows !== state.follows;
  document.querySelector("#ahead").textContent = ahead ? `${panels.nameAt(at.dealer)} deals` : "";
  form.classList.toggle("open", held);
  showWaiting({ ...hand, overtaken });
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
    const tap = { tapped: name, [name]: facts[name] ?? "" };
    outbox.add({ kind: "bid", url: form.dataset.bid, follows, fields: tap });
  }
  outbox.send();
}

/** @param {SubmitEvent} event */
function scoreHand(event) {
  event.preventDefault();
  const { keys } = panels;
  const misdeal = event.submitter?.name === "misdeal" && event.submitter.value;
  if (!misdeal && !(keys.allIn && panels.showing === "books")) return;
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
  if (mending) outbox.put({ ...mending, fields: facts, words, refusal: undefined });
  else outbox.add({ kind: "hand", url: form.action, follows, fields: facts, words });
  hand = {};
  remember({ books: null });
  outbox.send();
}

outbox.addEventListener("chosen", ({ detail: { action, item } }) => {
  if (action === "change") {
    hand = { follows: item.follows, mending: item };
    panels.begin({ ...state, values: item.fields });
  } else if (hand.mending || action === "catch-up") hand = {};
});
outbox.addEventListener("moved", ({ detail }) => {
  if (hand.follows === detail.from) hand.follows = detail.to;
});
outbox.addEventListener("reply", ({ detail: { item, reply } }) => {
  if (!reply.error || item.kind === "hand" || item.follows !== hand.follows) return;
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
