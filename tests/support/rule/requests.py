"""How the machine chooses, asks a back end, and has the oracle judge the result.

A back end has `prefix` for its names, `on_lost_access`, `admin_rules`, and these methods:

    send(request)   returns the stored object, or raises `Refusal`
    at_rest(check)  lets the operator finish, and calls `check` with the `State`
    restart()       of the operator
    restore()       of the whole cluster, from a backup of this moment. The `State` shows the old UIDs
    close()
"""

import itertools

from tests.support.api import manifest
from tests.support.rule import manifests
from tests.support.rule.installs import bundle_of
from tests.support.rule.manifests import binding
from tests.support.rule.oracle import Oracle
from tests.support.rule.record import CONSENTS, Violation, is_installed
from tests.support.rule.state import ADMIN, DEPUTY, USERS, Key, Request, subjects_of


class Refusal(Exception):
    """The API server or admission said no."""


class Requests:
    def __init__(self, backend, tally, random):
        self.backend, self.tally, self.random = backend, tally, random
        self.oracle = Oracle(backend.on_lost_access)
        self.history = []
        self.numbers = itertools.count(1)

    def teardown(self):
        self.tally.update(self.oracle.seen, examples=1)
        self.backend.close()

    # Choosing

    @property
    def state(self):
        return self.oracle.last

    def pick(self, options):
        options = list(options)
        return self.random.choice(options) if options else None

    def one_in(self, count):
        return self.pick(range(count)) == count - 1

    def somewhere(self, preferred=()):
        return self.pick(preferred if preferred and not self.one_in(4) else self.state.parents)

    def with_parent(self):
        return [each for each, above in self.state.parents.items() if above]

    def with_children(self):
        return sorted(filter(None, set(self.state.parents.values())))

    def roots(self):
        return [name for name, parent in self.state.parents.items() if not parent]

    def author_of(self, key):
        return self.oracle.record.author_of(self.state.get(*key))

    def written(self, *kinds):
        """What users wrote, as opposed to copies and installed objects."""
        found = (each for kind in kinds for each in self.state.of(kind))
        return [key for key, body in found if self.author_of(key) and not is_installed(body)]

    def someone_who_may(self, verb, key):
        """Now and then anyone, who is likely to be refused."""
        able = [user for user in USERS if self.state.holds(user, key.namespace or key.name, (verb, key.resource))]
        if key.kind in CONSENTS and self.one_in(10):
            return DEPUTY
        return self.pick(USERS if self.one_in(8) else able or [ADMIN])

    # Asking

    def send(self, verb, key, body=None, user=None, wait=True):
        request = Request(user or self.someone_who_may(verb, key), verb, key, body)
        is_tenant = request.user != ADMIN
        self.history.append(f"{request.user}: {verb} {key} {_brief(body)}")
        self.tally["steps"] += 1
        try:
            self.oracle.admit(request, self.backend.send(request))
        except Refusal as refusal:
            self.history[-1] += f"\n    refused: {refusal}"
            self.tally["refused"] += is_tenant
            return False
        self.tally["accepted"] += is_tenant
        if wait:
            self.rest()
        return True

    def rest(self):
        try:
            self.backend.at_rest(self.oracle.check)
        except Violation as violation:
            setting = self.backend.on_lost_access
            violation.add_note("\n".join((f"With onLostAccess: {setting}, after:", *self.history)))
            raise

    def create(self, kind, namespace, name, /, user=None, wait=True, **fields):
        return self.send("create", Key(kind, namespace, name), manifest(kind, namespace, name, **fields), user, wait)

    def write(self, kind, namespace, name, /, user=None, **fields):
        if self.state.get(kind, namespace, name):
            return self.send("patch", Key(kind, namespace, name), fields, user)
        return self.create(kind, namespace, name, user=user, **fields)

    def unique(self, stem):
        return f"{self.backend.prefix}{stem}{next(self.numbers)}"

    def bind(self, namespace, role, holder, name=None, **options):
        fields = binding("ClusterRole", self.backend.prefix + role, holder)
        kind = "RoleBinding" if namespace else "ClusterRoleBinding"
        return self.create(kind, namespace, name or self.unique(role), **fields, **options)

    def marking(self, namespace):
        return self.pick(manifests.markings(self.pick(self.state.subtree(namespace)))) if self.one_in(3) else {}


def _brief(body):
    marks = {key: value for key, value in (body or {}).get("metadata", {}).items() if key in ("labels", "annotations")}
    fields = {key: value for key, value in (body or {}).items() if key not in ("apiVersion", "kind", "metadata")}
    if "roleRef" in fields:
        fields = {fields["roleRef"]["name"]: subjects_of(fields)}
    if "all.json" in fields.get("data", ()):
        fields = bundle_of(fields)
    return f"{marks or ''}{fields}"
