"""Random trees, moves and deletions, played through the planners and held against a plain map of parents."""

import itertools

import pytest
from hypothesis import event, example, given, settings
from hypothesis import strategies as st

from hedgerow.analysis.simulate import delete
from hedgerow.authz.inheritance import propagation_selector
from hedgerow.features.tree.namespaces import plan_namespace
from hedgerow.features.tree.plan import plan
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.model.copies import Observed, Operation, decide
from hedgerow.model.desired import Origin, digest_of
from tests.support.api import manifest
from tests.support.family import DEPTH
from tests.support.memory import ref_of, snapshot_of

NAMES = "abcdef"
RESOURCES = {"limitranges": "LimitRange", "roles.rbac.authorization.k8s.io": "Role"}


class Simulation:
    """Does to a `MemorySnapshot` what the API server and the operator's writers would."""

    def __init__(self):
        self.memory = snapshot_of(
            tree={"enabled": True, "maxDepth": 6, "inherit": list(RESOURCES), "inheritLabels": ["team"]}
        )
        self.uids = itertools.count()

    def add(self, kind, namespace, name, **fields):
        body = manifest(kind, namespace, name, **fields)
        body["metadata"] |= {"uid": str(next(self.uids)), "resourceVersion": "1"}
        self.memory.put(ref_of(body), body)

    def namespace(self, name):
        return self.memory.raw(Ref("namespaces", "", name))

    def refs(self):
        return [ref for ref, _ in self.memory.everything()]

    def remove_namespace(self, name):
        delete(self.memory, Ref("namespaces", "", name))

    def settle(self, order):
        for _ in range(50):
            if not [name for name in order if self.carry_out_ruling(name) | self.place(name)]:
                return
        pytest.fail("it never comes to rest")

    def carry_out_ruling(self, name):
        planned = plan_namespace(self.memory, name)
        if planned.create:
            self.add("Namespace", "", name, **planned.create)
        for field, changes in (planned.patch or {}).items():
            metadata = self.namespace(name)["metadata"]
            metadata[field] = {
                key: value for key, value in (metadata.get(field, {}) | changes).items() if value is not None
            }
            self.memory.put(Ref("namespaces", "", name), self.namespace(name))
        for to_delete in planned.delete:
            self.remove_namespace(to_delete.name)
        return planned.writes

    def place(self, name):
        namespace, wrote = self.memory.get(Namespace, "", name), False
        objects = [desired for desired in plan(self.memory, namespace) if desired.origin] if namespace else []
        there = [ref for ref in self.refs() if ref.namespace == name and ref.resource in RESOURCES]
        for ref in {*there, *(desired.target for desired in objects)}:
            meta = self.memory.meta(ref)
            present = meta and Observed(meta, Origin.of(meta), digest_of(self.memory.raw(ref)))
            operation, winner, _ = decide([desired for desired in objects if desired.target == ref], present)
            if operation is Operation.DELETE:
                self.memory.remove(ref)
            elif operation in (Operation.CREATE, Operation.UPDATE):
                self.add(RESOURCES[ref.resource], name, ref.name, **winner.content.body["metadata"])
            wrote |= operation not in (Operation.REST, Operation.YIELD)
        return wrote


def line(parents, name):
    return [parents[name], *line(parents, parents[name])] if parents[name] else []


def keeps_outlived_limits(snapshot, parents, name):
    origins = filter(None, map(Origin.of, snapshot.memory.metas("limitranges", name)))
    return not {origin.namespace for origin in origins} <= set(line(parents, name))


def play(snapshot, parents, doomable, action, name, other):
    """Returns whether the action applied."""
    subnamespaces = [ref for ref in snapshot.refs() if ref.resource.startswith("subnamespaces") and ref.name == name]
    if action in ("create", "move") and other in parents and keeps_outlived_limits(snapshot, parents, other):
        if action == "create" and name not in parents:  # it must be refused, as a child would not get those limits
            snapshot.add("SubNamespace", other, name, spec={"cascade": True})
            return True
        return False
    if action == "create" and name not in parents:
        parents[name] = other if other in parents else None
        if parents[name]:
            snapshot.add("SubNamespace", other, name, spec={"cascade": True})
            doomable.add(name)
        else:
            snapshot.add("Namespace", "", name, labels={"team": name})
        return True
    if name not in parents or action == "create":
        return False
    for ref in subnamespaces:
        snapshot.memory.remove(ref)
    if action == "move":
        return move(snapshot, parents, doomable, name, other if other in parents else None)
    if action == "remove":
        snapshot.remove_namespace(name)
    gone = [name] if action == "remove" else cascade(parents, doomable, name)
    doomable -= {name, *gone}
    for each in gone:
        heir = parents.pop(each)
        for child in [child for child, parent in parents.items() if parent == each]:
            parents[child] = heir
            doomable.discard(child)
    return True


