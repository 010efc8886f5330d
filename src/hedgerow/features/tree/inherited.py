"""What one namespace passes down. Computed once per ancestor and resource, however many inherit it."""

from typing import NamedTuple

import msgspec

from hedgerow.api.kind import Reason
from hedgerow.api.labels import MANAGED, PROPAGATE_PREFIX
from hedgerow.api.selectors import Selector
from hedgerow.authz.exports import is_token
from hedgerow.authz.inheritance import EVERYWHERE, ROLE_BINDINGS, ROLES, reach_of
from hedgerow.authz.outsiders import outside_home, passes_outsiders_down
from hedgerow.kube.objects import Json, Meta, Ref, ResourceQuota
from hedgerow.kube.rbac import RbacName
from hedgerow.model.adoption import is_hnc_copy
from hedgerow.model.desired import Content, Origin
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot

FEATURE = "tree"
MOST_INHERITED = 500  # of one resource in one namespace
_REQUIREMENTS_AN_OBJECT = 4  # a long selector takes the memory of several objects

# Every namespace has its own of these, or they would be harmful as copies.
_LOCAL_NAMES = {
    ("configmaps", "kube-root-ca.crt"),
    ("configmaps", "istio-ca-root-cert"),
    ("configmaps", "openshift-service-ca.crt"),
    ("serviceaccounts", "default"),
    ("serviceaccounts", "builder"),
    ("serviceaccounts", "deployer"),
}


class Inherited(NamedTuple):
    source: Ref
    reach: Selector
    content: Content | None = None
    problem: Outcome | None = None  # why there is no content; a copy that is there stays
    fault: Outcome | None = None  # an error in its propagation annotations
    role: tuple[str, str] | None = None  # for a binding to a Role: that Role's name and origin

    @property
    def origin(self) -> Origin:
        return Origin(FEATURE, self.source.path)


class PassedDown(NamedTuple):
    objects: tuple[Inherited, ...] = ()  # past a limit, the last is the first that does not fit
    unread: frozenset[str] = frozenset()  # the names of those after it

    def held_back(self, view: Snapshot, source: Ref) -> Inherited | None:
        """For an object past the limit, whose copies stay as they are."""
        inherited = view.derive(_unread, source) if source.name in self.unread else None
        return inherited and inherited._replace(problem=self.objects[-1].problem)


_NOTHING = PassedDown()


def inherited_from(view: Snapshot, namespace: str, resource: str) -> PassedDown:
    own = [
        meta
        for meta in view.metas(resource, namespace)
        if MANAGED not in meta.labels
        and (resource, meta.name) not in _LOCAL_NAMES
        and not is_hnc_copy(meta, view.settings)
    ]
    # Oldest first, so that a flood of new objects cannot push an older one past the limit.
    own.sort(key=lambda meta: (meta.creation_timestamp or "", meta.name))
    found: list[Inherited] = []
    for position, meta in enumerate(own):
        source = Ref(resource, namespace, meta.name)
        # Parsing a long annotation is slow, so that is not repeated when another object changes.
        is_annotated = any(key.startswith(PROPAGATE_PREFIX) for key in meta.annotations)
        if (inherited := view.derive(_unread, source) if is_annotated else _reach_of(source, meta)) is None:
            continue
        if no_room := _without_room(view, inherited, len(found)):
            rest = frozenset(each.name for each in own[position + 1 :])
            return PassedDown((*found, inherited._replace(problem=no_room)), rest)
        read = view.derive_soon(_read, source)
        if isinstance(read, Outcome):
            found.append(inherited._replace(problem=read))
        elif read:
            found.append(inherited._replace(content=read.content, problem=read.problem, role=read.role))
    return PassedDown(tuple(found)) if found else _NOTHING


def _without_room(view: Snapshot, inherited: Inherited, before: int) -> Outcome | None:
    resource, namespace, _ = inherited.source
    if before >= MOST_INHERITED:
        message = f"{namespace} passes down more than {MOST_INHERITED} {resource}. Remove or narrow some."
        return Outcome(Reason.TOO_LARGE, message)
    return view.claim(namespace, 1 + len(inherited.reach.match_expressions) // _REQUIREMENTS_AN_OBJECT)


def _unread(view: Snapshot, source: Ref) -> Inherited | None:
    return _reach_of(source, meta) if (meta := view.meta(source)) else None


def _reach_of(source: Ref, meta: Meta) -> Inherited | None:
    reach, fault = reach_of(source, meta)
    return None if reach is None else Inherited(source, reach, fault=fault)


def _read(view: Snapshot, source: Ref) -> Inherited | None:
    """All but its reach. None if an object like this is never inherited."""
    inherited, meta = Inherited(source, EVERYWHERE), view.meta(source)
    if meta is None:
        return None
    body = _body(view, source)
    if isinstance(body, Outcome):
        return inherited._replace(problem=body)
    if is_token(source, meta, body) or body.get("type") == "helm.sh/release.v1":
        return None
    if source.resource == ROLE_BINDINGS:
        subjects = [_explicit(subject, source.namespace) for subject in body.get("subjects") or ()]
        is_asked = passes_outsiders_down(meta, body["roleRef"]["name"])
        flowing = [subject for subject in subjects if is_asked or not _is_outside(view, source.namespace, subject)]
        if subjects and not flowing:
            return None
        body = {**body, "subjects": flowing}
        if body["roleRef"]["kind"] == "Role":
            role_ref = Ref(ROLES, source.namespace, body["roleRef"]["name"])
            role = view.meta(role_ref) if ROLES in view.settings.tree.inherit else None
            if role is None:
                return None  # it grants nothing here, and below it could bind a local Role of that name
            role_origin = Origin.of(role)
            if role_origin is None and is_hnc_copy(role, view.settings):
                return None  # until it is adopted: its label alone could name a stronger Role above
            role_key = (role.name, role_origin.source if role_origin else f"{role.namespace}/{role.name}")
            inherited = inherited._replace(role=role_key)
    return inherited._replace(content=Content.build(inherited.origin, body, {}, {}))


def _body(view: Snapshot, source: Ref) -> Json | Outcome:
    """A quota's status changes with every Pod, so its spec is cached rather than read again each time."""
    if source.resource == ResourceQuota.resource:
        quota = view.get(ResourceQuota, source.namespace, source.name)
        return {"spec": quota.spec} if quota else PENDING
    return view.body(source)


def _is_outside(view: Snapshot, namespace: str, subject: Json) -> bool:
    return bool(outside_home(view, namespace, msgspec.convert(subject, RbacName)))


def _explicit(subject: Json, namespace: str) -> Json:
    """A ServiceAccount without a namespace would otherwise mean the child's own, which its tenant can create."""
    implicit = subject["kind"] == "ServiceAccount" and not subject.get("namespace")
    return {**subject, "namespace": namespace} if implicit else subject
