"""Writes what `model/uses.py` reads from an object as CEL, for the chart's admission policies.

Each expression gives the names that the object `it` uses, with spaces between them. A host is HOST/PATH, another name
is RESOURCE/NAME, and what only the webhook can judge begins with a question mark.
"""

import json
import re
from collections.abc import Callable
from itertools import count, takewhile
from pathlib import Path

from hedgerow.api.generate import CHART
from hedgerow.api.paths import EACH, Steps, steps_of
from hedgerow.api.uses import (
    DOTTED,
    EVERY,
    FIELDS,
    HOST,
    HOST_MATCHER,
    HOST_RULE,
    HOSTNAMES,
    PLAIN_PATH,
    VOLUMES,
    Form,
    Purpose,
    UseField,
)
from hedgerow.model.uses import LONGEST_PATH, LONGEST_RULE

_Each = Callable[[str], str]  # from the CEL of a value
_JOINED = "{items}.map({item}, {inner}).join(' ')"


def use_templates() -> dict[Path, str]:
    by_target: dict[str, dict[str, list[str]]] = {}
    for field in FIELDS:
        for user in field.users:
            by_target.setdefault(field.target, {}).setdefault(user, []).append(_Writer().field(field))
    table = {"written": "by `make generate`, from api/uses.py", "host": _whole(HOST), "targets": by_target}
    return {CHART / "uses.json": json.dumps(table, indent=1) + "\n"}


def _whole(pattern: str) -> str:
    return json.dumps(f"^(?:{pattern})$")


class _Writer:
    def __init__(self) -> None:
        self._numbers = count()

    def field(self, field: UseField) -> str:
        def of_part(part: str) -> str:
            tests = [
                *([self._holds(part, field.when, "exists")] if field.when else []),
                *([f"!{self._holds(part, field.unless, 'all')}"] if field.unless else []),
            ]
            names = self._leaves(part, steps_of(field.path), lambda value: self._names(field, part, value), _JOINED)
            return f"({' && '.join(tests)} ? {names} : '')" if tests else names

        return self._parts("it", steps_of(field.within), of_part)

    def _variable(self) -> str:
        return f"v{next(self._numbers)}"

    def _parts(self, base: str, steps: Steps, each: _Each) -> str:
        """What is left out gives nothing."""
        if not steps:
            return each(base)
        keys = tuple(takewhile(EACH.__ne__, steps))
        found, item = _selected(base, keys), self._variable()
        if keys == steps:
            return f"{found}.optMap({item}, {each(item)}).orValue('')"
        inner = self._parts(item, steps[len(keys) + 1 :], each)
        return _JOINED.format(items=f"{found}.orValue([])", item=item, inner=inner)

    def _leaves(self, base: str, steps: Steps, each: _Each, over: str) -> str:
        """What is left out gives the empty string."""
        keys = tuple(takewhile(EACH.__ne__, steps))
        if keys == steps:
            return each(f"{_selected(base, keys)}.orValue('')" if keys else base)
        rest, item, given = steps[len(keys) + 1 :], self._variable(), f"{_selected(base, keys)}.orValue([])"
        items = f"(size({given}) == 0 ? dyn([{'{}' if rest else repr('')}]) : {given})"
        return over.format(items=items, item=item, inner=self._leaves(item, rest, each, over))

    def _holds(self, part: str, condition: tuple[str, ...], macro: str) -> str:
        def test(value: str) -> str:
            return f"({value} in {json.dumps(condition[1:])})"

        return self._leaves(part, steps_of(condition[0]), test, f"{{items}}.{macro}({{item}}, {{inner}})")

    def _names(self, field: UseField, part: str, value: str) -> str:
        text, name = self._variable(), self._variable()
        missing = json.dumps([field.missing] if field.missing else [])
        names = f"({text} == '' ? dyn({missing}) : dyn({_names_in(text, field.form)})).filter({name}, {name} != '')"
        spelled = _JOINED.format(items=names, item=name, inner=self._spelled(field, part, name))
        return f"[dyn({value})].map({text}, {spelled})[0]"

    def _spelled(self, field: UseField, part: str, name: str) -> str:
        if field.target == VOLUMES or field.form in (Form.REQUEST, Form.IN_CLUSTER):
            return f"'?' + {name}"
        if field.target != HOSTNAMES:
            return f"'{field.target}/' + {name}"
        host = f"({name}.lowerAscii() + '/').replace('./', '/')"

        if field.purpose is Purpose.SIGNS:  # so that it is new once another issuer is to sign it
            return f"{host} + '.own'"

        def with_path(path: str) -> str:
            is_plain = f"size({path}) <= {LONGEST_PATH} && {path}.matches({_whole(PLAIN_PATH)})"
            return f"{host} + ({is_plain} ? {path}.substring(1) : '')"

        return self._leaves(part, steps_of(field.url_paths), with_path, _JOINED) if field.url_paths else host


def _selected(base: str, keys: Steps) -> str:
    return base + "".join(f".?{key}" if re.fullmatch("[A-Za-z]+", key) else f"[?{json.dumps(key)}]" for key in keys)


def _names_in(text: str, form: Form) -> str:
    """CLUSTER_DOMAIN is the chart's to fill in."""
    in_cluster = "[.](svc|pod)([.]CLUSTER_DOMAIN)?[.]?$"
    rule = f"{text}.replace(' ', '').replace('\\t', '').replace('\\n', '')"
    return {
        Form.PLAIN: f"[{text}]",
        Form.COMMAS: f"{text}.split(',').map(name, name.trim())",
        Form.RECORDS: (
            f"{text}.split(',').map(name, '.' + name.trim() + '.')"
            ".map(name, name.substring(name.lastIndexOf('._') + 1)).map(name, name.substring(name.indexOf('.') + 1))"
            ".map(name, name == '' ? '' : name.substring(0, size(name) - 1))"
        ),
        Form.NOTHING: "[]",
        Form.DOTTED: f"{text}.matches({_whole(DOTTED)}) ? [{text}] : []",
        Form.AFTER_SLASH: f"[{text}.substring({text}.lastIndexOf('/') + 1)]",
        Form.SIBLINGS: f"['{EVERY}' + {text}.substring({text}.contains('.') ? {text}.indexOf('.') : size({text}))]",
        Form.RULE: (
            f"[{rule}].map(rule, size(rule) <= {LONGEST_RULE} && rule.matches({_whole(HOST_RULE)}) ? "
            f"rule.findAll({json.dumps(HOST_MATCHER)}).join('').replace('\"', '`').findAll('`[^`]*`')"
            f".map(name, name.replace('`', '')) : ['{EVERY}'])[0]"
        ),
        Form.REQUEST: "['request']",
        Form.ANY: f"['{EVERY}']",
        Form.IN_CLUSTER: (
            f"{text}.matches('(?i)^[^.]+[.][^.]+$|{in_cluster}|[.]CLUSTER_DOMAIN[.]?$') && "
            f"!{text}.matches('^[^.]+[.]' + request.namespace + '$|[.]' + request.namespace + '{in_cluster}') "
            f"? [{text}] : []"
        ),
    }[form]
