"""One write under review, as a feature's validator sees it."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.labels import AUTHOR
from hedgerow.authz.access import OVERRIDE, Author
from hedgerow.authz.effects import Deed, Effect, uses
from hedgerow.authz.rbac import Permission
from hedgerow.kube.changes import Create
from hedgerow.kube.objects import Json, Meta, Ref, Served
from hedgerow.kube.rbac import MODELS
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Problem

_LONGEST_AUDIT = 4096


class Denied(Problem):
    """The write is not allowed. The message completes `Export "db" refused: `."""

    def __init__(self, message: str) -> None:
        super().__init__(Reason.FORBIDDEN, message)


class Review:
    """Answers from a snapshot alone. The webhook's subclass also asks the API server."""

    def __init__(self, author: Author, previous: Any = None) -> None:
        self.author = author
        self.cluster = author.cluster
        self.username = author.user.username
        self.previous = previous  # the object before an update
        self.is_authored = True  # it is created, its spec changes, or it is renewed
        self.is_judged = False  # its effects have been checked, or need not be
        self.effects: list[Effect] = []  # those that were checked
        self.source_bytes = 0  # of the sources that a validator has read
        self.warnings: list[str] = []
        self.audited: dict[str, str] = {}

    async def may(self, need: Permission) -> bool:
        return (await self.author.holds(need)).allowed

    async def is_restore(self, written: Meta) -> bool:
        """Whether it comes from a backup, so that its recorded author stands, and not whoever brings it back."""
        if self.username in self.cluster.settings.restorers:
            return True
        is_anothers = written.annotations.get(AUTHOR, self.username) != self.username
        return is_anothers and self.previous is None and await self.may(OVERRIDE)

    async def require(self, *needs: Permission, to: str) -> None:
        (await self.author.holds(*needs, to=to)).require()

    async def require_effect(self, effect: Effect) -> None:
        if effect.deed is Deed.USES:
            await self.until_current(*(model.resource for model in MODELS))
        (await self.author.may_cause(effect)).require()

    async def require_account(self, namespace: str, name: str) -> None:
        await self.require_effect(uses(namespace, name))

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def audit(self, key: str, message: str) -> None:
        """Annotates the request in the API server's audit log."""
        self.audited[key] = message[:_LONGEST_AUDIT]

    async def until_current(self, *resources: str) -> None:
        """Waits until the caches of those resources are current."""

    async def catch_up(self, *namespaces: str) -> None:
        """Refreshes these namespaces in `cluster` from the API server."""

    async def catch_up_on(self, *collections: Ref) -> None:
        """Refreshes these collections in `cluster` from the API server."""

    async def fetch(self, ref: Ref) -> Json | None:
        """The object as it is now. Fetch only what the author was shown to be allowed to read."""
        return self.cluster.raw(ref) if isinstance(self.cluster, MemorySnapshot) else None

    async def record(self, leases: Sequence[Create]) -> list[Meta] | None:
        """Creates those that do not exist, and returns them once `cluster` has every Lease up to the last of them.

        None for a dry run.
        """
        return None

    async def take_back(self, leases: Sequence[Meta]) -> None:
        """Deletes what `record` returned."""

    async def is_namespaced(self, resource: str) -> bool:
        return True

    async def is_served(self, resource: str) -> bool:
        return True

    async def served(self) -> list[Served] | None:
        """None where no cluster can be asked."""
        return None


# A validator raises a `Problem` or returns. A mutator runs first, and returns fields for `spec` and `metadata`.
Validator = Callable[[Any, Review], Awaitable[Json | None]]


class ForeignValidator(NamedTuple):
    """For another project's kinds."""

    validate: Callable[[str, Ref, Json, Review], Awaitable[None]]  # given the webhook's name, and the object
    inputs: Collection[str]  # the caches that it reads
