"""The back end without a cluster: Hedgerow's own validators, planners and install runs, over a `World`.

This file plays the API server (RBAC, escalation prevention, storage) and the operator's queues.
"""

import asyncio
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from hedgerow.analysis import simulate
from hedgerow.api.labels import RENEWED, USABLE_HOSTS
from hedgerow.api.tree import SubNamespace
from hedgerow.api.uses import HOSTNAMES
from hedgerow.authz.access import RbacAuthorizer, UserInfo, not_granted_by_rbac
from hedgerow.authz.authors import is_used_up, recorded_author, stamp, still_authorized
from hedgerow.authz.cluster_exports import listed_in
from hedgerow.authz.rbac import BoundRule, expanded, on, rules_of
from hedgerow.authz.review import Review
from hedgerow.authz.uses import is_listed
from hedgerow.controller.authors import with_author
from hedgerow.features.network.validate import validate_policy
from hedgerow.features.references.validate import validate_referrer
from hedgerow.features.registry import handlers_of, wirings_of
from hedgerow.features.tree.reconcile import _marker
from hedgerow.features.uses.validate import validate_uses
from hedgerow.kube.objects import Namespace, Ref, timestamp
from hedgerow.kube.rbac import Role, RoleBinding
from hedgerow.lab.lab import NAMESPACE
from hedgerow.model.conditions import stamped
from hedgerow.model.copies import Operation
from hedgerow.model.problem import Problem
from hedgerow.model.uses import uses_in
from tests.support.gadgets import with_policy
from tests.support.hosts import Recording, record_uses
from tests.support.memory import World, merged, ref_of
from tests.support.operators import webhook_of
from tests.support.rule.in_memory_installs import Installs
from tests.support.rule.manifests import CLASSES, OWNING, REFERENCE_POLICY
from tests.support.rule.record import CONSENTS
from tests.support.rule.requests import Refusal
from tests.support.rule.state import GROUPS, KINDS, Key, State

_MOST_ROUNDS = 40
_RESTORED = "+"
_RESOURCES = {kind: ref_of({"kind": kind, "metadata": {"name": ""}}).resource for kind in KINDS}
_VALIDATORS = {
    _RESOURCES["NetworkPolicy"]: validate_policy,
    **{_RESOURCES[kind]: validate_uses for kind in ("Ingress", "Service", "PersistentVolumeClaim")},
    _RESOURCES["Gadget"]: validate_referrer,
}


class Storage(World):
    """Gives every object a UID of its own, and counts the writes that change something."""

    changes = 0

    def put(self, ref, body, *, brief=False):
        old, meta = self.raw(ref), body["metadata"]
        first = old["metadata"] if old else {"uid": f"uid-{self.changes}", "creationTimestamp": timestamp(self.now)}
        meta = meta | {key: first[key] for key in ("uid", "creationTimestamp")}
        if old is None or old != body | {"metadata": meta | {"resourceVersion": old["metadata"]["resourceVersion"]}}:
            super().put(ref, body | {"metadata": meta | {"resourceVersion": str(self.changes)}}, brief=brief)

    def remove(self, ref):
        self.changes += 1
        super().remove(ref)

    def copies(self, consent):
        return ()  # no decision depends on the copies that a status lists


