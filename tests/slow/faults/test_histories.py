"""However a cluster came to hold some objects, it ends like a fresh one that is given only those."""

import copy

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from tests.slow.faults.harness import require_same
from tests.support.api import encoded, eventually, path_of
from tests.support.cluster import role_ref, subjects, unique
from tests.support.family import await_line

ROOTS, CHILDREN = ("a", "b"), ("c", "d")
anywhere = st.sampled_from(ROOTS + CHILDREN)
AUDIENCES = {
    "names": lambda at: {"to": {"names": [at("b"), at("d")]}},
    "subtree": lambda at: {"to": {"subtreeOf": [at("a")]}},
    "label": lambda at: {"to": {"selector": {"matchLabels": {at("tier"): "gold"}}, "allowUnprotectedLabels": True}},
    "below": lambda at: {"toDescendants": True},
}


class Site:
    """Four namespaces in one cluster, which `show` makes hold what a model says."""

    def __init__(self, cluster, prefix):
        self.cluster, self.admin, self.prefix = cluster, cluster.admin, prefix
        self._shown = {}

    def at(self, name):
        return self.prefix + name

    def plant(self, parents):
        for name in ROOTS:
            self.admin.create("Namespace", "", self.at(name))
        for name in sorted(CHILDREN, key=lambda each: len(line(parents, each))):
            self.admin.create("SubNamespace", self.at(parents[name]), self.at(name))
            eventually(lambda name=name: self.admin.get("Namespace", "", self.at(name)))

    def show(self, objects):
        """It does not wait for the operator."""
        wanted = {key: self._fields(key, value) for key, value in objects.items()}
        for key in sorted(self._shown.keys() | wanted.keys()):
            (kind, where, name), fields = key, wanted.get(key)
            if fields == self._shown.get(key):
                continue
            if kind == "Label":
                self.admin.label(self.at(where), {self.at("tier"): fields})
                continue
            if (
                kind in ("Export", "Secret")
                and fields
                and key in self._shown
                and fields.get("type") == self._shown[key].get("type")
            ):
                path = path_of(kind, self.at(where), name)
                patch = [{"op": "replace", "path": f"/{field}", "value": value} for field, value in fields.items()]
                self.admin.request("PATCH", path, patch, "application/json-patch+json")
                continue
            if key in self._shown:
                self.admin.delete(kind, self.at(where), name)
            if fields:
                self.admin.create(kind, self.at(where), name, **fields)
        self._shown = wanted

    def _fields(self, key, value):
        kind, where, name = key
        return {
            "Label": lambda: value,
            "Secret": lambda: {"data": encoded({value[0]: value[1]}), "type": f"example.com/{value[2]}"},
            "Export": lambda: {"spec": {"name": name, "keys": [{"key": "key"}], **AUDIENCES[value](self.at)}},
            "Import": lambda: {"spec": {"from": self.at(value)}},
            "RoleBinding": lambda: {"roleRef": role_ref("ClusterRole", value), "subjects": subjects(where)},
        }[kind]()

    def state(self):
        lines = []
        for name in map(self.at, ROOTS + CHILDREN):
            lines.append(f"{name} {sorted(self.cluster.labels(name).items())}")
            for kind in ("Secret", "RoleBinding", "Import", "Export"):
                for each in self.admin.list(kind, name):
                    status, origin = (
                        each.get("status", {}),
                        each["metadata"].get("annotations", {}).get("hedgerow.dev/origin"),
                    )
                    assert status.get("observedGeneration") == each["metadata"].get("generation")
                    facts = (
                        origin,
                        *map(each.get, ("data", "type", "roleRef")),
                        status.get("copies"),
                        [one["reason"] for one in status.get("conditions", ())],
                    )
                    lines.append(f"{name} {kind} {each['metadata']['name']} {facts}")
        return "\n".join(lines)


def line(parents, name):
    return [parents[name], *line(parents, parents[name])] if name in parents else []


