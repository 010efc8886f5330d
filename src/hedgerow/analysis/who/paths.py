"""The steps from a subject to a value."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from hedgerow.analysis.who.subjects import Subject
from hedgerow.api.generate import KINDS
from hedgerow.authz.rbac import Permission
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import MODELS

_KIND_NAMES = {each.resource: each.__name__ for each in (*KINDS, *MODELS)}


class AccessRoute(StrEnum):
    """What a step does. Of two paths that are equally long, the one whose route comes first here is shown."""

    READ = "read"
    WRITE = "write"
    POD = "pod"
    EXEC = "exec"
    IMPORT = "import"
    EXPORT = "export"
    REFER = "refer"
    INSTALL = "install"
    IMPERSONATE = "impersonate"
    TOKEN = "token"
    CERTIFICATE = "certificate"
    WEBHOOK = "webhook"
    BIND = "bind"
    ESCALATE = "escalate"
    # These need no permission.
    AS = "as"
    COPY = "copy"
    INHERITED = "inherited"
    BUNDLE = "bundle"
    OFFER = "offer"


ROUTE_ORDER = {route: number for number, route in enumerate(AccessRoute)}


class Attains(StrEnum):
    """What a move gives over the objects of a goal."""

    OBJECT = "object"  # a Secret's value, the identity of an account, the inside of a Pod
    IMPORT = "import"  # whatever of that resource is exported to the namespace
    IMPORT_BY_LABEL = "import by label"  # likewise, after labelling the namespace
    IMPORT_BELOW = "import below"  # likewise, in a new child of the namespace
    REFERENCE = "reference"  # whatever the namespace may refer to


class Goal(NamedTuple):
    """An empty namespace or name stands for any."""

    resource: str
    namespace: str = ""
    name: str = ""
    attains: Attains = Attains.OBJECT

    def and_wider(self) -> list["Goal"]:
        resource, namespace, name, attains = self
        places = dict.fromkeys(((namespace, name), (namespace, ""), ("", name), ("", "")))
        return [Goal(resource, *place, attains) for place in places]


class PermissionUse(NamedTuple):
    """A permission, and where it comes from."""

    permission: Permission
    binding: Ref | None  # None: an earlier step gave it
    role: Ref | None

    def __str__(self) -> str:
        return f"{named(self.binding)} to {named(self.role)}" if self.binding and self.role else ""

    def as_json(self) -> Json:
        verb, group, resource, name, namespace, _ = self.permission
        attributes = {"verb": verb, "group": group, "resource": resource, "namespace": namespace, "name": name}
        return attributes | {"binding": _json(self.binding), "role": _json(self.role)}


class PathStep(NamedTuple):
    route: AccessRoute
    words: str  # with `uses`, they complete "and so"
    uses: tuple[PermissionUse, ...] = ()
    subject: Subject | None = None  # whom the next steps are taken as
    object: Ref | None = None
    consents: tuple[Ref, ...] = ()

    @property
    def text(self) -> str:
        if not self.uses:
            return self.words + (f", by {' and '.join(map(named, self.consents))}." if self.consents else ".")
        by_source: dict[str, list[str]] = {}
        for use in self.uses:
            by_source.setdefault(str(use), []).append(str(use.permission))
        held = (" and ".join(each) + (f" ({source})" if source else "") for source, each in by_source.items())
        then = "" if any(by_source) else " then"
        return f"May{then} {' and '.join(held)}{f', and so {self.words}' if self.words else ''}."

    def as_json(self) -> Json:
        return {
            "route": self.route.value,
            "text": self.text,
            "permissions": [use.as_json() for use in self.uses],
            "subject": _json(self.subject),
            "object": _json(self.object),
            "consents": [consent._asdict() for consent in self.consents],
        }


class Move(NamedTuple):
    """What a subject can attain without becoming another."""

    subject: Subject
    binding: Ref | None  # the one of its own that this rests on
    steps: tuple[PathStep, ...]
    goal: Goal
    is_write: bool = False  # it gets the value as the reply to a write, which admission refuses for a copy


class Part(NamedTuple):
    """How much of a value. The default is all of it."""

    certificates_only: bool = False
    keys: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.certificates_only:
            return "only its certificates"
        return f"only the key{'s' * (len(self.keys) > 1)} {', '.join(self.keys)}" if self.keys else ""

    def as_json(self) -> Json:
        return {"keys": list(self.keys), "certificatesOnly": self.certificates_only}


WHOLE = Part()


class Path(NamedTuple):
    binding: Ref | None
    steps: tuple[PathStep, ...]
    part: Part = WHOLE

    @property
    def route(self) -> AccessRoute:
        return next((step.route for step in self.steps if step.route is not AccessRoute.AS), AccessRoute.AS)

    def as_json(self) -> Json:
        steps = [step.as_json() for step in self.steps]
        return {"route": self.route.value, "binding": _json(self.binding), **self.part.as_json(), "steps": steps}


def best_first(paths: Iterable[Path]) -> list[Path]:
    """Those to more of the value, and of them the shortest."""
    return sorted(paths, key=lambda each: (each.part, len(each.steps), ROUTE_ORDER[each.route]))


def shortest_by_binding(paths: list[Path]) -> list[tuple[Path, list[AccessRoute]]]:
    """For people: one path for each binding and part, with the other routes that the binding opens."""
    found: dict[tuple[Ref | None, Part], tuple[Path, list[AccessRoute]]] = {}
    for path in paths:
        first, others = found.setdefault((path.binding, path.part), (path, []))
        others += [path.route] if path.route not in (first.route, *others) else []
    return list(found.values())


def named(ref: Ref) -> str:
    return f"{_KIND_NAMES[ref.resource]} {ref.path}" if ref.resource in _KIND_NAMES else str(ref)


def _json(value: Ref | Subject | None) -> Json | None:
    return value._asdict() if value else None
