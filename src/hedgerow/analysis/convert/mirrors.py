"""Reflector's sources and mirrors: Exports and Imports."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hedgerow.analysis import reflector
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.reflector import Audience
from hedgerow.api.labels import REFLECTS
from hedgerow.api.sharing import ClusterImport, Export
from hedgerow.authz.namespaces import is_included
from hedgerow.features.trace import namespace_meta
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.memory import MemorySnapshot


class _Source(NamedTuple):
    ref: Ref
    permitted: set[str]  # the namespaces that it allows by name
    mirrors: set[Ref]  # those that exist, and that Reflector keeps current
    due: set[Ref]  # where it is to be mirrored automatically, whatever is there now
    all_but: frozenset[str] | None  # if it is mirrored automatically everywhere else, now and later
    is_exact: bool


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    metas = {ref: meta for ref, _ in snapshot.everything(*reflector.RESOURCES) if (meta := snapshot.meta(ref))}
    sources = list(_sources(result, metas))
    others = len(result.manifests)
    claims = Counter(target for source in sources for target in source.due)
    for source in sources:
        # Reflector leaves an object that is there already, and gives a free name to the source that it sees first.
        contested = sorted(each for each in source.due if claims[each] > 1 and each not in metas)
        if contested:
            why = f"another source is mirrored to {contested[0].path} too, and either might get that name"
            result.fail(source.ref, f"{why}. Narrow or rename one of them, and convert again.")
        elif _is_helms(snapshot, source.ref):
            result.fail(source.ref, "Reflector does not watch Helm's Secrets. Write an Export if you mean to share it.")
        elif result.takes_part(source.ref, source.ref.namespace) and result.may_export(source.ref, source.ref):
            _export(result, source, source.mirrors | {each for each in source.due if each not in metas})
    if len(result.manifests) > others:
        result.notes.append("If Reflector has watcher.excludedNamespaces, leave out the Exports in those namespaces.")


def _is_helms(snapshot: MemorySnapshot, ref: Ref) -> bool:
    """From a cluster only metadata is read, so there it goes by the name that Helm gives them."""
    of_helm = str((snapshot.raw(ref) or {}).get("type")).startswith("helm.sh")
    return ref.resource == "secrets" and (ref.name.startswith("sh.helm.release.") if ref in snapshot.brief else of_helm)


def _sources(result: Conversion, metas: Mapping[Ref, Meta]) -> Iterator[_Source]:
    mirrors: dict[Ref, list[Meta]] = {}
    for ref, meta in metas.items():
        if origin := reflector.reflects(meta):
            mirrors.setdefault(Ref(ref.resource, *origin), []).append(meta)
        elif meta.annotations.get(REFLECTS, "").strip():
            result.fail(ref, f"its {REFLECTS} is not NAMESPACE/NAME. Correct or remove that, and convert again.")
    for ref, meta in metas.items():
        try:
            if not reflector.reflects(meta) and (allowed := reflector.allowed(meta)):
                yield _source(result, ref, allowed, reflector.automatic(meta), mirrors.pop(ref, []))
        except ValueError as error:
            result.fail(ref, f"{error}. List the namespaces by name, and convert again.")
            mirrors.pop(ref, None)
    for source, orphans in mirrors.items():
        for each in orphans:
            why = "is missing, is itself a mirror, or allows no reflection. Its owner must write the Export."
            result.fail(Ref(source.resource, each.namespace, each.name), f"its source {source.path} {why}")


def _source(
    result: Conversion, ref: Ref, allowed: Audience, automatic: Audience | None, mirrors: Sequence[Meta]
) -> _Source:
    """Raises ValueError."""
    snapshot = result.snapshot

    def includes(audience: Audience, name: str) -> bool:
        if found := snapshot.get(Namespace, "", name):
            return audience.includes(found.metadata)
        if not (by_name := audience.includes_by_name(name)) and audience.selector and not snapshot.stored:
            raise ValueError(f"its selector needs the labels of the Namespace {name}, which was not read")
        return by_name

    due = set()
    if automatic:
        named = {*allowed.names, *automatic.names, *(each.namespace for each in mirrors)}
        for name in sorted(named.union(snapshot.derive(_known_namespaces)) - {ref.namespace}):
            if includes(automatic, name) and includes(allowed, name):
                due.add(ref._replace(namespace=name))
    current = set()
    for mirror in mirrors:
        about = Ref(ref.resource, mirror.namespace, mirror.name)
        if mirror.namespace == ref.namespace or not includes(allowed, mirror.namespace):
            result.fail(about, f"{ref} is in the same namespace, or does not allow this one. Its owner decides.")
        elif reflector.is_automatic_mirror(mirror) and about not in due:
            result.fail(about, f"{ref} is no longer mirrored here automatically. Delete it, or write an Import.")
        else:
            current.add(about)
            if mirror.annotations[REFLECTS].strip() != ref.path:
                result.fail(about, f"it is adopted only once its {REFLECTS} is exactly {ref.path}. Correct that.")
    left_out = allowed.all_but, automatic.all_but if automatic else None
    all_but = None if left_out[0] is None or left_out[1] is None else left_out[0] | left_out[1]
    is_exact = allowed.is_exact and not (automatic and automatic.selector)
    return _Source(ref, set(allowed.names), current, due, all_but, is_exact)


def _known_namespaces(snapshot: MemorySnapshot) -> set[str]:
    """Files need not declare the namespaces of their objects."""
    holders = {ref.namespace for ref, _ in snapshot.everything(*reflector.RESOURCES)}
    return holders | {each.metadata.name for each in snapshot.every(Namespace)}


def _export(result: Conversion, source: _Source, targets: set[Ref]) -> None:
    ref = source.ref
    receivers = [each for each in sorted(targets) if result.takes_part(ref, each.namespace)]
    names = {each.namespace for each in receivers}
    names |= {name for name in source.permitted if is_included(result.snapshot, name).allowed} - {ref.namespace}
    everywhere = None if source.all_but is None else _everywhere(result, source, source.all_but)
    if not (everywhere or names):
        fix = "Write an Export once one does" + ("." if result.snapshot.stored else ", or convert from the cluster.")
        result.fail(ref, f"no namespace that is known here reflects it. {fix}")
        return
    receiving: Json = {"names": sorted(names)}
    if everywhere:  # a mirror that was made by hand may be where no automatic one goes
        receiving = _with_exceptions(result, frozenset(everywhere.get("except", ())) - names)
    export_spec = {"resource": ref.resource, "name": ref.name, "to": receiving}
    export = result.free_name(Export, ref.namespace, ref.name, export_spec)
    if not result.add(ref, Export, ref.namespace, export, export_spec):
        return
    import_spec = {"from": ref.namespace, "resource": ref.resource, "export": export}
    if everywhere:
        spec = {**import_spec, "namespaces": everywhere}
        result.add(
            ref, ClusterImport, "", result.free_name(ClusterImport, "", f"{ref.namespace}-{ref.name}", spec), spec
        )
    elif not source.is_exact:
        message = "its Export names today's receivers, and no later ones. Use subtreeOf or a protected label for those."
        result.note(ref, message)
    for each in receivers:
        if not (everywhere and each in source.due):
            result.accept(ref, each.namespace, each.name, import_spec)


def _everywhere(result: Conversion, source: _Source, exceptions: frozenset[str]) -> Json:
    barred = ", ".join(sorted(result.settings.excluded_namespaces))
    result.note(source.ref, f"it reaches no excluded namespace ({barred}).")
    if exceptions:
        result.note(source.ref, f"it reaches no namespace that is later made below {', '.join(sorted(exceptions))}.")
    return _with_exceptions(result, exceptions)


def _with_exceptions(result: Conversion, exceptions: frozenset[str]) -> Json:
    """An exception covers the namespaces below it, unless they are named. To Reflector they are like any other."""
    snapshot = result.snapshot
    below = [
        name
        for name in sorted(snapshot.derive(_known_namespaces) - exceptions if exceptions else ())
        if exceptions.intersection(ancestry(snapshot, namespace_meta(snapshot, name)).names)
        and is_included(snapshot, name).allowed
    ]
    return {key: value for key, value in {"all": True, "except": sorted(exceptions), "names": below}.items() if value}