class History(RuleBasedStateMachine):
    def __init__(self, lived_in, fresh, seen):
        super().__init__()
        self.fresh, self.seen = fresh, seen
        self.site, self.parents = Site(lived_in, f"{unique('history')}-"), {"c": "a", "d": "c"}
        self.objects = {("Secret", name, f"of-{name}"): ("key", "0", "one") for name in ROOTS + CHILDREN}
        self.objects |= {("RoleBinding", name, f"of-{name}"): "view" for name in ROOTS}
        self.objects |= {("Export", "a", "of-a"): "subtree", ("Import", "d", "from-a"): "a"}
        self.past = []
        self.site.plant(self.parents)
        self.site.show(self.objects)

    def change(self, changes):
        self.past.append(copy.copy(self.objects))
        self.objects = {key: value for key, value in (self.objects | changes).items() if value}
        self.site.show(self.objects)

    @rule(owner=anywhere, audience=st.sampled_from(sorted(AUDIENCES)), receiver=anywhere)
    def grant(self, owner, audience, receiver):
        accepted = {("Import", receiver, f"from-{owner}"): owner} if owner != receiver else {}
        self.change({("Export", owner, f"of-{owner}"): audience, **accepted})

    @precondition(lambda self: any(kind in ("Export", "Import") for kind, _, _ in self.objects))
    @rule(data=st.data())
    def withdraw(self, data):
        self.change(
            {data.draw(st.sampled_from(sorted(key for key in self.objects if key[0] in ("Export", "Import")))): None}
        )

    @rule(name=anywhere, tier=st.sampled_from(["gold", "iron", None]))
    def relabel(self, name, tier):
        self.change({("Label", name, ""): tier})

    @rule(name=anywhere, source=st.none() | st.tuples(*map(st.sampled_from, (["key", "wrong"], "123", ["one", "two"]))))
    def break_or_rotate(self, name, source):
        self.change({("Secret", name, f"of-{name}"): source})

    @rule(name=anywhere, role=st.sampled_from(["view", "edit", None]))
    def rebind(self, name, role):
        self.change({("RoleBinding", name, f"of-{name}"): role})

    @precondition(lambda self: self.past)
    @rule(data=st.data())
    def roll_back(self, data):
        self.change(dict.fromkeys(self.objects) | data.draw(st.sampled_from(self.past)))

    @rule(name=st.sampled_from(CHILDREN), to=anywhere)
    def move(self, name, to):
        admin, at, old = self.site.admin, self.site.at, self.parents[name]
        if name in (to, *line(self.parents, to)) or to == old:
            return
        if admin.get("SubNamespace", at(to), at(name)):  # left by an earlier move, and so no consent
            self.site.cluster.reason("SubNamespace", at(to), at(name), "Moved")
            admin.delete("SubNamespace", at(to), at(name))
        admin.create("SubNamespace", at(to), at(name), spec={"keepAccess": True})
        admin.create(
            "Handover", at(line(self.parents, name)[-1]), unique("move"), spec={"namespace": at(name), "to": at(to)}
        )
        self.parents[name] = to
        await_line(self.site.cluster, at(name), *map(at, line(self.parents, name)))

    def teardown(self):
        twin = Site(self.fresh, self.site.prefix)
        twin.plant(self.parents)
        twin.show(self.objects)
        for cluster in (self.site.cluster, self.fresh):
            cluster.idle()
        eventually(lambda: require_same(self.site.state(), twin.state(), "the cluster remembers its past"))
        self.seen.append(twin.state().replace(twin.prefix, ""))


@pytest.mark.timeout(1200)
def test_the_end_depends_only_on_the_final_objects(own_cluster, cluster, request):
    examples, steps = (60, 30) if request.config.getoption("--all-faults") else (6, 15)
    seen, limits = [], settings(max_examples=examples, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(lambda: History(own_cluster, cluster, seen), settings=limits)
    assert len(set(seen)) > examples / 2
