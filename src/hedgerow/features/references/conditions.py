"""A policy in CEL, by which the API server skips the webhook for an object that crosses nothing."""

import json
import re
from collections.abc import Iterable, Iterator

from hedgerow.api.paths import EACH
from hedgerow.api.policy_paths import DEEPEST, AnyCase, Below, Ending, Pattern, Step, Where, fixed_start, pattern_of
from hedgerow.api.references import Reference, ReferencePolicySpec
from hedgerow.api.uses import POD_SPECS
from hedgerow.authz.policies import Policy
from hedgerow.features.references.fields import BY_EXPRESSION, BY_LABEL, namespace_lists, split_at_last_each
from hedgerow.features.references.formats import FORMATS, OWN_NAMESPACE
from hedgerow.model.kinds import plural_of

LONGEST_CONDITION = 60_000  # CEL takes 100,000 characters

_Test = tuple[Pattern, str]  # where to look, and CEL about what is there
_Key = str | Ending | AnyCase
_FIELD = re.compile(r"(?!(in|null|true|false)$)[a-zA-Z][a-zA-Z0-9]*")  # a key that can follow a dot
_IT = "\0"  # stands for that in the CEL. No path can hold it.
_SET = f"{_IT} != null && {_IT} != ''"
_FOREIGN = f"{_SET} && {_IT} != request.namespace"
_FOREIGN_UNLESS_FILLED_IN = f"{_FOREIGN} && !(type({_IT}) == string && {_IT}.matches(r'^({OWN_NAMESPACE})$'))"


def match_condition(policy: Policy) -> str:
    """True whenever `fields.field_matches` finds something. A field of an unexpected type is no error."""
    spec = policy.spec
    is_own = [(BY_LABEL, f"{_IT} == request.namespace"), (BY_EXPRESSION, f"{_IT} == [request.namespace]")]
    reaches_out = f"{_FOREIGN} && {_IT} != false && !({_any_of(is_own, _IT, 'inner')})"
    tests: list[_Test] = [
        *(test for reference in spec.references for test in _of_reference(reference, policy.cluster_resources)),
        *((pattern_of(path), reaches_out) for path in spec.namespaces),
        *((pattern_of(path), f"type({_IT}) == list && '' in {_IT}") for path in namespace_lists(spec)),
        *((pattern_of(path), f"type({_IT}) == string && {_IT}.contains('/')") for path in spec.local_names),
        *((pattern_of(account.path), _SET) for account in spec.service_accounts),
        *((pattern_of(path), _SET) for path in (*spec.forbidden, *spec.owner_ids)),
    ]
    for path in (*spec.required, *(account.path for account in spec.service_accounts if account.required)):
        items, rest = split_at_last_each(pattern_of(path))
        tests.append((items, f"{_SET} && !({_any_of([(rest, _SET)], _IT, 'inner')})"))
    if "pods" in spec.resources:
        return f"[{_pod_of('object')}].exists(pod, {_any_of(tests, 'pod', 'item') or 'false'})"
    return _any_of(tests, "object", "item") or "false"


def _of_reference(reference: Reference, cluster_resources: tuple[str, ...]) -> Iterator[_Test]:
    steps = pattern_of(reference.path)
    if not reference.format:
        yield (*steps, *reference.namespace_steps), _FOREIGN_UNLESS_FILLED_IN
    if not reference.namespace_path:
        yield steps, f"type({_IT}) == string && " + FORMATS[reference.format or "Slash"].may_cross.replace("TEXT", _IT)
    if reference.resource in cluster_resources:
        has_kind = _any_of([(reference.kind_steps, _SET)], _IT, "inner") if reference.kind_path else "false"
        yield steps, f"{_SET} && !({has_kind})"
    plurals = [resource.partition(".")[0] for resource in cluster_resources if _may_name(reference, resource)]
    if reference.kind_path and plurals:
        # A kind is its plural, less s or es, or with y for ies.
        stems = {stem for plural in plurals for stem in (plural[:-1], plural[:-2], plural[:-3] + "y")}
        kinds = json.dumps(sorted(stem for stem in stems if plural_of(stem) in plurals))
        yield (*steps, *reference.kind_steps), f"type({_IT}) == string && {_IT}.lowerAscii() in {kinds}"


def _may_name(reference: Reference, resource: str) -> bool:
    return reference.group in (None, resource.partition(".")[2])


def _any_of(tests: Iterable[_Test], subject: str, variable: str) -> str:
    """Paths that begin alike are walked once, and those that are tested alike are tested once.

    The API server compiles every condition at each write of the configuration, and gives up after half a minute. Its
    time grows with the square of the number of indexes and comparisons, so each value is looked up once, and named.
    """
    here: list[str] = []
    onward: dict[Step, list[_Test]] = {}
    for steps, test in tests:
        if steps:
            onward.setdefault(steps[0], []).append((steps[1:], test))
        else:
            here.append(test.replace(_IT, subject))
    keys: dict[tuple[_Test, ...], list[_Key]] = {}
    for step, rest in onward.items():
        if isinstance(step, Where | Below) or step == EACH:
            here.append(_walked(step, rest, subject, variable))
        else:
            keys.setdefault(tuple(rest), []).append(step)
    if keys:
        under = " || ".join(_under(some, alike, subject, variable) for alike, some in keys.items())
        here.append(f"type({subject}) == map && ({under})")
    return " || ".join(dict.fromkeys(here))


