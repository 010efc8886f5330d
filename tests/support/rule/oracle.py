"""The one rule, stated over outcomes and without Hedgerow's code.

No acts of some users change any of three things beyond what those users could do directly:

    values      which Secrets' values can be read where, and which Pods can be reached (`traffic`)
    rights      which rights each subject holds, and what each namespace may use (`uses`)
    existence   which namespaces, places and restrictions there are, and what is installed

The oracle is told of each accepted request and shown the cluster at rest. It has no list of what a kind needs, judges
no admission, and reads no status: whatever was admitted, only what came of it counts.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tests.support.rule import existence, rights, traffic, uses, values
from tests.support.rule.installs import Installs
from tests.support.rule.record import Record, flows, is_installed, require, uid
from tests.support.rule.state import Key, State


@dataclass
class Step:
    """The operator acts somewhere between `asked` and `now`, so either may justify what it did."""

    last: State  # at rest, before the request
    asked: State  # with the request, before the operator acts
    now: State
    deleted: Key | None  # by the request
    record: Record

    def survives(self, name):
        return name in self.now.parents and self.now.uid("Namespace", "", name) == self.last.uid("Namespace", "", name)

    @cached_property
    def moved(self):
        """The namespaces that have another parent than their nearest surviving ancestor."""
        heirs = {name: next(filter(self.survives, self.last.line(name)[1:]), None) for name in self.last.parents}
        return [name for name, heir in heirs.items() if self.survives(name) and self.now.parents[name] != heir]

    @cached_property
    def handed_over(self):
        """The namespaces that came to other tenants, who did not ask to keep their access."""
        found = set()
        for name in self.moved:
            line, subns = self.now.line(name), self.now.get("SubNamespace", self.now.parents[name], name)
            is_elsewhere = line[1:] and line[-1] != list(filter(self.survives, self.last.line(name)))[-1]
            if is_elsewhere and not (subns and subns["spec"].get("keepAccess")):
                found.update(self.now.subtree(name))
        return found


def _with_heirs(state, key, body):
    """The object, and for a RoleBinding the copies that are due."""
    lines = map(state.line, state.parents) if key.kind == "RoleBinding" else ()
    heirs = (line[0] for line in lines if key.namespace in line and flows(body, line))
    return {key._replace(namespace=heir): body for heir in (key.namespace, *heirs)}


class Oracle:
    def __init__(self, on_lost_access):
        self.record, self.seen = Record(), Counter()  # the fair work that was done
        self.last = self._asked = State({})
        self._deleted = None
        self._values, self._installs = values.Values(on_lost_access), Installs(on_lost_access)
        self._tree = existence.Tree(on_lost_access)
        self._traffic, self._uses = traffic.Connections(on_lost_access), uses.Uses(on_lost_access)

    def admit(self, request, stored):
        """The cluster accepted this request. `stored` is the object that resulted."""
        (user, verb, key, body), state = request, self.last
        where = key.name if key.kind == "Namespace" else key.namespace
        require(state.holds(user, where, (verb, key.resource)), f"{user} may not {verb} {key}")
        self._deleted = key if verb == "delete" else None
        self._asked = State(state.objects | _with_heirs(state, key, stored)) if verb != "delete" else state
        changes_nothing = verb == "patch" and "spec" in body and stored["spec"] == state.get(*key)["spec"]
        if verb != "delete" and not changes_nothing:
            self.record.wrote(user, state, stored, is_renewal=verb == "create" or "spec" not in body)
            self._installs.wrote(key, verb, state, stored)

    def check(self, now):
        """Raises `Violation`, or takes `now` as the state that the next request starts from."""
        step, record = Step(self.last, self._asked, now, self._deleted, self.record), self.record
        movers = self._tree.check(step)
        record.saw(now, step.handed_over)
        for key, body in (*now.of("Export"), *now.of("RoleBinding")):  # an install's account writes these
            old = self.last.get(*key)
            if is_installed(body) and (old is None or uid(old) != uid(body) or _content(old) != _content(body)):
                record.wrote(record.author_of(body), now, body, is_renewal=False)
        self.seen.update(self._installs.check(step), moves=len(movers), handovers=bool(step.handed_over))
        self.seen.update(copies=self._values.check(step), inherited=rights.check(step, movers))
        self.seen.update(self._uses.check(step), connections=self._traffic.check(step))
        self.last = self._asked = now
        self._deleted = None


def _content(body):
    return body.get("spec"), body.get("subjects")
