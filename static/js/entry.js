// The scorekeeper's side of the card. Every tap goes to the outbox; nothing waits for the server.

import { show, state } from "./card.js";
import { Outbox } from "./outbox.js";
import { Panels } from "./panels.js";
import { showWaiting } from "./waiting.js";

/** @type {HTMLFormElement} */
const form = document.querySelector("#entry");
const sums = document.querySelector("#sums");
const outbox = new Outbox(form.dataset.game);
const panels = new Panels(form);

/** The key of the hand that the one on the keys follows. @type {string | null} */
let follows = null;
/** Something was tapped for this hand here, so nothing from elsewhere may wipe it. */
let begun = false;
/** A refused hand that is back on the keys. @type {import("./outbox.js").Item | null} */
let mending = null;
let remark = "";

/** The hand in play as this phone knows it: the card, and then everything in the outbox. */
function position() {
  let at = { ...state, values: { ...state.values } };
  for (const { kind, key, fields, follows } of outbox.items) {
    if (kind === "dealer") at.dealer = Number(fields.dealer);
    if (kind === "bid" && follows === at.follows) at.values[fields.tapped] = fields[fields.tapped];
    // A hand whose reply was lost is on the card already.
    if (kind !== "hand" || document.getElementById(`hand-${key}`)) continue;
    at = {
      follows: key,
      number: at.number + 1,
      dealer: (at.dealer + (fields.misdeal === "same" ? 0 : 1)) % 4,
      values: fields.misdeal ? { last: at.values.last } : {},
      bidsItself: at.bidsItself && Boolean(fields.misdeal),
      notBlind: [null, null], // judged on arrival
    };
  }
  return at;
}

function sync() {
  const at = position();
  const overtaken = !mending && begun && at.follows !== follows;
  if (!mending && !overtaken) {
    if (at.follows === follows) panels.update(at);
    else {
      follows = at.follows;
      panels.begin(at);
    }
    const number = document.querySelector("[data-number]");
    if (number) number.textContent = at.number;
  }
  form.classList.toggle("open", overtaken || Boolean(mending));
  showWaiting(outbox, { number: state.number, remark, overtaken });
}

function send() {
  sync();
  outbox.send();
}

function fields() {
  const { csrfmiddlewaretoken, request_key, follows, dealer, ...facts } = Object.fromEntries(
    new FormData(form),
  );
  return facts;
}

let asked = "";
/** The arithmetic is a courtesy: it never holds up the hand. */
async function showSums() {
  const ready = panels.keys.bidsAreIn && panels.keys.booksAreIn && follows === state.follows;
  const url = ready ? `${sums.dataset.url}?${new URLSearchParams({ ...fields(), v: state.controls })}` : "";
  if (url === asked) return;
  asked = url;
  sums.replaceChildren();
  const response = url && (await fetch(url).catch(() => null));
  const html = response?.ok && !response.redirected ? await response.text() : "";
  if (url !== asked) return;
  sums.innerHTML = html;
  if (!html) asked = "";
}

form.addEventListener("change", ({ target: { name } }) => {
  remark = "";
  begun = true;
  if (name === "dealer") {
    outbox.add({ kind: "dealer", url: form.dataset.dealer, follows, fields: { dealer: panels.keys.get(name) } });
  } else if (!mending && !/^(split|books)/.test(name)) {
    outbox.add({ kind: "bid", url: form.dataset.bid, follows, fields: { tapped: name, [name]: fields()[name] ?? "" } });
  }
  send();
  showSums();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const misdeal = event.submitter?.name === "misdeal" && event.submitter.value;
  const { keys } = panels;
  if (!misdeal && !(keys.bidsAreIn && keys.booksAreIn && panels.showing === "books")) return;
  const facts = misdeal ? { misdeal } : fields();
  if ((Number(facts.adjust0) || Number(facts.adjust1)) && !facts.note.trim()) {
    remark = "An adjustment needs a reason. Say what it is for.";
    panels.show("extras");
    return sync();
  }
  const books = `books ${facts.split}–${13 - facts.split}`;
  const words = misdeal ? "misdeal" : keys.bidsItself ? books : `bids ${panels.bidWords}, ${books}`;
  if (mending) outbox.put({ ...mending, fields: facts, words, refusal: undefined });
  else outbox.add({ kind: "hand", url: form.action, follows, fields: facts, words });
  [follows, begun, mending, remark] = [null, false, null, ""];
  send();
  showSums();
});

document.querySelector("#waiting").addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  const [item] = outbox.items;
  if (!button || !(item?.refusal || button.dataset.do === "catch-up")) return;
  event.preventDefault();
  const again = (more) => outbox.put({ ...item, fields: { ...item.fields, ...more }, refusal: undefined });
  const actions = {
    "catch-up": () => (begun = false),
    retry: () => again(),
    settle: () => again({ settle: button.value }),
    discard: () => outbox.remove(item, item.refusal.hand ?? item.follows),
    change() {
      [mending, follows] = [item, item.follows];
      panels.begin({ ...state, values: item.fields });
    },
  };
  if (mending) [mending, follows, begun] = [null, null, false];
  actions[button.dataset.do]();
  send();
});

outbox.addEventListener("moved", ({ detail }) => {
  if (follows === detail.from) follows = detail.to;
});
outbox.addEventListener("reply", ({ detail: { item, reply } }) => {
  // A tap for a hand that has since been scored needs no word.
  if (reply.card) show(reply.card, reply.version);
  if (reply.error && item.kind !== "hand" && item.follows === state.follows) remark = reply.error;
  sync();
});
outbox.addEventListener("rest", sync);
document.addEventListener("card", ({ detail }) => {
  if (detail.newKeys) return location.reload();
  sync();
  showSums();
});
form.addEventListener("panel", showSums);
new MutationObserver(sync).observe(document.documentElement, { attributeFilter: ["data-live"] });
for (const type of ["online", "storage", "pageshow"]) addEventListener(type, send);
document.body.addEventListener("live", () => outbox.send());
send();
