"""Users with random RBAC make, move and delete namespaces, share, inherit, install and lose access.

A back end has `prefix` for its names, `on_lost_access`, and three methods:

    send(request)   returns the stored object, or raises `Refusal`
    at_rest(check)  lets the operator finish, and calls `check` with the `State`
    close()
"""

import itertools
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from hedgerow.lab.lab import NAMESPACE
from tests.support.api import encoded, manifest
from tests.support.rule import manifests
from tests.support.rule.manifests import CLUSTER_ROLES, ROLE_RULES, TENANT_ROLES, binding, service_account, subject
from tests.support.rule.oracle import ACCOUNT, APP, CONSENTS, SOURCE, Oracle, Violation, is_installed
from tests.support.rule.state import ADMIN, GROUPS, USERS, Key, Request, subjects_of

MOST_NAMESPACES = 8
ROLE = "ops"  # one name for all Roles, so that they meet
# The same draw whatever the state: Hypothesis cannot go on if a lab's timing changes what is drawn.
_INDEX = st.sampled_from(range(120))


class Refusal(Exception):
    """The API server or admission said no."""


class Tenants(RuleBasedStateMachine):
    def __init__(self, backend, tally: Counter):
        super().__init__()
        self.backend, self.tally = backend, tally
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
        return options[self.data.draw(_INDEX) % len(options)] if options else None

    def one_in(self, count):
        return self.pick(range(count)) == count - 1

    def somewhere(self, preferred=()):
        return self.pick(preferred if preferred and not self.one_in(4) else self.state.parents)

    def with_parent(self):
        return [each for each, above in self.state.parents.items() if above]

    def with_children(self):
        return sorted(filter(None, set(self.state.parents.values())))

    def subtree(self, top):
        return [parent for parent in self.state.parents if top in self.state.line(parent)]

    def written(self, *kinds):
        """What users wrote, as opposed to copies and installed objects."""
        found = (each for kind in kinds for each in self.state.of(kind))
        return [key for key, body in found if self.oracle.author_of(body) and not is_installed(body)]

    def someone_who_may(self, verb, key):
        """Now and then anyone, who is likely to be refused."""
        able = [user for user in USERS if self.state.holds(user, key.namespace or key.name, (verb, key.resource))]
        return self.pick(USERS if self.one_in(8) else able or [ADMIN])

    # Asking

    def send(self, verb, key, body=None, user=None, wait=True):
        request = Request(user or self.someone_who_may(verb, key), verb, key, body)
        is_tenant = request.user != ADMIN
        self.history.append(f"{request.user}: {verb} {key} {_brief(body)}")
        try:
            self.oracle.admit(request, self.backend.send(request))
            if wait:
                self.backend.at_rest(self.oracle.check)
        except Refusal as refusal:
            self.history[-1] += f"\n    refused: {refusal}"
            self.tally["refused"] += is_tenant
            return False
        except Violation as violation:
            setting = self.backend.on_lost_access
            violation.add_note("\n".join((f"With onLostAccess: {setting}, after:", *self.history)))
            raise
        self.tally["accepted"] += is_tenant
        return True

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
        return self.pick(manifests.markings(self.pick(self.subtree(namespace)))) if self.one_in(3) else {}

    @initialize(data=st.data())
    def start(self, data):
        self.data, setup = data, {"user": ADMIN, "wait": False}
        for name, rules in CLUSTER_ROLES.items():
            self.create("ClusterRole", "", self.backend.prefix + name, rules=rules, **setup)
        self.bind("", "opt-in", service_account(NAMESPACE, "hedgerow"), **setup)
        self.bind("", "approver", subject(self.pick(USERS)), **setup)
        first, second = self.backend.prefix + "a", self.backend.prefix + "b"
        for root in (first, second):
            self.create("Namespace", "", root, **setup)
            self.bind(root, self.pick(["owner", "landlord"]), subject(self.pick((*USERS, "team"))), **setup)
            self.bind(root, self.pick(TENANT_ROLES), subject(self.pick(USERS)), **setup)
        self.backend.at_rest(self.oracle.check)
        self.create("SubNamespace", first, f"{first}-x", spec={})
        # Hypothesis turns rules off at random, and features can only meet if each is in use.
        for action in (self.make_namespace, self.restrict_installs, self.export, self.upgrade, self.move):
            action()

    # The tree

    @rule()
    def make_namespace(self):
        if len(self.state.parents) < MOST_NAMESPACES:
            parent = self.somewhere(self.with_parent())
            spec = {"cascade": self.one_in(2), **({"deletionPolicy": "Keep"} if self.one_in(4) else {})}
            self.create("SubNamespace", parent, f"{parent}-{self.pick('xyz')}", spec=spec)

    @rule()
    def delete_namespace(self):
        if key := self.pick(self.written("SubNamespace")):
            is_direct = self.one_in(3) and key.name in self.state.parents
            self.send("delete", Key("Namespace", "", key.name) if is_direct else key)

    @rule()
    def move(self):
        """One side agrees, or both in turn. It favours a place that asks for the namespace, or once held it."""
        name = self.somewhere(self.with_parent())
        others = [
            parent for parent in self.state.parents if parent not in (*self.subtree(name), self.state.parents[name])
        ]
        asking = [other for other in others if self.state.get("SubNamespace", other, name)]
        to = None if self.one_in(8) else self.pick(asking or others)
        sides = self.pick(["old new", "new old", "old", "old", "new"]).split()
        for index, side in enumerate(sides if to else ["old"]):
            if index and self.one_in(3):
                self.lose_access()
            if side == "new":
                self.create("SubNamespace", to, name, spec={})
            else:
                line, spec = self.state.line(name), {"namespace": name, **({"to": to} if to else {})}
                self.create("Handover", self.pick(line) if self.one_in(4) else line[-1], self.unique("move"), spec=spec)

    @rule()
    def accept_handover(self):
        specs = (body["spec"] for _, body in self.state.of("Handover"))
        wanted = [Key("SubNamespace", spec.get("to"), spec["namespace"]) for spec in specs]
        if key := self.pick(
            each for each in wanted if each.namespace in self.state.parents and not self.state.get(*each)
        ):
            self.create(*key, spec={})

    # Sharing

    def store_value(self, home):
        self.write("Secret", home, manifests.secret_of(home), data=encoded({"value": self.unique("value")}))

    @rule()
    def export(self):
        home = self.somewhere([each for each, above in self.state.parents.items() if not above])
        if not self.state.get("Secret", home, manifests.secret_of(home)):
            self.store_value(home)
        to = self.pick([{"all": True}, {"subtreeOf": [self.somewhere()]}, {}])
        to |= {"names": [self.somewhere()]} if self.one_in(3) else {}
        to |= {"except": [self.somewhere(self.with_children())]} if self.one_in(2) else {}
        self.write("Export", home, "db", spec=manifests.export_spec(home, to, descends=self.one_in(2)))
        self.import_()

    @rule()
    def import_(self):
        home = self.somewhere([key.namespace for key, _ in self.state.of("Export")])
        keys = (Key("Import", parent, f"from-{home}") for parent in self.state.parents if parent != home)
        if key := self.pick(each for each in keys if not self.state.get(*each)):
            self.create(*key, spec={"from": home})

    @rule()
    def rotate(self):
        if key := self.pick(self.written("Secret")):
            self.store_value(key.namespace)

    # Access

    @rule()
    def grant(self):
        here = self.somewhere(self.with_children())
        name = "system:image-pullers" if self.one_in(4) else None
        self.bind(here, self.pick(TENANT_ROLES), subject(self.pick((*USERS, "team"))), name, **self.marking(here))

    @rule()
    def grant_by_role(self):
        """Writes a Role, binds it, or both. A binding may outlive its Role."""
        here = self.somewhere()
        if not (present := self.state.get("Role", here, ROLE)):
            self.create("Role", here, ROLE, rules=self.pick(ROLE_RULES), **self.marking(here))
        elif self.oracle.author_of(present) and self.one_in(2):
            self.write("Role", here, ROLE, rules=self.pick(ROLE_RULES))
        if not self.one_in(4):
            fields = binding("Role", ROLE, subject(self.pick(USERS)))
            self.create("RoleBinding", here, self.unique(ROLE), **fields, **self.marking(here))
        if self.one_in(3) and Key("Role", here, ROLE) in self.written("Role"):
            self.send("delete", Key("Role", here, ROLE))

    @rule()
    def withdraw(self):
        kinds = ("Export", "Import", "Handover", "Approval", "Secret", "Role", "RoleBinding", "InstallPolicy")
        if key := self.pick(self.written(*kinds)):
            self.send("delete", key)

    @rule()
    def lose_access(self):
        """The author of a consent loses the bindings that reach its namespace. Someone else may take over."""
        if key := self.pick(self.written(self.pick(["Handover", *CONSENTS])) or self.written(*CONSENTS)):
            author, line = self.oracle.author_of(self.state.get(*key)), self.state.line(key.namespace)
            for held in self.written("RoleBinding", "ClusterRoleBinding"):
                holders = {author, *GROUPS.get(author, ())} & set(subjects_of(self.state.get(*held)))
                if holders and held.namespace in ("", *line):
                    self.send("delete", held, user=ADMIN)
            if self.one_in(2):
                self.bind(line[-1], "owner", subject(self.pick(USERS)), user=ADMIN)

    @rule()
    def renew(self):
        if key := self.pick(self.written(*CONSENTS)):
            self.send("patch", key, {"metadata": {"annotations": {"hedgerow.dev/renewed": self.unique("renewal")}}})

    # Installs

    @rule()
    def restrict_installs(self):
        spec = {"approval": self.pick(["OnEscalation", "Manual", "OnEscalation"]), "separateApprover": self.one_in(3)}
        spec["namespaces"] = {"names": [self.somewhere(self.with_children())]}
        self.write("InstallPolicy", "", f"{self.backend.prefix}policy", user=ADMIN, spec=spec)

    def publish(self, here, user=None):
        receiver = self.somewhere() if self.one_in(3) else f"{self.backend.prefix}b"
        holder = self.pick(USERS) if self.one_in(6) else USERS[0]
        data = manifests.bundle(here, self.unique("revision"), receiver, holder, has_token=self.one_in(2))
        self.write("ConfigMap", here, SOURCE, user=user, data=data)

    @rule()
    def install(self):
        here = self.somewhere()
        if self.state.get("ScopedInstall", here, APP):
            return
        if not self.state.get("ServiceAccount", here, ACCOUNT):
            self.create("ServiceAccount", here, ACCOUNT, user=ADMIN, wait=False)
        self.bind(here, "installer", service_account(here), user=ADMIN, wait=False, **self.marking(here))
        self.publish(here, user=ADMIN)
        spec = {"serviceAccountName": ACCOUNT, "source": {"configMaps": [{"name": SOURCE}]}, "interval": "1h"}
        self.create("ScopedInstall", here, APP, spec=spec)

    @rule()
    def upgrade(self):
        if not self.written("ScopedInstall"):
            self.install()
        if key := self.pick(self.written("ScopedInstall")):
            self.publish(key.namespace)
            if not self.one_in(3):
                self.approve_plan(key)

    @rule()
    def approve(self):
        if key := self.pick(self.written("ScopedInstall")):
            self.approve_plan(key)

    def approve_plan(self, key):
        if plan := self.state.get(*key).get("status", {}).get("plan"):
            spec = {"install": APP, "planDigest": plan["digest"], "decision": "Approve"}
            self.create("Approval", key.namespace, self.unique("approval"), spec=spec)


def _brief(body):
    marks = {key: value for key, value in (body or {}).get("metadata", {}).items() if key in ("labels", "annotations")}
    return marks | {key: value for key, value in (body or {}).items() if key not in ("apiVersion", "kind", "metadata")}
