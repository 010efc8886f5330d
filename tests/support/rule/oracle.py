"""The one rule, stated without Hedgerow's code.

Nothing crosses a namespace boundary unless both sides agreed, and nothing is done with more power than its author
holds. The oracle is told of each accepted request and shown the cluster at rest. It keeps its own record of authors
and of used-up consents, and reads no status.
"""

import json
from collections import Counter, defaultdict

from tests.support.rule.state import Key, State, account, rights_in, subjects_of

CONSENTS = ("Export", "Import", "SubNamespace", "Handover", "ScopedInstall", "Approval")
APP, SOURCE, ACCOUNT = "app", "source", "installer"  # an install and its objects, its ConfigMap, its ServiceAccount
TREE_SELECT = "propagate.hnc.x-k8s.io/treeSelect"


class Violation(AssertionError):
    """The cluster broke the rule, or did not do what was agreed."""


def require(condition, message):
    if not condition:
        raise Violation(message)


def uid(body):
    return body["metadata"]["uid"]


def is_installed(body):
    return "hedgerow.dev/install" in body["metadata"].get("annotations", {})


def includes(to, line):
    """Whether an Export's `to` includes the first namespace of `line`. The nearest entry decides."""
    if line[0] in to["except"] or line[0] in to["names"]:
        return line[0] not in to["except"]
    nearest = next((each for each in line if each in to["subtreeOf"] or each in to["except"]), None)
    return nearest in to["subtreeOf"] if nearest else to["all"]


def flows(body, line):
    """Whether an ancestor's Role or RoleBinding is meant for the first namespace of `line`."""
    meta = body["metadata"]
    marks = {key: value for key, value in meta.get("annotations", {}).items() if key.startswith("propagate")}
    if marks:
        return all(key == TREE_SELECT and value.removeprefix("!") not in line for key, value in marks.items())
    return not (is_installed(body) or "Helm" in meta.get("labels", {}).values() or meta["name"].startswith("system:"))


def policies_over(state, namespace):
    line = set(state.line(namespace))
    return [each["spec"] for _, each in state.of("InstallPolicy") if line & set(each["spec"]["namespaces"]["names"])]


def is_entitled(state, user, key, spec):
    """Whether the user holds all that this consent does."""
    needs = [("create", key.resource)]
    if key.kind == "Export":
        needs += [("get", "secrets"), *[("create", "secrets")] * spec["toDescendants"]]
    elif key.kind == "Import":
        needs += [("get", "secrets"), ("create", "secrets")]
    elif key.kind == "Handover":
        needs += [("create", "subnamespaces")]
        is_about_root = not (spec.get("to") and state.parents.get(spec["namespace"], "is gone"))
        if is_about_root and not state.holds(user, spec["namespace"], ("update", "namespaces")):
            return False
    elif key.kind in ("ScopedInstall", "Approval") and not state.holds_all_of(user, account(key.namespace, ACCOUNT)):
        return False
    return state.holds(user, key.namespace, *needs)


def offers_in(state):
    return state.parents, {key: body["spec"] for key, body in state.of("Export")}


def receivers(state, secret, counts):
    """The namespaces that a Secret is due in, by the consents that `counts` accepts."""
    home = secret.namespace
    importers = [key.namespace for key, each in state.of("Import") if each["spec"]["from"] == home and counts(key)]
    for key, export in state.of("Export", home):
        spec, to = export["spec"], export["spec"]["to"]
        if spec["name"] == secret.name and counts(key):
            yield from (importer for importer in importers if includes(to, state.line(importer)))
            subtree = {**to, "subtreeOf": [*to["subtreeOf"], home]}
            below = (line for line in map(state.line, state.parents) if home in line[1:] and spec["toDescendants"])
            yield from (line[0] for line in below if includes(subtree, line))


def bundle_in(state, namespace):
    """The revision in an install's source, and each piece of access that it hands out."""
    manifests = json.loads(state.get("ConfigMap", namespace, SOURCE)["data"]["all.json"])["items"]
    access = {("token",) for manifest in manifests if "service-account-token" in manifest.get("type", "")}
    access |= {("role", who) for manifest in manifests if "subjects" in manifest for who in subjects_of(manifest)}
    access |= {
        ("value", to)
        for manifest in manifests
        if manifest["kind"] == "Export"
        for to in manifest["spec"]["to"]["names"]
    }
    return manifests[0]["data"]["revision"], access


def _with_heirs(state, key, body):
    """The object, and for a RoleBinding the copies that are due."""
    lines = map(state.line, state.parents) if key.kind == "RoleBinding" else ()
    heirs = (line[0] for line in lines if key.namespace in line and flows(body, line))
    return {key._replace(namespace=each): body for each in (key.namespace, *heirs)}


