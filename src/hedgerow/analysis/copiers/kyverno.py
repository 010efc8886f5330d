"""The rules of a Kyverno ClusterPolicy that clone an object. A namespaced Policy cannot leave its namespace."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from hedgerow.analysis.copiers.audience import Audience, by_patterns, by_selector, texts, to_the_end
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.paths import At, found_at, steps_of, value_at
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.kinds import resource_of

CLUSTER_POLICIES = "clusterpolicies.kyverno.io"

Listing = Callable[[str, str], list[Meta]]  # the objects of a resource in a namespace

_MOST_FILTERS = 64  # in one match or exclude
_OWN_NAME = re.compile(r"\{\{\s*request\.(object\.metadata\.)?name\s*\}\}")
_OWN_NAMESPACE = re.compile(r"\{\{\s*request\.(object\.metadata\.)?namespace\s*\}\}")


def rules(ref: Ref, body: Json, listing: Listing) -> Iterator[CopyRule]:
    for at, written in found_at(body, steps_of("spec.rules[*]")):
        existing = (_at(written, "generate.generateExisting"), _at(body, "spec.generateExisting"))
        rule = CopyRule(Copier.KYVERNO, ref, (*at, "match"), ref, ref, name=str(_at(written, "name"))[:63])._replace(
            is_one_off=_at(written, "generate.synchronize") is not True,
            awaits_event=next((switch for switch in existing if switch is not None), False) is not True,
            condition="it has preconditions" if _at(written, "preconditions") else "",
        )
        for path in ("generate", "generate.foreach[*]"):
            for _, generate in found_at(written, steps_of(path)):
                looped = rule if path == "generate" else rule._replace(condition="it clones in a loop")
                try:
                    yield from _of_generate(looped, written, generate, listing)
                except ValueError as error:
                    yield rule._replace(at=(*at, "generate"), unclear=str(error))


def _at(value: Any, path: str) -> Any:
    return value_at(value, steps_of(path))


def _of_generate(rule: CopyRule, written: Json, generate: Any, listing: Listing) -> Iterator[CopyRule]:
    clone = _at(generate, "clone") or _at(generate, "cloneList")
    if clone and not isinstance(clone, dict):
        raise ValueError("its clone is no map")
    home, target = _at(clone, "namespace"), _at(generate, "namespace")
    if not home or not target or home == target:  # the kind has no namespace, or the copy stays in its own
        return
    if not is_namespace_name(str(home)) or "{{" in str(clone):
        raise ValueError("a variable chooses what it clones")
    chosen = list(_receivers(rule, written, str(target)))
    for source, name in _sources(generate, home, listing):
        is_known = source.name != "*" and "{{" not in name
        for one in chosen:
            condition = one.condition or ("" if is_known else "nothing that was read gives the names of its copies")
            yield one._replace(source=source, copy=source._replace(name=name), condition=condition)


def _sources(generate: Json, home: str, listing: Listing) -> Iterator[tuple[Ref, str]]:
    """Each with the name of its copies."""
    if _at(generate, "clone"):
        name = str(_at(generate, "clone.name") or "*")
        resource = _resource(f"{generate.get('apiVersion')}/{generate.get('kind')}")
        yield Ref(resource, home, name), str(generate.get("name") or name)
        return
    selector = by_selector(_at(generate, "cloneList.selector") or {}, "cloneList.selector").selector
    for resource in sorted(set(map(_resource, texts(_at(generate, "cloneList.kinds"), "cloneList.kinds")))):
        names = [meta.name for meta in listing(resource, home) if not selector or selector.matches(meta.labels)]
        yield from ((Ref(resource, home, name), name) for name in names or ["*"])


def _resource(kind: str) -> str:
    """Of KIND, VERSION/KIND or GROUP/VERSION/KIND."""
    parts = kind.split("/")
    return resource_of(parts[0] if len(parts) > 2 else "", parts[-1])


def _receivers(rule: CopyRule, written: Json, target: str) -> Iterator[CopyRule]:
    """One rule for each of the match's alternatives."""
    if is_namespace_name(target):
        yield rule._replace(all_of=(by_patterns([target], "namespace"),), awaits_event=True)
        return
    is_namespace = bool(_OWN_NAME.fullmatch(target))
    if not (is_namespace or _OWN_NAMESPACE.fullmatch(target)):
        raise ValueError("a variable chooses the namespace of the copy")
    exclusions: list[Audience] = []
    for _, filters in _alternatives(written.get("exclude")):
        audiences, is_all_of_it = _audiences(filters, is_namespace)
        if is_all_of_it and len(audiences) == 1:
            exclusions += audiences
        else:
            rule = rule._replace(condition="its exclude goes by more than one list of names or one selector")
    for at, filters in _alternatives(written.get("match")) or [((), [])]:
        audiences, is_all_of_it = _audiences(filters, is_namespace)
        is_plain = is_all_of_it and is_namespace and bool(filters)
        condition = rule.condition or ("" if is_plain else "its match goes by more than a Namespace's name and labels")
        yield rule._replace(at=(*rule.at, *at), all_of=audiences, none_of=tuple(exclusions), condition=condition)


def _alternatives(block: Any) -> list[tuple[At, list[Any]]]:
    """Each is filters that must all hold."""
    for word in ("any", "all"):
        if filters := _at(block, word):
            if not isinstance(filters, list) or len(filters) > _MOST_FILTERS:
                raise ValueError(f"its {word} is not a list of at most {_MOST_FILTERS} filters")
            return [((), filters)] if word == "all" else [((word, index), [one]) for index, one in enumerate(filters)]
    return [((), [block])] if block else []


def _audiences(filters: list[Any], is_namespace: bool) -> tuple[tuple[Audience, ...], bool]:
    """What the filters ask of the namespace, and whether they ask nothing else."""
    lists = ("namespaces", "names", "name") if is_namespace else ("namespaces",)
    selector = "selector" if is_namespace else "namespaceSelector"
    audiences, is_all_of_it = [], True
    for one in filters:
        resources = _at(one, "resources") or {}
        if not (isinstance(one, dict) and isinstance(resources, dict)):
            raise ValueError("one of its filters is no map")
        is_all_of_it &= not any(value for key, value in one.items() if key != "resources")
        for key, value in ((key, value) for key, value in resources.items() if value):
            if key in lists:
                audiences.append(by_patterns(map(_of_glob, texts([value] if key == "name" else value, key)), key))
            elif key == selector:
                audiences.append(by_selector(value, key))
            elif key == "kinds":
                is_all_of_it &= set(map(_resource, texts(value, key))) == {"namespaces"}
            else:
                is_all_of_it &= key == "operations" and "CREATE" in texts(value, key)
    return tuple(audiences), is_all_of_it


def _of_glob(glob: str) -> str:
    if not re.fullmatch(r"[\w*?-]+", glob):
        raise ValueError(f"{glob[:80]!r} is neither a namespace's name nor a glob")
    return to_the_end(glob.replace("?", ".").replace("*", ".*"))
