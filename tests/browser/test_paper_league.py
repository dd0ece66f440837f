from datetime import date

from playwright.sync_api import expect

from scoring.results import Result
from tests import kit
from tests.browsers import tap


def test_fourteen_teams_are_set_up_and_a_night_is_entered_from_paper(open_phone, live_server):
    league = kit.make_league(names=())
    page = open_phone(live_server.url + kit.at("season_new", league), kit.organiser_of(league))
    page.get_by_label("Who plays").fill("\n".join(f"Team {n}:" for n in range(1, 15)))
    page.get_by_label("First night").fill("2027-03-02")
    page.get_by_label("Nights", exact=True).fill("10")
    page.get_by_label("Tables", exact=True).fill("6")
    expect(page.get_by_text("60 matches in 10 nights, on 6 tables.")).to_be_visible()
    page.get_by_label("March 16 is off").check()
    expect(page.get_by_label("May 11 is off")).to_be_visible()
    tap(page, "Open the season")
    expect(page.get_by_text("14 teams, 60 matches, 10 nights")).to_be_visible()
    nights = {league.night_of(one.starts_at) for one in league.seasons.get().fixtures.all()}
    assert date(2027, 3, 16) not in nights

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Enter results").click()
    expect(page.get_by_role("heading", name="Tuesday, March 2")).to_be_visible()
    matches = list(league.seasons.get().fixtures.all()[:6])
    page.get_by_role("spinbutton").first.focus()
    # The fourth row lacks a score. The last Enter presses Save results.
    page.keyboard.type("510\n320\n-40\n505\nf\n\n480\n\nf\nf\n500\n499\n\n")
    expect(page.get_by_text("5 results saved.")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(f"Not saved: {matches[3].title}")
    expect(page.get_by_role("spinbutton").first).to_have_value("480")
    page.get_by_role("spinbutton").first.focus()
    page.keyboard.press("Tab")
    page.keyboard.type("530\n\n")
    expect(page.get_by_text("1 result saved.")).to_be_visible()
    assert [match.played.get().game.card.result for match in matches] == [
        Result.final_score(510, 320),
        Result.final_score(-40, 505),
        Result.forfeit(1),
        Result.final_score(480, 530),
        Result.forfeit(None),
        Result.final_score(500, 499),
    ]
