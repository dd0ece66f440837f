"""Team colors and monograms."""

import re

import pytest
from django.conf import settings

from seasons.queries.badges import COLORS, badges_of, monogram
from tests import kit
from tests.seasons.playoff_kit import Ladder
from tests.seasons.season_kit import scheduled, season_url, team

STYLES = settings.BASE_DIR / "static" / "css"


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("The Book Club", "BC"),
        ("Ann & Cal", "AC"),
        ("Cutters", "Cu"),
        ("O’Neil’s aces", "OA"),
        ("The", "Th"),
        ("Team 7", "T7"),
        ("Team 12", "12"),
        ("黑桃王牌", "黑桃"),
        ("🃏", "♠"),
    ],
)
def test_a_monogram_is_two_letters_of_the_name(name, letters):
    assert monogram(name) == letters


def test_a_renamed_team_keeps_its_color_and_a_new_one_gets_its_own(db):
    winter = scheduled()
    spring = kit.make_season(winter.league, "Spring")
    newcomer = kit.make_entrant(spring, "Jokers")
    renamed = kit.make_entrant(spring, "High Cards", team=team(winter, "Cuts").team)
    badges = badges_of(winter.league)
    assert badges[renamed.pk].color == badges[team(winter, "Cuts").pk].color
    assert badges[renamed.pk].monogram == "HC"
    assert len({badges[one.pk].color for one in (*winter.entrants.all(), newcomer)}) == 5


def test_a_team_has_one_badge_on_every_page(client, db):
    ladder = Ladder().seed("Aces", "Bags", "Cutters", "Deuces")
    color = badges_of(ladder.league)[ladder.teams["Cutters"].pk].color
    pages = [season_url(name, ladder.season) for name in ("season", "season_schedule")]
    for page in (*pages, season_url("season_playoffs", ladder.season)):
        found = re.findall(r'hue-(\d+)" data-letters="Cu"', client.get(page).text)
        assert set(found) == {str(color)}
    chart = client.get(season_url("season_stats", ladder.season)).text
    assert ">Cutters<" in chart.partition(f'"team hue-{color}"')[2].partition("</g>")[0]


def test_a_rating_chart_is_in_its_teams_color(client, db):
    ladder = Ladder()
    cutters = ladder.teams["Cutters"].pk
    page = client.get(kit.at("entrant_stats", ladder.league, cutters)).text
    assert f'<g class="hued hue-{badges_of(ladder.league)[cutters].color}">' in page


@pytest.mark.django_db(transaction=True)  # nothing is cached inside a transaction
def test_the_standings_keep_neither_an_old_monogram_nor_an_old_record(client):
    ladder = Ladder(2)
    address = ladder.league.get_absolute_url()
    assert 'data-letters="Ba"' in client.get(address).text
    ladder.season.entrants.filter(team_name="Bags").update(team_name="Jokers")
    kit.correct_score(ladder.games["Aces", "Bags"], 300, 500)
    page = client.get(address)
    assert 'data-letters="Ba"' not in page.text
    assert "Jokers 1–0" in kit.words(page)


def luminance(color):
    """As WCAG 2 defines it."""
    parts = [value / 255 for value in bytes.fromhex(color)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_every_color_has_enough_contrast_with_the_page(theme):
    def colors(file, names):
        rules = (STYLES / file).read_text("utf-8").split("prefers-color-scheme: dark")[theme]
        return re.findall(rf"--(?:{names}): #(\w{{6}})", rules)

    hues, grounds = colors("badges.css", "hue"), colors("app.css", "ground|card")
    assert (len(set(hues)), len(grounds)) == (COLORS, 2)
    for hue in hues:
        for ground in grounds:
            darker, lighter = sorted([luminance(hue), luminance(ground)])
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, hue
