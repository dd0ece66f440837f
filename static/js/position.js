// The game as this phone knows it: the server's card, and then everything in the outbox.

import { state } from "./card.js";
import { after, bidsItself, blindRefusal } from "./scorer.js";

/** @typedef {import("./outbox.js").Item} Item */

/**
 * `sheet` is null from the first waiting hand that was refused, or whose place is taken.
 * @param {Item[]} items @param {import("./scorer.js").Rules} rules
 */
export function position(items, rules) {
  const { follows, dealer, values, sheet } = state;
  let at = { follows, dealer, values: { ...values }, sheet, bidsItself: state.bidsItself };
  /** @type {Record<string, number[]>} by waiting hand */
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
    points[item.key] = next?.points;
    const { last, adjust0, adjust1, note } = at.values;
    at = {
      follows: item.key,
      dealer: (at.dealer + (fields.misdeal === "same" ? 0 : 1)) % 4,
      values: hand.misdeal ? { last, adjust0, adjust1, note } : {},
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
