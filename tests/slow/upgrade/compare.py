"""What today has lost or narrowed of a release. Each function yields one line per break; additions yield none."""

import re
from functools import cache

from hypothesis import find, settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import from_regex

_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
_LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
_SAME_OR_GONE = ("pattern", "format", "not")
_SAME = ("type", "default", "x-kubernetes-preserve-unknown-fields", "x-kubernetes-list-type")


def lost(old, new, prose=(), at=""):
    """Maps may gain keys and lists items, in any order. Under a key in `prose` the text may change."""
    if type(old) is not type(new):
        yield f"{at}: was {old!r}, is {new!r}"
    elif isinstance(old, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{at}.{key}: is gone"
            elif not (key in prose and isinstance(value, str) and isinstance(new[key], str)):
                yield from lost(value, new[key], prose, f"{at}.{key}")
    elif isinstance(old, list):
        yield from _lost_items(old, new, prose, at)
    elif old != new:
        yield f"{at}: was {old!r}, is {new!r}"


def _lost_items(old, new, prose, at):
    if len(new) < len(old):
        yield f"{at}: had {len(old)} items, has {len(new)}"
    for index, item in enumerate(old):
        if isinstance(item, dict | list):  # compared with the item that is most like it
            yield from min((list(lost(item, each, prose, f"{at}[{index}]")) for each in new), key=len, default=())
        elif item not in new:
            yield f"{at}: {item!r} is gone"


def changed_defaults(old, new, at=""):
    """Only a map that had keys may gain some. A longer list is another default."""
    if old and isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from changed_defaults(value, new.get(key), f"{at}.{key}")
    elif old != new:
        yield f"{at}: was {old!r}, is {new!r}"


def _choices(schema):
    return {choice for field in schema.get("properties", {}).values() for choice in field.get("enum", ())}


@cache
def _takes_all_of(new, old):
    """As far as a seeded search finds."""
    try:
        if new != old:
            find(
                from_regex(old, fullmatch=True),
                lambda text: not re.search(new, text),
                settings=settings(max_examples=60),
            )
    except NoSuchExample:
        return True
    return new == old


def narrowed(old, new, defaults=None, at=""):
    """For JSON schemas. A key may be newly required if the chart's `defaults` supply it."""
    if "pattern" in old and "pattern" in new and _takes_all_of(new["pattern"], old["pattern"]):
        new = {**new, "pattern": old["pattern"]}
    if old.get("type") == "array" and new.get("type") == ["array", "string"]:  # a pattern is for the string alone
        new = {key: value for key, value in new.items() if key != "pattern"} | {"type": "array"}
    defaults = defaults if isinstance(defaults, dict) else {}
    for key in _narrowed_keywords(old, new):
        yield f"{at}: {key} was {old.get(key)!r}, is {new.get(key)!r}"
    for key in sorted({*new.get("required", ())} - {*old.get("required", ()), *defaults}):
        yield f"{at}.{key}: is newly required"
    # CEL cannot be compared, so a new or changed rule passes only if it is about a new field or a new choice.
    added = (_field_names(new) - _field_names(old)) | (_choices(new) - _choices(old))
    for rule in sorted(_rules(new) - _rules(old)):
        if not added & set(re.findall(r"[.'](\w+)", rule)):
            yield f"{at}: has the new rule {rule}"
    for key, schema in old.get("properties", {}).items():
        if key in new.get("properties", {}):
            yield from narrowed(schema, new["properties"][key], defaults.get(key), f"{at}.{key}")
        else:
            yield f"{at}.{key}: is gone"
    for key in ("items", "additionalProperties"):
        if isinstance(new.get(key), dict):
            yield from narrowed(old.get(key) or {}, new[key], None, f"{at}[*]")


def _narrowed_keywords(old, new):
    yield from (key for key in _SAME if old.get(key) != new.get(key))
    yield from (key for key in _SAME_OR_GONE if key in new and old.get(key) != new[key])
    yield from (key for key in _UPPER_BOUNDS if key in new and (key not in old or new[key] < old[key]))
    yield from (key for key in _LOWER_BOUNDS if key in new and (key not in old or new[key] > old[key]))
    if "enum" in new and not ("enum" in old and {*old["enum"]} <= {*new["enum"]}):
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"


def _rules(schema):
    return {each["rule"] for each in schema.get("x-kubernetes-validations", ())}


def _field_names(schema):
    properties = schema.get("properties", {})
    below = [*properties.values(), *([schema["items"]] if "items" in schema else [])]
    return set(properties).union(*map(_field_names, below))


def broken_parameters(old, new):
    """For one command."""
    for name, was in old.items():
        if name not in new:
            yield f"{name}: is gone"
            continue
        now = new[name]
        yield from (f"{name}: {key} has changed" for key in ("switch", "default") if was.get(key) != now.get(key))
        if was.get("repeats") and not now.get("repeats"):
            yield f"{name}: may no longer be repeated"
        if "choices" in now and not ("choices" in was and {*was["choices"]} <= {*now["choices"]}):
            yield f"{name}: has fewer choices"
    for name, now in new.items():
        if now.get("required") and not old.get(name, {}).get("required"):
            yield f"{name}: is newly required"


def lost_output(old, new):
    prose = ("message", "fix", "text", "title", "headline", "summary", "detail", "why")
    for run in old["json"].get("runs", ()) if isinstance(old["json"], dict) else ():
        run["tool"]["driver"].pop("version", None)  # SARIF names Hedgerow's own version
    return lost(old, new, prose)
