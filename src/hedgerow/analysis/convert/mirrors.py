"""Reflector's sources and mirrors: Exports and Imports."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hedgerow.analysis.convert.exports import CopiedSource, add_export, list_malformed
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.copiers import reflector
from hedgerow.analysis.copiers.audience import Audience, includes
from hedgerow.analysis.copiers.described import expected_metas
from hedgerow.analysis.copiers.survey import worth_trying
from hedgerow.api.labels import REFLECTS
from hedgerow.kube.objects import Meta, Ref
from hedgerow.model.memory import MemorySnapshot


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    metas = expected_metas(snapshot, *reflector.RESOURCES)
    list_malformed(result)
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
            add_export(result, source, source.mirrors | {each for each in source.due if each not in metas})
    if len(result.manifests) > others:
        result.notes.append("If Reflector has watcher.excludedNamespaces, leave out the Exports in those namespaces.")


def _is_helms(snapshot: MemorySnapshot, ref: Ref) -> bool:
    """From a cluster only metadata is read, so there it goes by the name that Helm gives them."""
    of_helm = str((snapshot.raw(ref) or {}).get("type")).startswith("helm.sh")
    return ref.resource == "secrets" and (ref.name.startswith("sh.helm.release.") if ref in snapshot.brief else of_helm)


def _sources(result: Conversion, metas: Mapping[Ref, Meta]) -> Iterator[CopiedSource]:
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
) -> CopiedSource:
    """Raises ValueError."""
    snapshot = result.snapshot
    due = set()
    if automatic:
        named = {*allowed.names, *automatic.names, *(each.namespace for each in mirrors)}
        for name in sorted(named.union(worth_trying(snapshot, (automatic, allowed))) - {ref.namespace}):
            if includes(snapshot, automatic, name) and includes(snapshot, allowed, name):
                due.add(ref._replace(namespace=name))
    current = set()
    for mirror in mirrors:
        about = Ref(ref.resource, mirror.namespace, mirror.name)
        if mirror.namespace == ref.namespace or not includes(snapshot, allowed, mirror.namespace):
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
    return CopiedSource(ref, set(allowed.names), current, due, all_but, is_exact)
