import re
from itertools import combinations

import pytest
from django.conf import settings
from django.template import Context, Template
from django.template.loader import get_template
from django.utils.module_loading import import_string

from common.slots import ask_slot

APPS = [app for app in settings.INSTALLED_APPS if (settings.BASE_DIR / app).is_dir()]  # top first


def files_of(app):
    root = settings.BASE_DIR
    return [*(root / app).rglob("*.py"), *(root / "templates" / app).rglob("*.html")]


def test_a_slot_renders_each_of_its_templates(settings):
    settings.SLOTS = {"twice": ["spade.html", "spade.html"], "empty": []}
    page = Template('{% slot "twice" %}{% slot "empty" %}').render(Context())
    assert page == get_template("spade.html").render() * 2


def test_the_first_function_with_an_answer_gives_it(settings):
    settings.SLOTS = {"sum": ["operator.sub", "operator.add"], "empty": []}
    assert [ask_slot("sum", 5, 3), ask_slot("sum", 3, 3), ask_slot("empty")] == [2, 6, None]


def test_a_misspelled_slot_is_an_error():
    with pytest.raises(KeyError):
        Template('{% slot "gmae_head" %}').render(Context())


def test_every_slot_is_used_and_filled_with_things_that_exist():
    source = "".join(file.read_text("utf-8") for app in APPS for file in files_of(app))
    assert set(re.findall(r'(?:{% slot |ask_slot\()"(\w+)"', source)) == set(settings.SLOTS)
    for fillers in settings.SLOTS.values():
        for filler in fillers:
            assert (get_template if filler.endswith(".html") else import_string)(filler)


@pytest.mark.parametrize(("higher", "lower"), list(combinations(APPS, 2)))
def test_a_lower_app_reaches_a_higher_one_only_through_slots(higher, lower):
    libraries = [file.stem for file in (settings.BASE_DIR / higher).glob("templatetags/[!_]*.py")]
    ways = [rf'"{higher}/\w+\.html', *(rf"{{% load [\w ]*\b{name}\b" for name in libraries)]
    if higher == "seasons":
        ways.append(r"\bin_season\b")
    reaching = re.compile("|".join(ways))
    assert [file.name for file in files_of(lower) if reaching.search(file.read_text("utf-8"))] == []
