"""Runs the operator's own `InstallRun` over a `World`. It stands in for the client, the Writer and the renderer."""

import base64
import json
from types import SimpleNamespace

from hedgerow.api.install import ScopedInstall, ScopedInstallStatus
from hedgerow.api.kind import Reason
from hedgerow.authz.access import RbacAuthorizer
from hedgerow.authz.authors import recorded_author, still_authorized
from hedgerow.authz.rbac import account_user
from hedgerow.controller.writer import AuthorLostAccess
from hedgerow.features.install.offline import guessed_kinds
from hedgerow.features.install.plan import surroundings_of
from hedgerow.features.install.renderer import Rendered
from hedgerow.features.install.run import InstallRun, Shared
from hedgerow.features.install.sources import SourceInputs, read_values
from hedgerow.features.registry import handlers_of, wirings_of
from hedgerow.kube.changes import Apply, Delete
from hedgerow.lab.lab import NAMESPACE
from hedgerow.model.bundle import Bundle
from hedgerow.model.conditions import ReadyCondition
from hedgerow.model.decision import Housekeeping
from hedgerow.model.problem import Problem
from tests.support.api import api_version
from tests.support.memory import merged
from tests.support.rule.manifests import PLACEHOLDER
from tests.support.rule.record import SOURCE
from tests.support.rule.requests import Refusal
from tests.support.rule.state import KINDS

_SERVED = guessed_kinds([{"apiVersion": api_version(kind), "kind": kind} for kind in KINDS])


class Installs:
    def __init__(self, world, store):
        client = _Client(world)
        self._world, self._shared = world, Shared(_Renderer(world))
        self._ctx = SimpleNamespace(settings=world.settings, cache=world, client=client, writer=_Writer(world, store))
        self._last = {}  # by UID: what the latest run started from, and the status that it gave

    def status_of(self, consent):
        return self._last.get(consent.metadata.uid, (None, None))[1]

    async def run(self):
        """As in the operator, an install runs again only when its `Surroundings` has changed."""
        for install in self._world.every(ScopedInstall):
            now, uid = surroundings_of(self._world, install, NAMESPACE), install.metadata.uid
            if uid in self._last and self._last[uid][0] == now:
                continue
            run = InstallRun(self._ctx, self._shared, install, now)
            try:
                outcome = await run.install()
            except Problem as problem:
                outcome = problem.outcome
            conditions = ReadyCondition(*outcome, ready=outcome.reason is Reason.INSTALLED).conditions()
            facts = {"revision": run.revision, "applied_digest": run.inventory.digest, "plan": run.plan}
            self._last[uid] = now, ScopedInstallStatus(conditions=conditions, **facts)
            self._world.changes += 1


class _Renderer:
    def __init__(self, world):
        self._world, self.sources = world, self

    def _manifests(self, install, value=""):
        template = self._world.read("ConfigMap", install.ref.namespace, SOURCE)["data"]["all.json"]
        return json.loads(template.replace(PLACEHOLDER, value))["items"]

    async def read(self, install, inventory, account, root):
        revision = self._manifests(install)[0]["data"]["revision"]
        inputs = SourceInputs(root, revision, parts={SOURCE: revision})
        await read_values(install, account, inputs)
        return inputs.salted("")

    async def render(self, install, account, inputs, *_):
        [(_, values)] = inputs.values
        return Rendered(Bundle(self._manifests(install, **json.loads(base64.b64decode(values)))).packed())

    def cached(self, *_):
        """Nothing is cached."""

    keep = cached


class _Client:
    def __init__(self, world):
        self._world, self.discovery = world, self

    def impersonating(self, user):
        return self

    async def get(self, ref, **options):
        return self._world.raw(ref)

    async def kinds(self, api_versions):
        return _SERVED

    def forget(self, resource):
        """Nothing is cached."""


class _Writer:
    def __init__(self, world, store, user=None):
        self._world, self._store, self._user = world, store, user

    def impersonating(self, account):
        return _Writer(self._world, self._store, account_user(account.namespace, account.name))

    async def write(self, change, because, since=None, dry_run=False):
        world, ref = self._world, change.ref
        for consent in () if isinstance(because, Housekeeping) else because.require().acting_once:
            await self._require_author(consent)
        if isinstance(change, Delete):
            world.remove(ref)
        elif dry_run:
            return merged(world.raw(ref), change.body)
        elif isinstance(change, Apply):
            try:
                await self._store(self._user, "patch", ref, change.body)
            except Refusal as refusal:
                raise Problem(Reason.WRITE_REFUSED, str(refusal)) from None
        else:
            world.put(ref, merged(world.raw(ref), change.body))
        return world.raw(ref)

    async def _require_author(self, ref):
        world = self._world
        model = next(handler for handler in handlers_of(wirings_of(world.settings)) if handler.resource == ref.resource)
        consent = world.get(model, ref.namespace, ref.name)
        if (await still_authorized(world, RbacAuthorizer(world), consent, recorded_author(consent.metadata))).denied:
            raise AuthorLostAccess(f"the author of {ref} has lost access")
