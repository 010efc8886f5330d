"""Gathers what `who` needs, from files or with the caller's own rights, and says what is missing.

Of Secrets and ConfigMaps it asks only for metadata.
"""

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import TypeVar

from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.copiers.survey import POLICIES
from hedgerow.analysis.who.answers import AccessAnswer
from hedgerow.analysis.who.moves import Moves
from hedgerow.analysis.who.paths import named
from hedgerow.analysis.who.pods import Pod, Pods, by_namespace, pod_of, pods_in_files
from hedgerow.analysis.who.roles import assume_cluster_roles
from hedgerow.analysis.who.subjects import Subject
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.install import InstallPolicy, ScopedInstall
from hedgerow.api.references import ReferencePolicy
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import SubNamespace
from hedgerow.api.trust import GlobalBundle, NamespacedBundle
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.objects import CRDS, Namespace, Ref
from hedgerow.kube.rbac import ClusterRole, ClusterRoleBinding, Role, RoleBinding
from hedgerow.model.conditions import some_of
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.workloads import USABLE

A = TypeVar("A", bound=AccessAnswer)
Question = Callable[[MemorySnapshot, Moves], A]

MOST_NAMESPACES = 200  # that are read one by one, for a caller who may not list cluster-wide
_MOST_POD_LISTS = 50  # for more namespaces, all Pods are listed at once
_some = partial(some_of, most=10)
_CLUSTER_SCOPED = (
    ClusterRoleBinding,
    ClusterRole,
    Namespace,
    ClusterImport,
    GlobalBundle,
    InstallPolicy,
    ReferencePolicy,
)
_OWN_KINDS = (Export, Import, NamespacedBundle, ScopedInstall, SubNamespace)
_NAMESPACED = (RoleBinding.resource, Role.resource, *USABLE, *(kind.resource for kind in _OWN_KINDS))


def from_files(snapshot: MemorySnapshot, question: Question[A], caller: Sequence[Subject] = ()) -> A:
    assume_cluster_roles(snapshot)
    moves = Moves(snapshot, tuple(caller))
    moves.resolve(pods_in_files(snapshot))
    answer = question(snapshot, moves)
    answer.in_files = True
    if roles := _missing_roles(moves, answer):
        answer.unread.append(f"Bindings name roles that are not in the files: {_some(map(named, roles))}.")
    answer.unread += _invalid(snapshot)
    return answer


async def from_cluster(
    reader: Reader, question: Question[A], start: Collection[str], caller: Sequence[Subject] = ()
) -> A:
    """What may not be listed cluster-wide is listed in `start`, and then in each namespace that the answer leads to."""
    snapshot, tried, pods = reader.snapshot, set[str](), dict[str, list[Pod] | None]()
    wide = [Ref(each) for each in (*(kind.resource for kind in _CLUSTER_SCOPED), *POLICIES, *_NAMESPACED)]
    await reader.read(each for each in wide if each not in reader.known)
    if any(reference_policy.spec.crd_selector for reference_policy in snapshot.every(ReferencePolicy)):
        wide.append(Ref(CRDS))
        await reader.read(wide[-1:])
    snapshot.known = reader.known
    closed = [each.resource for each in wide if each in snapshot.closed]
    is_narrowed = not set(closed).isdisjoint((*_NAMESPACED, Namespace.resource))
    more, assumed = sorted(start), list[str]()
    while True:
        if is_narrowed:
            tried.update(more)
            await reader.read(Ref(each, name) for each in closed if each in _NAMESPACED for name in more)
            await reader.read(Ref(each, "", name) for each in closed if each == Namespace.resource for name in more)
        if ClusterRole.resource in closed:
            assumed += await _read_cluster_roles(reader)
        moves = Moves(snapshot, tuple(caller))
        pods |= await _read_pods(reader.client, moves.pod_namespaces() - pods.keys())
        moves.resolve(pods)
        answer = question(snapshot, moves)
        more = sorted(filter(is_namespace_name, answer.namespaces - tried))[: max(0, MOST_NAMESPACES - len(tried))]
        if not (is_narrowed and more):
            break
    answer.unread += _refusals(reader, closed, tried, pods)
    unread_roles = [role for role in _missing_roles(moves, answer) if not snapshot.may_read(role)]
    if unread_roles:
        answer.unread.append(f"You may not read roles that bindings name: {_some(map(named, unread_roles))}.")
    if assumed:
        answer.unread.append(
            "The ClusterRoles cluster-admin, admin, edit and view are taken to have their usual rules."
        )
    answer.unread += _invalid(snapshot)
    return answer


async def _read_cluster_roles(reader: Reader) -> list[str]:
    """By name, for a caller who may not list them. Returns the built-in ones that had to be assumed."""
    snapshot = reader.snapshot
    bound = (each.role_ref for kind in (RoleBinding, ClusterRoleBinding) for each in snapshot.every(kind))
    refs = {Ref(ClusterRole.resource, "", each.name) for each in bound if each.kind == "ClusterRole"}
    await reader.read(sorted(each for each in refs - snapshot.closed if each not in reader.known)[:MOST_NAMESPACES])
    return assume_cluster_roles(snapshot)


async def _read_pods(client: Client, namespaces: set[str]) -> Pods:
    async def listed(namespace: str) -> list[Pod] | None:
        found = []
        try:
            async for body in client.items(Ref("pods", namespace)):
                found.append(pod_of(Ref("pods", body["metadata"]["namespace"], body["metadata"]["name"]), body))
        except ApiError as error:
            if error.code != 403:
                raise
            return None
        return list(filter(None, found))

    if ("" in namespaces or len(namespaces) > _MOST_POD_LISTS) and (everywhere := await listed("")) is not None:
        return {**{name: [] for name in namespaces}, **by_namespace(everywhere)}
    some = sorted(namespaces - {""})[:_MOST_POD_LISTS]
    return dict.fromkeys(namespaces) | dict(zip(some, await asyncio.gather(*map(listed, some)), strict=True))


def _refusals(reader: Reader, closed: list[str], tried: set[str], pods: Pods) -> Iterator[str]:
    snapshot, by_places = reader.snapshot, dict[tuple[str, ...], list[str]]()
    for resource in closed:
        refs = (
            (name, Ref(resource, "", name) if resource == Namespace.resource else Ref(resource, name)) for name in tried
        )
        places = tuple(sorted(name for name, ref in refs if ref in reader.known))
        by_places.setdefault(places, []).append(resource.partition(".")[0])
    for places, resources in sorted(by_places.items(), reverse=True):
        where = f"Read only in {_some(places)}" if places else "Not read"
        yield f"{where}, as you may not list them cluster-wide or that failed: {', '.join(resources)}."
    if refused := sorted(name or "all namespaces" for name, each in pods.items() if each is None):
        yield f"You may not list the Pods of {_some(refused)}, so any Pod there is taken to use any Secret there."
    is_installed = any(snapshot.everything(*(kind.resource for kind in _OWN_KINDS)))
    if not snapshot.settings_are_known and is_installed:
        yield "Hedgerow's settings were not read, so the defaults are assumed. Give --operator-namespace or --values."


def _missing_roles(moves: Moves, answer: AccessAnswer) -> list[Ref]:
    return sorted({role for binding, role in moves.grants.without_role.items() if answer.bears(binding)})


def _invalid(snapshot: MemorySnapshot) -> list[str]:
    return [f"{named(ref)} is not valid, and is left out: {why}." for ref, why in sorted(snapshot.invalid.items())]
