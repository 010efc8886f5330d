"""Writes the chart's roles and lists from the registry of features, as Helm templates."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import fields

from hedgerow.api.generate import CHART, KINDS
from hedgerow.api.kind import Kind
from hedgerow.api.settings import SWITCHES, ChartSettings
from hedgerow.features.contract import Copies, Feature, OperatorRule, Rbac, Templated

_HEADER = "{{- /* Written by `make generate`, from features/registry.py. */}}"


def feature_templates(features: Sequence[Feature]) -> dict[Path, str]:
    roles = [line for feature in features if feature.rbac for line in _roles(feature, feature.rbac)]
    # `kubectl get hedgerow` lists every kind of that category, and their CRDs stay when a feature is off.
    category = _list(_plurals([kind for kind in KINDS if kind.namespaced]))
    roles += ["---", _include("aggregatedRole", f'(list . "kinds" "view" {category})')]
    files = {"features.yaml": roles, "_features.tpl": list(_lists(features))}
    return {CHART / "templates" / name: "\n".join((_HEADER, *lines, "")) for name, lines in files.items()}


def _action(text: str) -> str:
    return "{{- " + text + " }}"


def _include(name: str, argument: str) -> str:
    return '{{ include "hedgerow.' + name + '" ' + argument + " }}"


def _list(words: Sequence[str]) -> str:
    return f"({' '.join(['list', *map(json.dumps, words)])})"


def _plurals(kinds: Sequence[type[Kind]]) -> list[str]:
    return [kind.resource.partition(".")[0] for kind in kinds]


def _is_on(feature: Feature) -> str:
    def value(term: str) -> str:
        return f"(not .Values.{term[1:]})" if term.startswith("!") else f".Values.{term}"

    def joined(operator: str, operands: list[str]) -> str:
        return f"({operator} {' '.join(operands)})" if len(operands) > 1 else operands[0]

    return joined("or", [joined("and", list(map(value, condition.split()))) for condition in feature.on_when])


def _resources(copies: Copies) -> str:
    if isinstance(copies.resources, Templated):
        return f'(include "hedgerow.{copies.resources.name}" . | fromJsonArray)'
    return _list(copies.resources)


def _roles(feature: Feature, rbac: Rbac) -> Iterator[str]:
    named = f'(list . "hedgerow-{feature.name}")'
    yield _action(f"if {_is_on(feature)}")
    yield _action("if not .Values.confinedNamespaces")
    yield from ("---", "apiVersion: rbac.authorization.k8s.io/v1", "kind: ClusterRole", _include("metadata", named))
    yield "rules:"
    if served := _plurals([*feature.kinds, *rbac.also_serves]):
        yield _include("kindRules", _list(served))
    for copies in feature.copies:
        yield _include("copyRules", f"(list . {_resources(copies)})")
    for rule in rbac.operator:
        yield from [_include(rule.name, ".")] if isinstance(rule, Templated) else _rule(rule)
    yield from ("---", _include("clusterRoleBinding", named), _action("end"))
    for role, kinds in (("view", rbac.view), ("edit", rbac.edit), ("admin", rbac.admin)):
        if kinds:
            yield "---"
            yield _include("aggregatedRole", f'(list . "{feature.name}" "{role}" {_list(_plurals(kinds))})')
    if rbac.admin_creates:
        assert rbac.admin, "the rule is added to the role above"
        yield f"- {{apiGroups: [hedgerow.dev], resources: {json.dumps(_plurals(rbac.admin_creates))}, verbs: [create]}}"
    yield _action("end")


def _rule(rule: OperatorRule) -> Iterator[str]:
    plural, _, group = rule.resource.partition(".")
    address = {"apiGroups": [group], "resources": [plural], **({"resourceNames": rule.names} if rule.names else {})}
    if rule.why:
        yield f"# {rule.why}"
    if rule.verbs:
        yield f"- {json.dumps(address | {'verbs': rule.verbs.split()})}"
    if rule.write_verbs:
        yield _action("if not .Values.observeOnly")
        yield f"- {json.dumps(address | {'verbs': rule.write_verbs.split()})}"
        yield _action("end")


def _lists(features: Sequence[Feature]) -> Iterator[str]:
    def define(name: str, comment: str, *body: str) -> tuple[str, ...]:
        return "", "{{/* " + comment + " */}}", _action(f'define "hedgerow.{name}"'), *body, _action("end")

    def when_on(feature: Feature, action: str) -> str:
        return _action(f"if {_is_on(feature)}") + _action(action) + _action("end")

    keys = " ".join(json.dumps(field.encode_name) for field in fields(ChartSettings))
    yield from define("settings", "The values that the operator reads", _action(f"pick .Values {keys} | toPrettyJson"))

    consents = [
        when_on(feature, f"$all = concat $all {_list(plurals)}")
        for feature in features
        if (plurals := _plurals([kind for kind in feature.kinds if kind.is_consent]))
    ]
    comment = "The plurals of the kinds that are consents and whose features are on, as a JSON list"
    yield from define("consents", comment, _action("$all := list"), *consents, _action("uniq $all | toJson"))

    reviews = [
        when_on(feature, f"$all = concat $all {_list(_plurals(list(feature.reviews)))}")
        for feature in features
        if feature.reviews
    ]
    comment = "Likewise of the kinds that admission answers"
    yield from define("reviews", comment, _action("$all := list"), *reviews, _action("toJson $all"))

    copied = [
        when_on(feature, f'$_ := set $all "{copies.label}" {_resources(copies)}')
        for feature in features
        for copies in feature.copies
    ]
    comment = "By the value of hedgerow.dev/managed: the resources that copies are written to, as a JSON object"
    yield from define("copied", comment, _action("$all := dict"), *copied, _action("toJson $all"))

    confined = {feature.switch for feature in features if feature.runs_confined}
    wide = _list([switch for switch in SWITCHES if switch not in confined])
    comment = "The sections of the values that a confined operator cannot serve, as a JSON list"
    yield from define("clusterWideSwitches", comment, _action(f"toJson {wide}"))