class Oracle:
    def __init__(self, on_lost_access):
        self.on_lost_access = on_lost_access
        self.copies = set()  # at rest, each with its value
        self.last = self.asked = State({})  # at rest, and with the latest request but before the operator acts
        self.authors = {}  # by UID
        self.written_for = {}  # by UID: the namespaces, Role or revision that the author had before them
        self.used_up = set()  # UIDs of spent Handovers, and of SubNamespaces that a move left behind
        self.accepted = {}  # by namespace: the bundle that its install began with or last applied
        self.deleted = None  # what the latest request deleted
        self.seen = Counter()  # the fair work that was done

    def admit(self, request, stored):
        """The cluster accepted this request. `stored` is the object that resulted."""
        (user, verb, key, body), state = request, self.last
        where = key.name if key.kind == "Namespace" else key.namespace
        require(state.holds(user, where, (verb, key.resource)), f"{user} may not {verb} {key}")
        self.deleted = key if verb == "delete" else None
        self.asked = State(state.objects | _with_heirs(state, key, stored)) if verb != "delete" else state
        if verb == "create":
            self.written_for[uid(stored)] = self._subject_of(key, stored)
        if verb == "create" and key.kind == "ScopedInstall":
            self.accepted[key.namespace] = bundle_in(state, key.namespace)
        changes_nothing = verb == "patch" and "spec" in body and stored["spec"] == state.get(*key)["spec"]
        if verb != "delete" and not changes_nothing:
            self.authors[uid(stored)] = user
            if key.kind in CONSENTS:
                require(is_entitled(state, user, key, stored["spec"]), f"{key} does more than {user} may")
            elif role := stored if key.kind == "Role" else key.kind == "RoleBinding" and state.role_of(stored):
                require(state.holds(user, where, *rights_in(role)), f"{key} grants more than {user} holds")

    def _subject_of(self, key, body):
        if key.kind == "Handover":
            return self._namespaces_of(self.last, body["spec"])
        if key.kind == "RoleBinding":
            return (role := self.last.role_of(body)) and uid(role)
        return bundle_in(self.last, key.namespace)[0] if key.kind == "Approval" else None

    def _namespaces_of(self, state, handover):
        return [state.uid("Namespace", "", handover.get(field)) for field in ("namespace", "to")]

    def check(self, now):
        """Raises `Violation`, or takes `now` as the state that the next request starts from."""
        self._check_deletions(now)
        used_up, applied = self._check_tree(now), self._check_installs(now)
        copies, inherited = self._check_values(now), self._check_rights(now)
        self.seen.update(copies=copies, inherited=inherited, moves=len(used_up) > 0, installs=len(applied))
        self.seen.update(upgrades=sum(self.accepted[each] != bundle for each, bundle in applied.items()))
        self.used_up |= used_up
        self.accepted |= applied
        self.last = now

    def author_of(self, body):
        """None for a copy."""
        return account(body["metadata"]["namespace"], ACCOUNT) if is_installed(body) else self.authors.get(uid(body))

    def _counts(self, state, key, acts_once=False):
        consent = state.get(*key)
        if consent is None or uid(consent) in self.used_up:
            return False
        needs_its_author = acts_once or self.on_lost_access != "Report"
        return not needs_its_author or is_entitled(state, self.author_of(consent), key, consent["spec"])

    def _survives(self, now, name):
        return name in now.parents and now.uid("Namespace", "", name) == self.last.uid("Namespace", "", name)

    def _check_deletions(self, now):
        for name in (parent for parent in self.last.parents if not self._survives(now, parent)):
            anchors = [Key("SubNamespace", self.last.parents[each], each) for each in self.last.line(name)]
            require(self.deleted in (Key("Namespace", "", name), *anchors), f"namespace {name} was deleted unasked")

    # The operator acts somewhere between `asked` and `now`, so either may justify what it did.

    def _check_tree(self, now):
        """Returns the consents that moves have used up."""
        used_up, states = set(), (self.asked, now)
        for name, parent in now.parents.items():
            anchor = Key("SubNamespace", parent, name)
            if not self._survives(now, name):
                is_agreed = any(self._counts(state, anchor) for state in states)
                require(is_agreed or not parent, f"namespace {name} was made below {parent} without its consent")
            elif parent != next((each for each in self.last.line(name)[1:] if self._survives(now, each)), None):
                is_agreed = any(self._counts(state, anchor, acts_once=True) for state in states)
                require(is_agreed or not parent, f"namespace {name} was moved to {parent} without its consent")
                handovers = {
                    uid(body)
                    for key, body in now.of("Handover")
                    if (body["spec"]["namespace"], body["spec"].get("to")) == (name, parent)
                    and any(self._hands_over(state, key, body) for state in states)
                }
                require(handovers, f"namespace {name} was moved to {parent} without its owner's consent")
                used_up |= handovers if len(handovers) == 1 else set()  # of several, it is unknown which acted
                used_up.add(self.last.uid("SubNamespace", self.last.parents[name], name))
        return used_up

    def _hands_over(self, state, key, handover):
        spec, home = handover["spec"], key.namespace
        line = state.line(spec["namespace"])
        is_owner = home == line[-1] or (home in line[1:] and home in state.line(spec.get("to")))
        is_current = self.written_for[uid(handover)] == self._namespaces_of(state, spec)
        is_held = is_entitled(state, self.author_of(handover), key, spec)
        return is_owner and is_current and is_held and uid(handover) not in self.used_up

    def _check_installs(self, now):
        """Returns the bundles that were applied, by namespace."""
        applied = {}
        for key, marker in now.of("ConfigMap"):
            if key.name == APP and marker["data"] != (self.last.get(*key) or {}).get("data"):
                revision, access = applied[key.namespace] = bundle_in(now, key.namespace)
                may = any(self._may_apply(each, now, key.namespace, revision, access) for each in (self.asked, now))
                require(may and marker["data"]["revision"] == revision, f"{key} was installed without approval")
        return applied

    def _may_apply(self, state, now, namespace, revision, access):
        key, policies = Key("ScopedInstall", namespace, APP), policies_over(state, namespace)
        (known_revision, known_access), modes = self.accepted[namespace], {policy["approval"] for policy in policies}
        needs_verb = "Manual" in modes or ("OnEscalation" in modes and not access <= known_access)
        barred = [self.author_of(now.get(*key))] if any(policy["separateApprover"] for policy in policies) else []
        is_approved = any(
            self.written_for[uid(body)] == revision
            and (author := self.author_of(body)) not in barred
            and is_entitled(state, author, approval, body["spec"])
            and (not needs_verb or state.holds(author, "", ("approve", "scopedinstalls")))
            for approval, body in now.of("Approval", namespace)
        )
        return self._counts(state, key) and (is_approved or (revision == known_revision and not needs_verb))

    def _check_values(self, now):
        """A value is in exactly the namespaces that agreed with its own. Who may read it there is a right."""
        secrets = [(key, body) for key, body in now.of("Secret") if "value" in body.get("data", {})]
        copies = {(key, body["data"]["value"]) for key, body in secrets if not self.author_of(body)}

        def due(counts):
            sources = ((key, body["data"]["value"]) for key, body in secrets if self.author_of(body))
            return {(key._replace(namespace=to), value) for key, value in sources for to in receivers(now, key, counts)}

        agreed = due(lambda key: self._counts(now, key))
        frozen = {key for key, _ in due(lambda key: True) - agreed} if self.on_lost_access == "Freeze" else ()
        kept = {copy for copy in self.copies if copy[0] in frozen and self._survives(now, copy[0].namespace)}
        if offers_in(now) == offers_in(self.last):  # or the Export that it was made under may have ended
            agreed |= kept
        self.copies = copies
        for key, _ in sorted(copies - agreed - kept):
            raise Violation(f"{key} holds a value that both sides did not agree on")
        for key, _ in sorted(agreed - copies):
            raise Violation(f"{key} was agreed on, and is missing")
        return len(copies)

    def _check_rights(self, now):
        """Every right comes from a binding that someone wrote, there or above, and that was checked for its role."""
        granted, inherited = defaultdict(set), 0
        for key, binding in now.of("RoleBinding"):
            role = now.role_of(binding)
            if not (role and self.author_of(binding)):
                continue
            if not self.author_of(role) and self.written_for.get(uid(binding)) != uid(role):
                continue  # the Role was inherited after the binding was written
            for line in map(now.line, now.parents):
                is_heir = key.namespace in line[1:] and flows(binding, line) and flows(role, line)
                for subject in subjects_of(binding) if is_heir or line[0] == key.namespace else ():
                    granted[subject, line[0]] |= rights_in(role)
                if is_heir and binding["roleRef"]["kind"] == "ClusterRole":
                    require(now.get(key.kind, line[0], key.name), f"{line[0]} does not inherit {key}")
                    inherited += 1
        for (subject, namespace), rights in now.rights.items():
            extra = sorted(rights - granted[subject, namespace]) if namespace else []
            require(not extra, f"{subject} has a right in {namespace} that nobody granted: {extra[:1]}")
        for key, role in now.of("Role"):
            line = now.line(key.namespace)
            sources = filter(None, (now.get("Role", each, key.name) for each in line))
            meant = [
                rights_in(source)
                for source in sources
                if self.author_of(source) and (source is role or flows(source, line))
            ]
            require(rights_in(role) in meant, f"{key} holds a right that nobody granted")
        return inherited
