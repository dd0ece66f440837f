// Shows the phone's own totals while hands are waiting, and the server's again afterward.

import { make, points } from "./elements.js";
import { regions } from "./regions.js";

const BAGS_NEAR = 2;

/** @param {import("./scorer.js").Sheet | null} sheet null for the server's @param {object} [rules] */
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
  score.querySelector("[data-testid]").textContent = points(total);
  score.querySelectorAll(".pips i").forEach((pip, n) => pip.classList.toggle("bag", n < bags));
  for (const line of score.querySelectorAll("p:not(.total, .pips)")) line.remove();
  const held = limit ? `${bags} of ${limit} bags` : `${bags} ${plural(bags)}`;
  score.append(make("p", "", `${held} · not saved`));
  const left = limit - bags;
  if (limit > BAGS_NEAR && left <= BAGS_NEAR) {
    score.append(make("p", "bad", `${left} more ${plural(left)}: −${rules.bag_penalty}`));
  }
  const lastSet = rules.set_limit - sheet.sets[side] === 1;
  if (lastSet || rules.set_streak_limit - sheet.streaks[side] === 1) {
    score.append(make("p", "bad", "1 set left"));
  }
}
