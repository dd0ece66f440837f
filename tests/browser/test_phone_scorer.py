"""The phone's scorer, run in a browser, against the Python scorer."""

import json
import random
import re
from pathlib import Path

from scoring.engine import SIDES, STANDARD, Hand, Rules, blind_refusal, replay
from scoring.forms.hand import field_values
from tests.scoring.random_games import random_game

ROOT = Path(__file__).parents[2]
SCRIPT = (ROOT / "static/js/scorer.js").read_text()
# These only decide which bids are allowed, or change no score.
NOT_SCORED = {"preset", "bidding", "board", "blind_bid_min", "time_limit", "deck"}
NAMED_BY_THE_BID = {"nil", "blind_nil"}
PLAY = """async ([script, games]) => {
  const scorer = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  return JSON.stringify(JSON.parse(games).map(([rules, hands]) => {
    const none = [0, 0];
    let sheet = { totals: none, bags: none, sets: none, streaks: none, reneges: none,
                  played: 0, timeCalled: false, winner: null };
    return hands.map((hand) => {
      sheet = scorer.after(rules, sheet, hand);
      const blind = [0, 1].map((side) => scorer.blindRefusal(rules, sheet, side));
      return [sheet.points, sheet.totals, sheet.bags, sheet.winner, blind];
    });
  }));
}"""


def test_the_script_knows_every_option():
    known = set(re.findall(r"rules\.(\w+)|\{ (\w+): deficit", SCRIPT))
    read = {name for names in known for name in names}
    assert set(STANDARD.to_dict()) - read == NOT_SCORED | NAMED_BY_THE_BID


def test_it_agrees_with_the_python_scorer(chromium):
    lines = (ROOT / "tests/scoring/cases/house-rules.jsonl").read_text().splitlines()
    cases = [case for case in map(json.loads, lines) if "totals" in case["expect"]]
    files = cases + [random_game(random.Random(seed)) for seed in range(2000)]
    games = [(Rules.from_dict(f["rules"]), list(map(Hand.from_dict, f["hands"]))) for f in files]
    sent = [
        (rules.to_dict(), [{k: str(v) for k, v in field_values(h).items()} for h in hands])
        for rules, hands in games
    ]
    page = chromium.new_page()
    results = json.loads(page.evaluate(PLAY, [SCRIPT, json.dumps(sent)]))
    page.close()
    for file, (rules, hands), rows in zip(files, games, results, strict=True):
        sheet = replay(rules, [])
        for hand, row in zip(hands, rows, strict=True):
            sheet = sheet.after(hand)
            blind = [blind_refusal(rules, sheet.totals, side) for side in SIDES]
            scores = map(list, (sheet.rows[-1].points, sheet.totals, sheet.bags))
            assert row == [*scores, sheet.winner, blind], file
