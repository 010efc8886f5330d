"""How a feature declares itself. The operator, the reports and the chart are all derived from this.

It is data and pure functions, so that the command line can load every feature quickly. What does I/O is in a
`features.runtime.Runtime`, which only the operator loads.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hedgerow.api.kind import Kind, Status
from hedgerow.api.settings import Settings
from hedgerow.authz.authors import judged
from hedgerow.authz.review import ForeignValidator, Review, Validator
from hedgerow.features.trace import Explanation, Question, Trace, status_traces
from hedgerow.kube.objects import Object, Ref
from hedgerow.model.crossing import Crossing, Way
from hedgerow.model.desired import Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.planners import CopyPlanner, StatusPlanner
from hedgerow.model.snapshot import Snapshot


class Handlers(NamedTuple):
    validate: Validator
    status: StatusPlanner
    mutate: Validator | None = None
    explain: Callable[[MemorySnapshot, Any], Iterable[Trace]] = status_traces
    claims: Callable[[Any], bool] = lambda written: True  # where an earlier feature serves the kind too

    def amended(self, amend: Callable[[Snapshot, Kind, Status], Status]) -> "Handlers":
        def plan(view: Snapshot, found: Kind) -> Status | None:
            status = self.status.plan(view, found)
            return amend(view, found, status) if status else None

        return self._replace(status=self.status._replace(plan=plan))

    def before(self, earlier: "Handlers") -> "Handlers":
        """These for the objects that they claim, and the earlier ones for the rest."""

        def of(found: Kind) -> Handlers:
            return self if self.claims(found) else earlier

        status = earlier.status._replace(
            plan=lambda view, found: of(found).status.plan(view, found),
            inputs=(*earlier.status.inputs, *self.status.inputs),
            copies_in=earlier.status.copies_in or self.status.copies_in,
        )
        return earlier._replace(
            validate=lambda written, review: of(written).validate(written, review),
            status=status,
            explain=lambda snapshot, found: of(found).explain(snapshot, found),
        )

    async def admit(self, written: Kind, review: Review) -> None:
        """The kind's own validation, and then the one check of its effects."""
        await judged(self.validate, written, review)


class Gate(NamedTuple):
    """What must hold of a namespace before another feature opens it to anyone."""

    holds: Callable[[Snapshot, str], bool]
    inputs: Collection[str]


@dataclass(frozen=True)
class Wiring:
    """What a feature watches, checks and plans under some settings."""

    watches: Mapping[str, type[Object]] = field(default_factory=dict)  # the model `Object` keeps metadata only
    scopes: Mapping[str, Ref] = field(default_factory=dict)  # for watches of less than a whole resource
    handlers: Mapping[type[Kind], Handlers] = field(default_factory=dict)
    planners: Sequence[CopyPlanner] = ()
    foreign_validators: Mapping[str, ForeignValidator] = field(default_factory=dict)  # by how their webhooks' names end
    policies: Sequence[str] = ()  # the chart's admission policies that it relies on
    webhooks: Sequence[Ref] = ()  # the chart's webhook configurations that it relies on, besides the main one
    gate: Gate | None = None
    amends_status: Callable[[Snapshot, Kind, Status], Status] | None = None  # of any feature's kinds


class Templated(NamedTuple):
    """What depends on the chart's values is written in Helm, as the named template `hedgerow.NAME`."""

    name: str


def _namesake(copy: Ref, origin: Origin) -> Ref:
    namespace, _, name = origin.source.partition("/")
    return Ref(copy.resource, namespace, name)


class Copies(NamedTuple):
    """The crossings that a `CopyPlanner` of the same label makes. The chart guards them and lets the operator write."""

    label: str  # the value of hedgerow.dev/managed
    way: Way
    resources: tuple[str, ...] | Templated  # the template gives a JSON list
    source_of: Callable[[Ref, Origin], Ref] = _namesake


class Finder(NamedTuple):
    """Crossings that are no copies."""

    way: Way
    find: Callable[[MemorySnapshot], Iterable[Crossing]]
    inputs: Callable[[Settings], Iterable[str]] = lambda settings: ()  # besides namespaces and the feature's kinds


class OperatorRule(NamedTuple):
    resource: str  # as `kubectl api-resources -o name` prints it
    verbs: str
    write_verbs: str = ""  # which it does not hold under observeOnly
    names: tuple[str, ...] = ()
    why: str = ""


class Rbac(NamedTuple):
    """Besides reading the feature's kinds, writing their status, and writing its copies."""

    operator: Sequence[OperatorRule | Templated] = ()
    also_serves: Sequence[type[Kind]] = ()  # kinds of another feature, which work with this one alone too
    view: Sequence[type[Kind]] = ()  # the kinds that each built-in role gains: to read for view, else to write
    edit: Sequence[type[Kind]] = ()
    admin: Sequence[type[Kind]] = ()
    admin_creates: Sequence[type[Kind]] = ()


@dataclass(frozen=True, kw_only=True)
class Feature:
    name: str  # its ClusterRole is hedgerow-NAME
    on_when: tuple[str, ...]  # any of these conditions. Each is chart values that are all true, or with ! false.
    kinds: tuple[type[Kind], ...]
    crossings: tuple[Copies | Finder, ...]
    rbac: Rbac | None
    wiring: Callable[[Settings], Wiring] = lambda settings: Wiring()
    reviews: Mapping[type[Kind], Validator] = field(default_factory=dict)  # each returns the status of its answer
    runtime: str = ""  # MODULE:NAME of its Runtime
    runs_confined: bool = False
    explain: Callable[[MemorySnapshot, Question], Explanation] | None = None  # None: `why` lists its crossings

    def is_on(self, settings: Settings) -> bool:
        if settings.confined and not self.runs_confined:
            return False
        return any(all(_is_true(settings, term) for term in condition.split()) for condition in self.on_when)

    @property
    def switch(self) -> str:
        """The section of the settings that it belongs to."""
        return self.on_when[0].removeprefix("!").partition(".")[0]

    @property
    def copies(self) -> list[Copies]:
        return [declared for declared in self.crossings if isinstance(declared, Copies)]


def _is_true(settings: Settings, term: str) -> bool:
    value: Any = settings
    for key in term.removeprefix("!").split("."):
        value = getattr(value, value.__struct_fields__[value.__struct_encode_fields__.index(key)])
    return bool(value) != term.startswith("!")
