"""Users with random RBAC make, move and delete namespaces, share, inherit, install and lose access."""

import json

from hedgerow.lab.lab import NAMESPACE
from tests.support.api import encoded
from tests.support.rule import manifests
from tests.support.rule.existence import EXPIRED, LEVEL
from tests.support.rule.manifests import CLERKS, ROLE_RULES, TENANT_ROLES, binding, service_account, subject
from tests.support.rule.record import ACCOUNT, APP, CHART, CONSENTS, SOURCE, VALUES
from tests.support.rule.requests import Requests
from tests.support.rule.state import ADMIN, GROUPS, USERS, Key, subjects_of

MOST_NAMESPACES = 9
ROLE = "ops"  # one name for all Roles, so that they meet
CLERK = USERS[-1]  # who is given nothing but single verbs


def act(method):
    method.is_act = True
    return method


class Tenants(Requests):
    fair_work = ("copies", "inherited", "moves", "handovers", "installs", "upgrades")

    def acts(self):
        return [method for method in vars(Tenants).values() if hasattr(method, "is_act")]

    def first_acts(self):
        """Features can only meet if each is in use."""
        return self.make_namespace, self.restrict, self.export, self.grant_to_account, self.upgrade, self.move

    def start(self):
        setup = {"user": ADMIN, "wait": False}
        self.published = {}  # by namespace: every source that it has had
        for name, rules in manifests.cluster_roles(self.backend.admin_rules).items():
            self.create("ClusterRole", "", self.backend.prefix + name, rules=rules, **setup)
        self.bind("", "opt-in", service_account(NAMESPACE, "hedgerow"), **setup)
        self.bind("", "everything", service_account("gitops", "argo"), **setup)
        self.bind("", "approver", subject(self.pick(USERS)), **setup)
        first, *others = self.root_names = [self.backend.prefix + name for name in ("a", "b", "a-z")]
        for root in (first, *others):
            self.create("Namespace", "", root, **setup)
        self.rest()
        for root in (first, *others):
            self.found(root)
        self.create("SubNamespace", first, f"{first}-x", spec={})
        for action in self.first_acts():
            action()

    def finish(self):
        """Most moves are refused, so each example ends with one between tenants that a cluster admin makes."""
        name = self.pick(self.with_parent())
        home = self.state.line(name)[-1] if name else None
        to = self.pick(root for root in self.roots() if root != home and not self.state.get("SubNamespace", root, name))
        if name and to:
            self.create("SubNamespace", to, name, user=ADMIN, spec={})
            self.create("Handover", home, self.unique("move"), user=ADMIN, spec={"namespace": name, "to": to})
            self.renew()
            self.rotate()

    def found(self, root):
        self.bind(
            root, "landlord" if self.one_in(3) else "owner", subject(self.pick((*USERS[:-1], "team"))), user=ADMIN
        )
        if self.one_in(2):
            self.bind(root, self.pick(TENANT_ROLES), subject(self.pick(USERS[:-1])), user=ADMIN)

    def clerk_or_none(self, namespace, *roles):
        """Now and then someone is given just these verbs, and tries."""
        if namespace in self.state.parents and self.one_in(3):
            for role in roles:
                self.bind(namespace, role, subject(CLERK), user=ADMIN)
            return CLERK
        return None

    # The tree

    @act
    def make_namespace(self):
        if len(self.state.parents) < MOST_NAMESPACES:
            parent = self.somewhere(self.with_parent())
            spec = {"cascade": self.one_in(2), **({"deletionPolicy": "Keep"} if self.one_in(4) else {})}
            self.create("SubNamespace", parent, f"{parent}-{self.pick('xyz')}", spec=spec)

    @act
    def delete_namespace(self):
        if key := self.pick(self.written("SubNamespace")):
            is_direct = self.one_in(3) and key.name in self.state.parents
            self.send("delete", Key("Namespace", "", key.name) if is_direct else key)

    @act
    def reuse_name(self):
        """A root goes. Its name is taken by the tree whose prefix it has, or by a new team."""
        name, parent = self.root_names[-1], self.root_names[0]
        if name in self.roots():
            self.send("delete", Key("Namespace", "", name), user=ADMIN)
        if name in self.state.parents:
            return
        if self.one_in(2) and parent in self.state.parents:
            self.create("SubNamespace", parent, name, spec={})
        elif self.create("Namespace", "", name, user=ADMIN):
            self.found(name)
        self.import_()

    @act
    def claim(self):
        """A namespace is kept when its SubNamespace goes, and someone writes another."""
        name = self.pick(self.with_parent())
        key = Key("SubNamespace", self.state.parents.get(name), name)
        if name and self.state.get(*key):
            self.send("patch", key, {"spec": {"deletionPolicy": "Keep", "cascade": True}})
            self.send("delete", key)
        if name in self.state.parents and not self.state.get(*key):
            spec = self.pick([{}, {"deletionPolicy": "Delete"}, {"deletionPolicy": "Delete", "ttl": EXPIRED}])
            self.create(*key, user=self.clerk_or_none(key.namespace, "create-subnamespaces"), spec=spec)

    @act
    def doom(self):
        if key := self.pick(self.written("SubNamespace")):
            spec = self.pick([{"ttl": EXPIRED}, {"deletionPolicy": "Delete"}, {"deletionPolicy": "Keep"}])
            self.send("patch", key, {"spec": spec}, self.clerk_or_none(key.namespace, "patch-subnamespaces"))

    @act
    def preview(self):
        """It gets a guest, who makes a child. Then its time runs out."""
        parent = self.somewhere()
        key, guest = Key("SubNamespace", parent, f"{parent}-pr"), self.pick(USERS[:-1])
        self.create(*key, spec={"ttl": "1h", "cascade": True})
        if self.state.parents.get(key.name) == parent and self.state.get(*key):
            self.bind(key.name, "owner", subject(guest))
            spec = {"deletionPolicy": "Keep"} if self.one_in(2) else {}
            self.create("SubNamespace", key.name, f"{key.name}-x", user=guest, spec=spec)
            self.send("patch", key, {"spec": {"ttl": EXPIRED}}, ADMIN)
            self.send("delete", key, user=ADMIN)

    @act
    def move(self):
        """One side agrees, or both in turn. It favours a place that asks for the namespace, or once held it."""
        name, state = self.somewhere(self.with_parent()), self.state
        others = [parent for parent in state.parents if parent not in (*state.subtree(name), state.parents[name])]
        asking = [other for other in others if state.get("SubNamespace", other, name)]
        to = None if self.one_in(8) else self.pick(asking or others)
        sides = self.pick(["old new", "new old", "old new", "new old", "old", "new"]).split()
        for index, side in enumerate(sides if to else ["old"]):
            if index and self.one_in(4):
                self.lose_access()
            if side == "new":
                self.create("SubNamespace", to, name, spec={"keepAccess": self.one_in(4)})
            else:
                line, spec = self.state.line(name), {"namespace": name, **({"to": to} if to else {})}
                home = self.pick(line) if self.one_in(6) else line[-1]
                user = ADMIN if self.one_in(4) else self.clerk_or_none(home, "create-handovers", "create-subnamespaces")
                self.create("Handover", home, self.unique("move"), user=user, spec=spec)

    @act
    def accept_handover(self):
        specs = (body["spec"] for _, body in self.state.of("Handover"))
        wanted = (Key("SubNamespace", spec.get("to"), spec["namespace"]) for spec in specs)
        if key := self.pick(key for key in wanted if key.namespace in self.state.parents and not self.state.get(*key)):
            self.create(*key, spec={})

    @act
    def restrict(self):
        here, kind = self.somewhere(self.with_children()), self.pick(["InstallPolicy", "LimitRange", "Namespace"])
        if kind == "InstallPolicy":
            spec = {"approval": self.pick(["OnEscalation", "Manual"]), "separateApprover": self.one_in(2)}
            spec["namespaces"] = {"names": [here]}
            self.write(kind, "", f"{self.backend.prefix}policy", user=ADMIN, spec=spec)
        elif kind == "LimitRange":
            self.create(kind, here, self.unique("limit"), user=ADMIN, spec={"limits": []})
        elif LEVEL not in self.state.get(kind, "", here)["metadata"]["labels"]:
            self.write(kind, "", here, user=ADMIN, metadata={"labels": {LEVEL: "restricted"}})

    # Sharing

    def store_value(self, home):
        self.write("Secret", home, manifests.source_of(home), data=encoded({"value": self.unique("value")}))

    def audience(self):
        to = self.pick([{"all": True}, {"subtreeOf": [self.somewhere()]}, {}])
        to |= {"names": [self.somewhere(self.root_names[-1:])]} if self.one_in(2) else {}
        return to | ({"except": [self.somewhere(self.with_children())]} if self.one_in(2) else {})

    @act
    def export(self):
        home = self.somewhere(self.roots())
        if not self.state.get("Secret", home, manifests.source_of(home)):
            self.store_value(home)
        self.write("Export", home, "db", spec=manifests.export_spec(home, self.audience(), descends=self.one_in(2)))
        self.import_()

    @act
    def import_(self, resource="secrets"):
        """It favours a namespace that the Export names."""
        offers = (offer for offer in self.state.of("Export") if offer[1]["spec"]["resource"] == resource)
        key, export = self.pick(offers) or (Key("Export", self.somewhere(), ""), None)
        named = [name for name in export["spec"]["to"]["names"] if name in self.state.parents] if export else []
        wanted = Key("Import", self.somewhere(named), f"{resource}-from-{key.namespace}")
        if wanted.namespace != key.namespace and not self.state.get(*wanted):
            self.create(*wanted, spec={"from": key.namespace, "resource": resource})

    @act
    def rotate(self):
        if key := self.pick(self.written("Secret")):
            self.store_value(key.namespace)

    # Access

    @act
    def grant(self):
        here = self.somewhere(self.with_children())
        name = "system:image-pullers" if self.one_in(4) else None
        self.bind(here, self.pick(TENANT_ROLES), subject(self.pick((*USERS[:-1], "team"))), name, **self.marking(here))

    @act
    def grant_one_verb(self):
        self.bind(self.somewhere(self.roots()), self.pick(CLERKS), subject(CLERK))

    @act
    def grant_to_account(self):
        """To an install's, whose author may not hold as much, or to one of a name that may be reused."""
        installs = [key.namespace for key in self.written("ScopedInstall")]
        home = self.pick(installs if installs and self.one_in(2) else self.root_names[-1:])
        self.bind(self.somewhere(), self.pick(["sharer", "landlord"]), service_account(home), user=ADMIN)

    @act
    def grant_by_role(self):
        """Writes a Role, binds it, or both. A binding may outlive its Role."""
        bound = [key.namespace for key, body in self.state.of("RoleBinding") if body["roleRef"]["kind"] == "Role"]
        here = self.somewhere([name for home in bound for name in self.state.line(home)[1:]] or self.with_parent())
        key = Key("Role", here, ROLE)
        if not self.state.get(*key):
            self.create(*key, rules=self.pick(ROLE_RULES), **self.marking(here))
        elif self.author_of(key) and self.one_in(2):
            self.write(*key, rules=self.pick(ROLE_RULES))
        if not self.one_in(4):
            fields = binding("Role", ROLE, subject(self.pick(USERS[:-1])))
            self.create("RoleBinding", here, self.unique(ROLE), **fields, **self.marking(here))
        if self.one_in(3) and key in self.written("Role"):
            self.send("delete", key)

    @act
    def withdraw(self):
        kinds = ("Export", "Import", "Handover", "Approval", "Secret", "Role", "RoleBinding", "InstallPolicy")
        if key := self.pick(self.written(*kinds, "LimitRange")):
            self.send("delete", key)

    @act
    def lose_access(self):
        """The author of a consent loses the bindings that reach its namespace. Someone else may take over."""
        if key := self.pick(self.written(self.pick(["Handover", *CONSENTS])) or self.written(*CONSENTS)):
            author, line = self.author_of(key), self.state.line(key.namespace)
            for held in self.written("RoleBinding", "ClusterRoleBinding") if author in USERS else ():
                holders = {author, *GROUPS[author]} & set(subjects_of(self.state.get(*held) or {}))
                if holders and held.namespace in ("", *line):
                    self.send("delete", held, user=ADMIN)
            if not self.one_in(3):
                self.bind(line[-1], "owner", subject(self.pick(USERS[:-1])), user=ADMIN)

    @act
    def renew(self):
        if key := self.pick(self.written(*CONSENTS)):
            self.send("patch", key, {"metadata": {"annotations": {"hedgerow.dev/renewed": self.unique("renewal")}}})

    # Installs

    def publish(self, here, user=None):
        """A new revision, or one that was there before."""
        receiver = self.somewhere() if self.one_in(3) else self.root_names[1]
        holder = self.pick(USERS) if self.one_in(6) else USERS[0]
        earlier = self.published.setdefault(here, [])
        earlier.append(manifests.bundle(here, self.unique("revision"), receiver, holder, has_token=self.one_in(2)))
        self.write("ConfigMap", here, SOURCE, user=user, data=self.pick(earlier) if self.one_in(3) else earlier[-1])

    def give_values(self, here, user=None):
        """One of few, so that they come back."""
        self.write("ConfigMap", here, VALUES, user=user, data={"values.yaml": json.dumps({"value": self.pick("abc")})})

    @act
    def install(self):
        here = self.somewhere()
        if self.state.get("ScopedInstall", here, APP):
            return
        if not self.state.get("ServiceAccount", here, ACCOUNT):
            self.create("ServiceAccount", here, ACCOUNT, user=ADMIN)
        self.bind(here, "installer", service_account(here), user=ADMIN, **self.marking(here))
        self.publish(here, user=ADMIN)
        self.give_values(here, user=ADMIN)
        self.write("ConfigMap", here, CHART, user=ADMIN, data=manifests.CHART_FILES)
        self.create("ScopedInstall", here, APP, spec=manifests.INSTALL_SPEC)

    @act
    def upgrade(self):
        """The source or the values change. Then people approve, or the spec is edited, or nothing more happens."""
        if not self.written("ScopedInstall"):
            self.install()
        if key := self.pick(self.written("ScopedInstall")):
            for change in self.pick([*[[self.publish]] * 3, [self.give_values], [self.publish, self.give_values]]):
                change(key.namespace, self.clerk_or_none(key.namespace, "patch-configmaps"))
            if self.one_in(5):
                is_named = self.state.get(*key)["spec"].get("format") == "Helm"
                self.send("patch", key, {"spec": {"format": "Auto" if is_named else "Helm"}})
            for _ in range(self.pick([0, 1, 2, 2, 3])):
                self.approve_plan(key)

    @act
    def upgrade_often(self):
        """Only a source that has had several revisions can go back to one."""
        for _ in range(3):
            self.upgrade()

    @act
    def approve(self):
        if key := self.pick(self.written("ScopedInstall")):
            self.approve_plan(key)

    def approve_plan(self, key):
        if plan := self.state.get(*key).get("status", {}).get("plan"):
            spec = {"install": APP, "planDigest": plan["digest"], "decision": "Approve"}
            self.create("Approval", key.namespace, self.unique("approval"), spec=spec)

    # The operator

    @act
    def restart_or_restore(self):
        event = self.pick(["restart", "restore"])
        self.history.append(event)
        getattr(self.backend, event)()
        self.rest()