def _under(keys: list[_Key], rest: Iterable[_Test], subject: str, item: str) -> str:
    """`subject` is a map."""
    names = [key for key in keys if isinstance(key, str)]
    if len(keys) == 1 and names and _FIELD.fullmatch(names[0]):
        return f"has({subject}.{names[0]}) && ({_any_of(rest, f'{subject}.{names[0]}', item)})"
    inner = f"[{subject}[{item}]].exists({item}, {_any_of(rest, item, f'{item}_')})"
    if len(names) == len(keys):
        return f"{json.dumps(names)}.exists({item}, {item} in {subject} && {inner})"
    matches = [
        *([f"{item} in {json.dumps(names)}"] if names else []),
        *(f"{item}.endsWith({json.dumps(key.suffix)})" for key in keys if isinstance(key, Ending)),
        *(f"{item}.lowerAscii() == {json.dumps(key.key)}" for key in keys if isinstance(key, AnyCase)),
    ]
    return f"{subject}.exists({item}, ({' || '.join(matches)}) && {inner})"


def _walked(step: Step, rest: list[_Test], subject: str, item: str) -> str:
    match step:
        case Where():
            items = f"(type({subject}) == list ? dyn({subject}) : dyn([{subject}]))"
            return f"{items}.exists({item}, {_passes(step, item)} && ({_any_of(rest, item, f'{item}_')}))"
        case Below():
            return _at_any_depth(rest, subject, item)
        case _:
            return f"{_members(subject)}.exists({item}, {_any_of(rest, item, f'{item}_')})"


def _members(subject: str) -> str:
    values = f"type({subject}) == map ? dyn({subject}.map(key, {subject}[key])) : dyn([])"
    return f"(type({subject}) == list ? dyn({subject}) : {values})"


def _at_any_depth(rest: list[_Test], subject: str, item: str) -> str:
    """The time to compile grows with the square of the length, so the test is written once, after all the descents.

    At each level a value in a list of one is descended into, and one in a list of two is only carried along.
    """
    value = f"{item}[0]"
    inside = f"{_members(value)}.map(it, type(it) == map || type(it) == list, dyn([it]))"
    descent = f"(size({item}) == 2 ? [{item}] : [dyn([{value}, {value}])] + {inside}).exists({item}, "
    test = f"[{value}].exists({item}, {_any_of(rest, item, f'{item}_')})"
    return f"[dyn([{subject}])].exists({item}, {descent * DEEPEST}{test}{')' * DEEPEST})"


def _passes(where: Where, item: str) -> str:
    held = f"{item}[?{json.dumps(where.key)}].orValue(dyn(null))" if where.key else item
    values = [json.dumps(where.value), *([where.value] if where.value in ("true", "false") else [])]
    equal = " || ".join(f"{held} == {value}" for value in (values if where.value else ("null", "''", "[]", "{}")))
    return f"type({item}) == map && ({equal})" if where.key else f"({equal})"


def _pod_of(written: str) -> str:
    """A workload's Pod template, or else the object itself."""
    starts: dict[tuple[str, ...], list[str]] = {}
    for resource, steps in POD_SPECS.items():
        starts.setdefault(steps[:-1], []).append(f"{resource}." if "." not in resource else resource)
    cases = (
        f"request.resource.resource + '.' + request.resource.group in {json.dumps(resources)} ? "
        f"{written}{_optional(steps)}.orValue({{}}) : "
        for steps, resources in starts.items()
        if steps
    )
    return f"dyn({''.join(cases)}{written})"


def _optional(steps: Iterable[str]) -> str:
    return "".join(f"[?{json.dumps(step)}]" for step in steps)


def is_new_or_changed(spec: ReferencePolicySpec) -> str:
    """Finalizers, labels and status pass unchecked, so an object that lost consent can be deleted."""
    new, old = (_pod_of(written) if "pods" in spec.resources else written for written in ("object", "oldObject"))
    changes = (f"{_part_of(new, part)} != {_part_of(old, part)}" for part in watched_parts(spec))
    return " || ".join(["request.operation == 'CREATE'", *changes])


def _part_of(written: str, part: Pattern) -> str:
    found, last = written + _optional(fixed_start(part)), part[-1]
    if not isinstance(last, AnyCase):
        return found
    return f"[{found}.orValue({{}})].map(all, all.map(key, key.lowerAscii() == {json.dumps(last.key)}, all[key]))"


def watched_parts(spec: ReferencePolicySpec) -> list[Pattern]:
    """The parts of an object in which a change has it checked again. Of a built-in kind, only the annotations."""
    parts: list[Pattern] = [] if spec.is_for_built_ins else [("spec",)]
    for steps in map(pattern_of, spec.paths):
        start = fixed_start(steps)
        any_case = [step for step in steps[len(start) :][:1] if isinstance(step, AnyCase)]
        parts.append((*start, *any_case) if start[0] == "metadata" else start[:1])
    return list(dict.fromkeys(parts))
