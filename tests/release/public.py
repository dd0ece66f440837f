"""Lists what docs/architecture.md calls public. It runs against the first release and this one."""

import ast
import inspect
import pkgutil
import re
from importlib import import_module

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.urls import URLResolver, get_resolver

APPS = ("spadesleague", "players", "scoring", "seasons", "stats", "transfer")
PUBLIC_MODULE = re.compile(
    r"\w+\.(models|actions|engine)(\.\w+)*|seasons\.queries\.standings"
    r"|scoring\.(changes|card|fold|results)"
)
OTHER_NAMES = ("players.access:Actor", "players.keys:new_key")


def python_names():
    """Maps "module:name" and "module:Class.member" to parameters, or to None if it takes none."""
    names = list(OTHER_NAMES)
    for app in APPS:
        for found in pkgutil.walk_packages(import_module(app).__path__, f"{app}."):
            if PUBLIC_MODULE.fullmatch(found.name):
                module = import_module(found.name)
                defined = {*_defined_in(module), *getattr(module, "__all__", ())}
                names += [f"{found.name}:{name}" for name in defined]
    for name in list(names):
        if inspect.isclass(thing := find(name)) and name.startswith(f"{thing.__module__}:"):
            names += [f"{name}.{member}" for member in _members(thing)]
    return {name: parameters(find(name)) for name in sorted(names)}


def find(name):
    """Raises ImportError or AttributeError if the name is gone."""
    module, _, path = name.partition(":")
    thing = import_module(module)
    for step in path.split("."):
        declared = getattr(thing, "__dataclass_fields__", {})
        thing = declared[step] if step in declared else getattr(thing, step)
    return thing


def parameters(thing):
    """Such as "game change * by reason=": a "=" marks a default."""
    is_value = hasattr(thing, "__dataclass_fields__") or hasattr(thing, "_fields")
    is_function = inspect.isfunction(getattr(thing, "__wrapped__", thing)) or inspect.ismethod(
        thing
    )
    if not (is_value if inspect.isclass(thing) else is_function):
        return None
    words = []
    for one in inspect.signature(thing).parameters.values():
        if one.kind == one.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        words.append(stars + one.name + ("" if one.default is one.empty else "="))
    return " ".join(words)


def routes(resolver=None, prefix=""):
    """Each named route as "name address", with the names of its parameters blanked."""
    for entry in (resolver or get_resolver()).url_patterns:
        address = prefix + re.sub("<[^>]*>", "<>", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from routes(entry, address)
        elif entry.name:
            yield f"{entry.name} /{address}"


def commands():
    """Each command, and each of its flags as "command --flag"."""
    for name, app in get_commands().items():
        if app in APPS:
            usage = load_command_class(app, name).create_parser("run", name).format_usage()
            yield from (name, *(f"{name} {flag}" for flag in re.findall(r"--[\w-]+", usage)))


def environment_variables():
    for path in (settings.BASE_DIR / "spadesleague").rglob("*.py"):
        yield from re.findall(r'"(SPADES_\w+|DATABASE_URL)"', path.read_text("utf-8"))


def _defined_in(source):
    """The public names that a module's or a class's own code defines."""
    body = (
        ast.parse(inspect.cleandoc("\n" + inspect.getsource(source))).body
        if _has_code(source)
        else []
    )
    for node in body[0].body if inspect.isclass(source) and body else body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for target in targets:
            for one in getattr(target, "elts", [target]):
                name = getattr(one, "id", getattr(one, "name", "_"))
                if not name.startswith("_") and name != "Meta":
                    yield name


def _has_code(source):
    try:
        return bool(inspect.getsource(source))
    except (OSError, TypeError):  # an empty __init__.py
        return False


def _members(cls):
    fields = [field.name for field in cls._meta.fields] if issubclass(cls, Model) else []
    return {
        name
        for name in (*_defined_in(cls), *fields)
        if hasattr(cls, name) or name in getattr(cls, "__dataclass_fields__", ())
    }
