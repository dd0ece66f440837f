"""Whatever was public in the first release is still there. More may be added."""

import pytest

from tests.release import public
from tests.release.kit import recorded
from transfer.league_file.parts import FORMAT, PARTS

THEN = recorded("public")


def accepts_old_calls(then, now):
    """The old parameters keep their names, places and defaults, and new ones are optional."""

    def positional(words):
        end = next((n for n, word in enumerate(words) if word.startswith("*")), len(words))
        return [word.rstrip("=") for word in words[:end]]

    then, now = then.split(), now.split()
    return (
        positional(now)[: len(positional(then))] == positional(then)
        and all(word in now or f"{word}=" in now for word in then if word != "*")
        and all(word in then or word.endswith("=") or word.startswith("*") for word in now)
    )


@pytest.mark.parametrize(
    ("now", "accepted"),
    [
        ("a b= c= * by= why=", True),
        ("b= a * by", False),
        ("a b * by", False),
        ("a b= * who", False),
        ("a b= * by why", False),
    ],
)
def test_parameters_may_only_be_added_with_defaults(now, accepted):
    assert accepts_old_calls("a b= * by", now) == accepted


def test_python_names_and_their_parameters():
    broken = []
    for name, then in THEN["python"].items():
        try:
            now = public.parameters(public.find(name))
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
        else:
            if then is not None and (now is None or not accepts_old_calls(then, now)):
                broken.append(f"{name} took ({then}), and now takes ({now})")
    assert not broken, "\n".join(broken)


def test_routes_commands_and_environment_variables():
    assert set(THEN["routes"]) - set(public.routes()) == set()
    assert set(THEN["commands"]) - set(public.commands()) == set()
    assert set(THEN["environment"]) - set(public.environment_variables()) == set()


def test_the_league_file_only_grows_and_then_has_a_new_format_number():
    then = {name: set(keys.split()) for name, keys in THEN["league_file"].items()}
    now = {part.name: set(part.keys.split()) for part in PARTS}
    assert [part.name for part in PARTS if part.since == 1] == list(then)
    assert all(then[name] <= now[name] for name in then)
    assert now == then or FORMAT > 1
