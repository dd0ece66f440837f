// Provisional scores for hands that the server does not have yet. The Python scorer is the
// authority, and tests/browser/test_phone_scorer.py holds the two equal. Hands are not checked here.

const SIDES = [0, 1];
const SEATS = [0, 1, 2, 3];
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

/**
 * @typedef {object} Sheet how a game stands; each array is by side
 * @property {number[]} totals
 * @property {number[]} bags
 * @property {number[]} sets
 * @property {number[]} streaks sets in a row
 * @property {number[]} reneges
 * @property {number} played
 * @property {boolean} timeCalled
 * @property {number | null} winner
 * @property {number[]} [points] of the latest hand
 *
 * @typedef {Record<string, any>} Rules by option name
 * @typedef {Record<string, string>} Fields a hand, as its form sends it
 */

/** @param {Rules} rules @param {Sheet} sheet */
export const bidsItself = (rules, sheet) => rules.first_hand_bids_itself && !sheet.played;

/** Why a side may not bid blind, or null. @param {Rules} rules @param {Sheet} sheet */
export function blindRefusal({ blind_deficit: deficit }, { totals }, /** @type {number} */ side) {
  const behind = totals[1 - side] - totals[side];
  if (!deficit || behind >= deficit) return null;
  const stands = behind > 0 ? `is only ${behind} behind` : "is not behind";
  return `A side must be ${deficit} behind to bid blind, and this side ${stands}.`;
}

/** The sheet with one more hand. @param {Rules} rules @param {Sheet} sheet @param {Fields} hand */
export function after(rules, sheet, hand) {
  if (sheet.winner !== null || hand.misdeal) return { ...sheet, points: [0, 0] };
  const unbid = bidsItself(rules, sheet);
  const sides = SIDES.map((side) => readSide(rules, hand, side, unbid));
  const scores = counts(rules, sides, unbid).map((count, s) =>
    unbid ? { points: 10 * count, bags: 0 } : scoreSide(rules, sides[s], count, sheet.bags[s]),
  );
  const points = SIDES.map((s) => scores[s].points + sides[s].adjust);
  const next = {
    points,
    totals: SIDES.map((s) => sheet.totals[s] + points[s]),
    bags: SIDES.map((s) => scores[s].bags),
    sets: SIDES.map((s) => sheet.sets[s] + (scores[s].wasSet ? 1 : 0)),
    streaks: SIDES.map((s) => (scores[s].wasSet ? sheet.streaks[s] + 1 : 0)),
    reneges: SIDES.map((s) => sheet.reneges[s] + sides[s].reneges),
    played: sheet.played + 1,
    timeCalled: sheet.timeCalled || Boolean(hand.last),
  };
  return { ...next, winner: winner(rules, next, sides) };
}

function readSide(rules, hand, side, unbid) {
  const number = (name) => Number(hand[name]) || 0;
  const books = side ? 13 - number("split") : number("split");
  const seats = unbid ? [] : SEATS.filter((seat) => seat % 2 === side);
  // Where only one partner's books are given, the other took the rest.
  const took = (n) => (hand[`books${n}`] ? number(`books${n}`) : books - number(`books${n ^ 2}`));
  const nils = seats
    .filter((seat) => /nil$/.test(hand[`bid${seat}`]))
    .map((seat) => ({ worth: rules[hand[`bid${seat}`]], took: took(seat) }));
  const bothNil = nils.length === 2;
  return {
    books,
    nils,
    nilBooks: sum(nils.map((nil) => nil.took)),
    nilRule: bothNil && rules.double_nil !== "separate" ? "ignored" : rules.nil_books,
    contract: bothNil ? 0 : number(`team${side}`) || sum(seats.map((n) => number(`bid${n}`))),
    blind: Boolean(hand[`blind${side}`]),
    reneges: number(`renege${side}`),
    adjust: number(`adjust${side}`),
  };
}

/** The books that go toward each contract, after nils and reneges. */
function counts(rules, sides, unbid) {
  const held = sides.map((it) => it.books - (it.nilRule === "help_partner" ? 0 : it.nilBooks));
  if (rules.renege === "set" && !unbid && sides.some((side) => side.reneges)) {
    return sides.map((side) => (side.reneges ? 0 : side.contract));
  }
  if (!["lose_books", "give_books"].includes(rules.renege)) return held;
  const drops = SIDES.map((s) => Math.min(held[s], sides[s].reneges * rules.renege_books));
  return SIDES.map((s) => held[s] - drops[s] + (rules.renege === "give_books" ? drops[1 - s] : 0));
}

function scoreSide(rules, { contract, blind, nils, nilBooks, nilRule }, count, bagsBefore) {
  const flat = rules.ten_bid_made && contract >= 10;
  const wasSet = count < contract;
  const overs = (wasSet || flat ? 0 : count - contract) + (nilRule === "bags_only" ? nilBooks : 0);
  const bothFail = nils.length === 2 && rules.double_nil === "joint" && nilBooks;
  let points = sum(nils.map(({ worth, took }) => (took || bothFail ? -worth : worth)));
  const booksLost = { bid: contract, short: contract - count, none: 0 }[rules.set_penalty];
  if (wasSet) points -= flat ? rules.ten_bid_set : 10 * booksLost;
  else points += flat ? rules.ten_bid_made : contract * (blind ? 20 : 10);
  let bags = bagsBefore + overs;
  const penalties = rules.bag_limit && Math.floor(bags / rules.bag_limit);
  if (penalties) bags = rules.bag_carry ? bags % rules.bag_limit : 0;
  points += overs * rules.over_points - penalties * rules.bag_penalty;
  return { points, bags, wasSet };
}

/** The first ending that applies decides. Where it favors both sides, the higher total wins. */
function winner(rules, { totals, sets, streaks, reneges, played, timeCalled }, sides) {
  const reached = (limit, count) => limit > 0 && count >= limit;
  const forfeits = (s) => rules.renege === "game" && sides[s].reneges;
  const endings = [
    (s) => forfeits(1 - s) || reached(rules.renege_limit, reneges[1 - s]),
    (s) => rules.boston_wins && sides[s].books === 13,
    (s) => reached(rules.set_limit, sets[1 - s]) || reached(rules.set_streak_limit, streaks[1 - s]),
    (s) => rules.floor !== null && totals[1 - s] <= rules.floor,
    (s) => totals[s] >= rules.target,
    () => timeCalled || reached(rules.hand_limit, played),
  ];
  const favored = endings.map((wins) => SIDES.filter(wins)).find((found) => found.length) ?? [];
  if (favored.length < 2) return favored[0] ?? null;
  return totals[0] === totals[1] ? null : Number(totals[1] > totals[0]);
}