def cascade(parents, doomable, name):
    below = [child for child, parent in parents.items() if parent == name]
    return [*(each for child in below for each in cascade(parents, doomable, child)), name] if name in doomable else []


def move(snapshot, parents, doomable, name, to):
    is_cycle = to and name in (to, *line(parents, to))
    if parents[name]:
        snapshot.add("SubNamespace", parents[name], name, spec={"cascade": True})
    if to:
        snapshot.add("SubNamespace", to, name, spec={"cascade": True, "keepAccess": True})
    spec = {"namespace": name, **({"to": to} if to else {})}
    snapshot.add("Handover", [name, *line(parents, name)][-1], "h", spec=spec)
    if not is_cycle and to != parents[name]:
        parents[name] = to
        doomable.discard(name)
    return True


names = st.sampled_from(NAMES)
actions = st.sampled_from(["create", "create", "create", "move", "move", "delete", "remove"])


@settings(max_examples=150)
@example(
    [
        (*each, NAMES)
        for each in (("create", "a", "a"), ("create", "b", "a"), ("remove", "a", "a"), ("create", "a", "b"))
    ]
)
@given(st.lists(st.tuples(actions, names, names, st.permutations(NAMES)), min_size=8, max_size=25))
def test_labels_equal_the_true_ancestry_and_only_limits_outlast_an_ancestor(operations):
    snapshot, parents, doomable, removed = Simulation(), {}, set(), set()
    for action, name, other, order in operations:
        before = set(parents)
        if not play(snapshot, parents, doomable, action, name, other):
            continue
        event(action)
        removed |= before - set(parents)
        snapshot.settle(order)
        if name in set(parents) - before:
            snapshot.add("LimitRange", name, "same-name-everywhere")
            snapshot.add("Role", name, f"of-{name}")
        for ref in snapshot.refs():  # refused or spent consents, which would otherwise wake later
            if ref.resource.startswith("handovers") or (
                ref.resource.startswith("subnamespaces") and parents.get(ref.name) != ref.namespace
            ):
                snapshot.memory.remove(ref)
        snapshot.settle(order)
        assert {name for name in NAMES if snapshot.namespace(name)} == set(parents)
        for parent in parents:
            above, labels = line(parents, parent), snapshot.namespace(parent)["metadata"]["labels"]
            depths = {key: value for key, value in labels.items() if key.endswith(DEPTH)}
            assert depths == {one + DEPTH: str(depth) for depth, one in enumerate([parent, *above])}
            assert labels.get("hedgerow.dev/parent") == parents[parent]
            for resource in RESOURCES:
                held = {
                    origin.namespace for origin in map(Origin.of, snapshot.memory.metas(resource, parent)) if origin
                }
                may_stay = removed if resource == "limitranges" else set()
                assert set(above) <= held <= {*above, *may_stay}


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("env=test", True),
        ("env == test , team", True),
        ("env!=test", False),
        ("absent!=x", True),
        ("env in (prod,test),!absent", True),
        ("env notin (test)", False),
        ("example.com/empty=", True),
        ("! team", False),
    ],
)
def test_select_is_read_as_kubernetes_reads_a_selector(text, matches):
    labels = {"env": "test", "team": "a", "example.com/empty": ""}
    assert propagation_selector({"propagate.hnc.x-k8s.io/select": text}).matches(labels) == matches


@given(st.sampled_from(["none", "select", "treeSelect"]), st.text("ab!=,() in.-/\n") | st.text())
def test_any_annotation_gives_a_reach_or_an_error_that_names_it(name, text):
    try:
        reach = propagation_selector({f"propagate.hnc.x-k8s.io/{name}": text})
    except ValueError as error:
        assert f"propagate.hnc.x-k8s.io/{name}" in str(error)
    else:
        assert reach is None or name == "none" or bool(reach.keys) == bool(text.strip())