class InMemory:
    prefix, admin_rules = "t-", ()

    def __init__(self, on_lost_access):
        self.on_lost_access = on_lost_access
        off = {feature: {"enabled": False} for feature in ("trust", "argocd")}
        settings = {"authors": {"onLostAccess": on_lost_access}, "clusterResources": [CLASSES], **off}
        self.world = with_policy(Storage(home=NAMESPACE, **settings), **REFERENCE_POLICY)
        self.world.now = datetime.now(UTC)  # admission stamps a ttl with the real time
        self.world.patch("ClusterRole", "", "admin", rules=OWNING)
        self._handlers = handlers_of(wirings_of(self.world.settings))
        self._models = {handler.resource: handler for handler in self._handlers}
        self._planners = simulate.planners_of(self.world)
        self._installs = Installs(self.world, self.store)
        self._runner = asyncio.Runner()

    def close(self):
        self._runner.close()

    def send(self, request):
        (user, verb, key, body), world = request, self.world.wait(seconds=1)
        ref = Ref(_RESOURCES[key.kind], key.namespace, key.name)
        if verb != "delete":
            return _as_first_stored(self._runner.run(self.store(user, verb, ref, body)))
        self._require_rights(user, on(ref._replace(namespace=ref.namespace or ref.name), verb))
        simulate.delete(world, ref)
        return None

    def at_rest(self, check):
        self.world.now = max(self.world.now, datetime.now(UTC))
        self.world.wait(seconds=2)
        self._runner.run(self._settle())
        everything = ((kind, each) for kind in KINDS for each in self.world.everything(_RESOURCES[kind]))
        ours = ((kind, ref, body) for kind, (ref, body) in everything if (ref[1] or ref.name).startswith(self.prefix))
        check(State({Key(kind, ref.namespace, ref.name): _as_first_stored(body) for kind, ref, body in ours}))

    def restart(self):
        self._installs = Installs(self.world, self.store)

    def restore(self):
        """Every object gets a new UID and a new age, and loses its status."""
        for ref, body in list(self.world.everything()):
            meta = body["metadata"] | {
                "uid": body["metadata"]["uid"] + _RESTORED,
                "creationTimestamp": timestamp(self.world.now),
            }
            restored = {key: value for key, value in body.items() if key != "status"}
            World.put(self.world, ref, restored | {"metadata": meta | {"generation": 1}})
        self.restart()

    # The API server

    async def store(self, user, verb, ref, body):
        world, old = self.world, self.world.raw(ref)
        self._require_rights(user, on(ref, verb))
        if verb == "create" and old:
            raise Refusal(f"{ref} already exists")
        if ref.namespace and not world.ns(ref.namespace):
            raise Refusal(f"there is no namespace {ref.namespace}")
        new = merged(old, body)
        if ref.resource == Namespace.resource:
            new = merged(new, {"metadata": {"labels": {"kubernetes.io/metadata.name": ref.name}}})
        self._prevent_escalation(user, ref, new)
        try:
            if ref.resource in self._models:
                new = await self._admitted(user, ref, old, new)
            elif ref.resource in _VALIDATORS and not self._is_listed(ref, new):
                review = Recording(self._author(user, new), old)
                await _VALIDATORS[ref.resource](webhook_of(world, "p"), ref, new, review)
        except Problem as problem:
            raise Refusal(str(problem)) from None
        generation = old["metadata"].get("generation", 1) + (new.get("spec") != old.get("spec")) if old else 1
        world.put(ref, merged(new, {"metadata": {"generation": generation}}))
        return world.raw(ref)

    def _require_rights(self, user, needs):
        if missing := not_granted_by_rbac(self.world, UserInfo(user, groups=GROUPS.get(user, [])), needs):
            raise Refusal(f"{user} may not {missing[0]}")

    def _prevent_escalation(self, user, ref, body):
        rules = msgspec.convert(body, Role).rules if ref.resource == Role.resource else ()
        if ref.resource == RoleBinding.resource:
            role = msgspec.convert(body, RoleBinding).role_ref
            if (rules := rules_of(self.world, role, ref.namespace)) is None:
                raise Refusal(f"there is no {role.kind} {role.name}")
        self._require_rights(user, expanded(BoundRule(ref.namespace, rule) for rule in rules))

    def _author(self, user, body):
        return self.world.author(user, body["metadata"].get("namespace", ""), body["kind"], GROUPS.get(user, ()))

    def _is_listed(self, ref, body):
        """The admission policy admits such hosts by itself."""
        if body["kind"] != "Ingress":
            return False
        here = self.world.ns(ref.namespace)
        hosts, uses = listed_in(here, USABLE_HOSTS), uses_in(ref.resource, body, (HOSTNAMES,))
        return all(is_listed(self.world, here, hosts, use) for use in uses)

    async def _admitted(self, user, ref, old, new):
        model = self._models[ref.resource]
        handlers, review = self._handlers[model], Review(self._author(user, new), old and msgspec.convert(old, model))
        if old and _authored_part(old) == _authored_part(new):
            return new
        if handlers.mutate:
            new = merged(new, await handlers.mutate(msgspec.convert(new, model), review) or {})
        if model.is_consent:
            new = merged(new, {"metadata": await stamp(msgspec.convert(new, model), review)})
        await handlers.admit(msgspec.convert(new, model), review)
        return new

    # The operator

    async def _settle(self):
        """Statuses are current before anything acts, which stands for the Writer's last check of an author."""
        world = self.world
        for _ in range(_MOST_ROUNDS):
            await self._write_statuses()
            before = world.changes
            world.record_holders()
            simulate.shape_tree(world)
            if world.changes == before:
                self._write_copies()
            if world.changes == before:
                record_uses(world)
            if world.changes == before:
                await self._installs.run()
            if world.changes == before:
                return
        raise AssertionError("the operator does not come to rest")

    def _write_copies(self):
        world = self.world
        actions = [
            action for here in world.every(Namespace) for action in simulate.actions_in(world, self._planners, here)
        ]
        for ref, _, present, action in actions:
            if action.operation is Operation.INSPECT or simulate._changes(action, present):
                simulate._take(world, ref, action)

    async def _write_statuses(self):
        world, due = self.world, {}
        for consent in (each for kind in CONSENTS for each in world.every(self._models[_RESOURCES[kind]])):
            status = self._installs.status_of(consent) or self._handlers[type(consent)].status.plan(world, consent)
            status = status or consent.status
            if not is_used_up(world, replace(consent, status=status)):
                decision = await still_authorized(
                    world, RbacAuthorizer(world), consent, recorded_author(consent.metadata)
                )
                status = with_author(world, consent, status, decision)
            status = stamped(status, consent.status, consent.metadata.generation, timestamp(world.now))
            if status != consent.status:
                due[consent.ref] = msgspec.json.decode(msgspec.json.encode(status))
        for ref, status in due.items():
            world.put(ref, world.raw(ref) | {"status": status})
            if ref.resource == SubNamespace.resource and (marker := _marker(world.get(SubNamespace, *ref[1:]))):
                world.put(ref, merged(world.raw(ref), marker.body))
        if any(ref.resource == _RESOURCES["ScopedInstall"] for ref in due):  # an Approval's status follows the plan
            await self._write_statuses()


def _as_first_stored(body):
    return body | {"metadata": body["metadata"] | {"uid": body["metadata"]["uid"].rstrip(_RESTORED)}}


def _authored_part(body):
    return body["spec"], body["metadata"].get("annotations", {}).get(RENEWED)
