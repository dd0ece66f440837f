"""Whatever people read is in American English. Public names keep theirs: see architecture.md."""

import ast
import re
from datetime import time
from html import unescape
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class

from scoring import changes
from scoring.actions.games import revise
from scoring.results import Result
from seasons.forms.inputs import ClockField
from tests.browser.tour import Tour

APPS = ["common", "players", "scoring", "seasons", "tournaments", "stats", "transfer"]
APPS += ["spadesleague"]
MONTH = "(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"

# Each pattern, with a sample that it must find.
OLD_WORDS = {
    r"(?i)(organ|anonym|penal|recogn|summar|apolog)is(e|ing|ation)": "Co-organiser",
    r"(?i)\b(col|hon|fav|behavi|neighb)our|\b(centre|grey|licence|tyre)": "Colours",
    r"(?i)\b(cancell|labell|travell|totall)(ed|ing)": "cancelled",
    r"(?i)\b(fixtures?|friendl(y|ies))\b": "a friendly",
    r"\w v \w": "Aces v Bags",
    r"(?i)\ba draw\b|\band drawn|\bdrew with|W–L–D|all square": "a draw",
    r"(?<!Verbosity )\b[Ll]evel\b": "finished level",
    r"\bDrawn\b|\bDraw\b(?! (tables|the|again|for)\b)": "Draw 300",
    r"(?i)\b((un)?tick(s|ed)?|mend(s|ed)?|figures)\b": "Tick who came",
    r"(?i)\b(whilst|amongst|per cent|fortnight|afterwards|afresh|turns? up)\b": "turns up",
    r"(?i)(semi|quarter)-final|carry on in|people are waiting": "Semi-final",
    r"(?i)\b(games|rounds|minutes) a (match|night|round)\b": "Games a match",
    r"\bBook Club (still |no longer )?(win|lose|take|were)\b": "Book Club win",
    r"\b\d\d? [ap]m\b": "4 am",
    rf"\b(on|from|day,?) \d\d? {MONTH}\b": "on 6 December",
}


def old_words(texts):
    """Each old word in its context, by the name of the text that has it."""
    found = {}
    for name, text in texts:
        text = " ".join(re.sub(r"\S*://\S+", "", text).split())  # addresses are public names
        for pattern in OLD_WORDS:
            for match in re.finditer(pattern, text):
                found.setdefault(name, []).append(
                    text[max(match.start() - 20, 0) : match.end() + 20]
                )
    return found


def read_aloud(html):
    """A page's text, with what a screen reader or a link's preview adds."""
    html = re.sub(r"(?s)<script.*?</script>", "", html)
    spoken = re.findall(r'\s(?:aria-label|title|alt|placeholder|content|data-spoken)="(.*?)"', html)
    return unescape(" | ".join([re.sub(r"<[^>]*>", " ", html), *spoken]))


def files(*patterns):
    paths = [path for pattern in patterns for path in settings.BASE_DIR.glob(pattern)]
    assert paths
    return [(str(path.relative_to(settings.BASE_DIR)), path.read_text("utf-8")) for path in paths]


def phrases_in(source):
    """The strings of several words, less docstrings, patterns, identifiers and lists of keys."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return [v for v in values if isinstance(v, str) and " " in v and not re.search("[|_]|//", v)]


@pytest.mark.parametrize(("pattern", "sample"), OLD_WORDS.items(), ids=OLD_WORDS.values())
def test_each_old_word_is_noticed(pattern, sample):
    assert re.search(pattern, read_aloud(f'<a href="/" title="{sample}">Go</a>'))


def test_the_demos_pages_and_commands(db):
    tour = Tour()
    stops, season = tour.stops(), tour.demo.season
    tied = season.games.filter(game__ended_by="target", game__disputed=False).latest("pk")
    tie = changes.declare(Result.final_score(300, 300), replaces=0)
    revise(tied.game, tie, by=tour.organiser.actor)
    stops += [tour.stop(name, "tied", key=tied.game.key) for name in ("game", "game_pad")]
    stops.append(tour.stop("entrant", "tied", entrant_id=tied.home_id))

    texts = []
    for stop in stops:
        answer = stop.client.get(stop.path)
        assert answer.status_code in (200, 204), stop.name
        if answer.get("Content-Type", "").startswith("text/html"):
            texts.append((stop.name, read_aloud(answer.text)))
    for command in (
        ["standings", "--league", tour.league.key, "--season", season.name],
        ["bracket", "8", "--double"],
    ):
        call_command(*command, stdout=(printed := StringIO()))
        texts.append((command[0], printed.getvalue()))

    assert old_words(texts) == {}
    said = dict(texts)
    winner = tour.disputed.side_names[tour.disputed.card.result.winner]
    assert f"{winner} wins" in said["game (as a player)"]
    assert "A tie" in said["game (tied)"]
    assert "W–L–T" in said["season"]
    assert said["standings"].split()[2:5] == ["W", "L", "T"]


def test_each_commands_help():
    texts = [
        (name, load_command_class(app, name).create_parser("run", name).format_help())
        for name, app in get_commands().items()
        if app in APPS
    ]
    assert len(texts) > 10
    assert old_words(texts) == {}


def test_messages_that_the_demo_never_shows():
    modules = files(*(f"{app}/**/*.py" for app in APPS))
    texts = [
        (name, " | ".join(phrases_in(source)))
        for name, source in modules
        if "migrations" not in name and not name.endswith("parts.py")  # the league file's keys
    ]
    for name, source in files("templates/**/*.html"):
        texts.append((name, read_aloud(re.sub(r"(?s)\{[%{#].*?[%}#]\}", "…", source))))
    for name, source in files("static/js/*.js"):
        code = re.sub(r"(?s)/\*.*?\*/|// [^\n]*|\$\{.*?\}", "", source)
        strings = re.findall(r'"[^"\n]*"|`[^`]*`', code)
        texts.append((name, " | ".join(one for one in strings if " " in one)))
    assert old_words(texts) == {}


def test_the_manual():
    without_code = [
        (name, re.sub(r"(?s)```.*?```|`.*?`|\]\(.*?\)", "…", page))
        for name, page in files("README.md", "docs/*.md")
    ]
    assert old_words(without_code) == {}


def test_a_time_can_be_typed_as_its_message_suggests():
    field = ClockField()
    assert "7:30 PM" in field.error_messages["invalid"]
    assert field.clean("7:30 PM") == field.clean("19:30") == time(19, 30)
