// Says whether all is saved, and lists the hands that are not.

import { settle } from "./card.js";

const list = document.getElementById("waiting");
const saved = document.getElementById("saved");
const SLOW = 1500;
let drawn = "";
let timer = 0;

/** @param {string} tag @param {object} properties @param {...(Node | string)} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} action @param {string} label */
function button(action, label) {
  const element = make("button", { className: "btn", type: "button" }, label);
  element.dataset.do = action;
  return element;
}

/** @param {import("./outbox.js").Item} item @param {number} number */
function refused({ refusal, words }, number) {
  const box = make("div", { className: "notice error stack tight", role: "alert" });
  box.append(make("p", {}, make("b", {}, `Hand ${number} is not saved. `), refusal.error));
  if (refusal.choice) box.insertAdjacentHTML("beforeend", refusal.choice);
  else {
    const buttons = [["change", "Change it"], ["retry", "Try again"], ["discard", "Discard it"]];
    const row = make("div", { className: "cluster" }, ...buttons.map((b) => button(...b)));
    box.append(make("p", {}, words), row);
  }
  return box;
}

/** @param {import("./outbox.js").Item[]} hands @param {number} number of the first */
function queued(hands, number) {
  const count = hands.length === 1 ? "1 hand is" : `${hands.length} hands are`;
  const lines = hands.map(({ words }, n) => make("p", {}, `Hand ${number + n}: ${words}`));
  const head = make("b", {}, `${count} waiting on this phone. `);
  const warning = navigator.serviceWorker?.controller
    ? ""
    : " Don’t reload: this page can’t reopen until the server answers.";
  const text = make("p", {}, head, `The totals do not include them yet.${warning}`);
  return make("div", { className: "notice warning queued" }, text, ...lines);
}

/**
 * @param {import("./outbox.js").Outbox} outbox
 * @param {{number: number, remark: string, overtaken: boolean}} table
 */
export function showWaiting(outbox, table) {
  const { items } = outbox;
  const { number, remark, overtaken } = table;
  const stuck = items[0]?.refusal;
  const late = items.length > 0 && (outbox.stalled || Date.now() - items[0].at > SLOW);
  clearTimeout(timer);
  if (items.length && !late) timer = setTimeout(() => showWaiting(outbox, table), SLOW);

  const away = document.documentElement.dataset.live === "off";
  const resting = away ? "Out of touch" : "✓ Saved";
  const words = stuck || late ? "Not saved" : items.length ? "Saving…" : resting;
  if (saved.textContent !== words) saved.textContent = words;
  saved.classList.toggle("bad", Boolean(stuck || late || away));

  const hands = stuck || late ? outbox.hands : [];
  const now = JSON.stringify([hands, remark, overtaken]);
  if (now === drawn) return;
  drawn = now;
  const parts = [];
  if (stuck) parts.push(refused(hands.shift(), stuck.hand ? number - 1 : number));
  if (hands.length) parts.push(queued(hands, number + (stuck && !stuck.hand ? 1 : 0)));
  if (remark) parts.push(make("p", { className: "notice error", role: "alert" }, remark));
  if (overtaken) {
    const text = make("span", {}, "The card has moved on since you began this hand.");
    parts.push(make("p", { className: "notice warning spread" }, text, button("catch-up", "Go to the hand in play")));
  }
  list.replaceChildren(...parts);
  if (stuck) settle(document.querySelector(".stage"));
}
