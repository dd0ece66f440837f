// The game as this phone knows it: the server's card, and then everything in the outbox.

import { state } from "./card.js";
import { make } from "./page.js";
import { regions } from "./regions.js";
import { after, bidsItself, blindRefusal } from "./scorer.js";

/** @typedef {import("./outbox.js").Item} Item */

const BAGS_NEAR = 2;

/** A hand's points as the card writes them, with a true minus sign. @param {number} points */
const signed = (points) => (points > 0 ? "+" : "") + String(points).replace("-", "−");

/** The fields whose names pass a test. @param {object} fields @param {Function} test */
export const only = (fields, test) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => test(name)));

export const outlastsMisdeal = (/** @type {string} */ name) => /^(last|adjust|note)/.test(name);

/**
 * `sheet` is null from the first waiting hand that was refused, or whose place is taken.
 * @param {Item[]} items @param {import("./scorer.js").Rules} rules
 */
export function position(items, rules) {
  const { follows, dealer, values, sheet } = state;
  let at = { follows, dealer, values: { ...values }, sheet, bidsItself: state.bidsItself };
  /** @type {Record<string, string>} by waiting hand */
  const points = {};
  for (const item of items) {
    const { kind, fields } = item;
    const inTurn = item.follows === at.follows;
    if (kind === "dealer") at.dealer = Number(fields.dealer);
    if (kind === "bid" && inTurn) at.values[fields.tapped] = fields[fields.tapped];
    if (kind === "undo" && inTurn) at = { ...item.before, values: { ...item.before.values } };
    if (kind !== "hand") continue;
    const hand = items.find((it) => it.kind === "fix" && it.follows === item.key)?.fields ?? fields;
    const next = at.sheet && inTurn && !item.refusal ? after(rules, at.sheet, hand) : null;
    points[item.key] = next?.points.map(signed).join(" · ");
    at = {
      follows: item.key,
      dealer: (at.dealer + (fields.misdeal === "same" ? 0 : 1)) % 4,
      values: hand.misdeal ? only(at.values, outlastsMisdeal) : {},
      sheet: next,
      bidsItself: next ? bidsItself(rules, next) : at.bidsItself && Boolean(hand.misdeal),
    };
  }
  const notBlind = [0, 1].map((side) => at.sheet && blindRefusal(rules, at.sheet, side));
  return { ...at, notBlind, points };
}

/** The position in which a waiting hand was played. @param {Item[]} items @param {Item} hand */
export function positionBefore(items, rules, hand) {
  const earlier = items.filter(({ place }) => place < hand.place);
  return position(earlier, rules);
}

export const sideNames = () =>
  [...document.querySelectorAll("#scores .score h2")].map((name) => name.textContent);

/** Has a screen reader say the phone's own totals. */
export function sayTotals({ totals }) {
  const spoken = document.getElementById("spoken");
  const [first, second] = sideNames();
  const words = `Not saved: ${first} ${totals[0]}. ${second} ${totals[1]}.`;
  if (spoken.textContent !== words) spoken.textContent = words;
}

/** Shows the phone's own totals, or with null the server's. @param {object | null} sheet */
export function showTotals(sheet, rules) {
  const shown = document.querySelectorAll("#scores .score");
  if (!sheet && !shown[0].matches(".provisional")) return;
  for (const [side, saved] of regions.get("scores").querySelectorAll(".score").entries()) {
    const score = saved.cloneNode(true);
    if (sheet) rewrite(score, sheet, side, rules);
    if (!score.isEqualNode(shown[side])) shown[side].replaceWith(score);
  }
}

function rewrite(score, sheet, side, rules) {
  const [total, bags, limit] = [sheet.totals[side], sheet.bags[side], rules.bag_limit];
  const plural = (count) => (count === 1 ? "bag" : "bags");
  score.classList.add("provisional");
  score.querySelector("[data-testid]").textContent = total;
  score.querySelectorAll(".pips i").forEach((pip, n) => pip.classList.toggle("bag", n < bags));
  for (const line of score.querySelectorAll("p:not(.total, .pips)")) line.remove();
  score.append(make("p", "", `${bags} ${plural(bags)} · not saved`));
  const left = limit - bags;
  if (limit > BAGS_NEAR && left <= BAGS_NEAR) {
    score.append(make("p", "bad", `${left} more ${plural(left)}: −${rules.bag_penalty}`));
  }
  const lastSet = rules.set_limit - sheet.sets[side] === 1;
  if (lastSet || rules.set_streak_limit - sheet.streaks[side] === 1) {
    score.append(make("p", "bad", "1 set left"));
  }
}
