"""Plays a scenario once without a fault, and holds every other run of it against that."""

import difflib
import json
import re
from collections import Counter
from contextlib import contextmanager

from tests.slow.faults.faults import Fault
from tests.support.api import Refused, eventually
from tests.support.cluster import unique

PATIENCE_SECONDS = 60
_VOLATILE = ("uid", "resourceVersion", "creationTimestamp", "managedFields", "generation", "lastTransitionTime")
# UIDs, hashes of names, and the time at which an install's revision started.
_BY_CHANCE = re.compile(r'[0-9a-f]{8}-[0-9a-f-]{27}|\b[0-9a-f]{10,64}\b|startedAt[\\": ]+[-0-9T:]+')


def state_of(cluster, prefix, kinds):
    """The objects that bear the prefix or lie in a namespace that does, spelled as in any other run."""

    def steady(value):
        if isinstance(value, dict):
            return {key: steady(each) for key, each in value.items() if key not in _VOLATILE}
        return list(map(steady, value)) if isinstance(value, list) else value

    admin = cluster.admin
    namespaces = [each for each in admin.list("Namespace") if each["metadata"]["name"].startswith(prefix)]
    found = {f"Namespace {namespace['metadata']['name']}": namespace for namespace in namespaces}
    for kind in kinds:
        kind, _, elsewhere = kind.partition("@")  # a namespace that runs share, or "-" for none
        for where in (
            [elsewhere.strip("-")] if elsewhere else [namespace["metadata"]["name"] for namespace in namespaces]
        ):
            listed = (each for each in admin.list(kind, where) if not elsewhere or prefix in each["metadata"]["name"])
            found |= {f"{kind} {where}/{each['metadata']['name']}": each for each in listed}
    found = {key: each for key, each in found.items() if not key.endswith("/kube-root-ca.crt")}
    return _BY_CHANCE.sub("#", json.dumps(steady(found), indent=1, sort_keys=True).replace(prefix, "run-"))


def require_same(found, expected, what):
    lines = difflib.unified_diff(expected.splitlines(), found.splitlines(), "expected", "found", n=6, lineterm="")
    assert found == expected, f"{what}:\n" + "\n".join(lines)
    return True


class Persistent:
    """A user who tries again while the webhook or the API server is down."""

    def __init__(self, user):
        self._user = user

    def __getattr__(self, verb):
        def call(*arguments, **options):
            def attempt():
                try:
                    return [getattr(self._user, verb)(*arguments, **options)]
                except Refused as error:
                    if error.code < 500:
                        raise RuntimeError(error) from error
                    raise

            return eventually(attempt, PATIENCE_SECONDS, OSError)[0]

        return call


class Run:
    def __init__(self, stage, scenario, fault, clean=None, patience=PATIENCE_SECONDS):
        self.cluster, self.admin = stage.cluster, Persistent(stage.cluster.admin)
        self.prefix = f"{unique('run')}x-"
        self.states, self.counts, self.writes = [], Counter(), 0
        self._stage, self._scenario, self._fault, self._clean, self._patience = stage, scenario, fault, clean, patience
        self._bystanders, self._secrets = [], []

    def namespace(self, name, **metadata):
        return self.admin.create("Namespace", "", self.prefix + name, **metadata)["metadata"]["name"]

    def bystander(self, created):
        """Someone else's object, which must stay exactly as it is."""
        self._bystanders.append(created)

    def never(self, namespace, text):
        """No write may carry that text into that namespace."""
        self._secrets.append((namespace, text))

    @contextmanager
    def operator_paused(self):
        """Its writes wait, so that it cannot come between two of the user's."""
        self._stage.proxy.writes_may_pass.clear()
        yield
        self._stage.proxy.writes_may_pass.set()

    @contextmanager
    def step(self, until, nature=""):
        """`until` tells the clean run that the step is over. Any other run must then reach the same state."""
        self._fault.before_step(nature)
        yield
        self._fault.after_actions()
        self._require_no_harm()
        if self._clean:
            self._await_state(len(self.states))
        else:
            eventually(until, PATIENCE_SECONDS)
        self._stage.settle()
        self._fault.after_step()
        self.states.append(self._state())

    def _state(self):
        return eventually(lambda: state_of(self.cluster, self.prefix, self._scenario.kinds), 60, OSError)

    def _await_state(self, number):
        """Each blow of the fault renews the patience, as it may have cost the operator a restart."""
        what = f"the state after step {number + 1} differs from the clean run's"
        while True:
            struck = self._fault.struck
            try:
                return eventually(lambda: require_same(self._state(), self._clean.states[number], what), self._patience)
            except AssertionError:
                if self._fault.struck == struck:
                    raise

    def play(self):
        stage, proxy, audit = self._stage, self._stage.proxy, self.cluster.lab.folder / "audit.log"
        steps = self._scenario.play(self)
        next(steps)  # sets the scene
        stage.settle()
        start, self._fault.stage, proxy.committed = audit.stat().st_size, stage, []
        proxy.concerns = lambda request, body: self.prefix in request.path or self.prefix.encode() in body
        proxy.fault = self._fault
        try:
            next(steps, None)
            self._fault.after_scenario()
            if self._clean:
                self._await_state(len(self.states) - 1)
            stage.settle()
        finally:
            proxy.fault = Fault()
            proxy.writes_may_pass.set()
        self.writes = len(proxy.committed)
        self.counts = self._lives(audit.read_bytes()[start:])
        self._require_no_harm()
        return self

    def _lives(self, log):
        """Creations and deletions by the operator or the user, by the API server's own account."""
        counts = Counter()
        for entry in map(json.loads, log.splitlines()):
            target, code = entry["objectRef"], entry["responseStatus"]["code"]
            address = f"{target['resource']} {target.get('namespace', '')}/{target.get('name', '')}"
            happened = "created" if code == 201 else "deleted" if entry["verb"] == "delete" and code < 300 else None
            if (
                happened
                and self.prefix in address
                and target["resource"] != "events"
                and "dryRun" not in entry["requestURI"]
            ):
                counts[happened, _BY_CHANCE.sub("#", address.replace(self.prefix, "run-"))] += 1
        return counts

    def _require_no_harm(self):
        for before in self._bystanders:
            meta = before["metadata"]
            assert self.admin.get(before["kind"], meta["namespace"], meta["name"]) == before, (
                f"{meta['name']} is not ours, and was changed"
            )
        for namespace, text in self._secrets:
            leaks = [path for path, body in self._stage.proxy.committed if f"/{namespace}/" in path and text in body]
            assert not leaks, f"it crossed without consent: {leaks}"

    def require_like_the_clean_run(self, restart):
        assert self._fault.struck, "the fault never happened"
        more, fewer = self.counts - self._clean.counts, self._clean.counts - self.counts
        surplus = Counter(happened for happened, _ in more.elements())
        assert (self._fault.loses_records or not fewer) and max(surplus.values(), default=0) <= self._fault.surplus, (
            f"more: {more}; fewer: {fewer}"
        )
        if restart:
            self._stage.kill()
            self._stage.await_leader()
        self._stage.settle()
        assert self._stage.proxy.committed[self.writes :] == [], "it went on writing"
