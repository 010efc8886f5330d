"""The Export, and the Imports or the ClusterImport, for an object that another tool copies."""

from typing import NamedTuple

from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.copiers.described import DESCRIBERS, descriptions
from hedgerow.analysis.copiers.survey import known_namespaces
from hedgerow.api.sharing import ClusterImport, Export
from hedgerow.authz.namespaces import is_included
from hedgerow.features.trace import namespace_meta
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.hierarchy import ancestry


class CopiedSource(NamedTuple):
    ref: Ref
    permitted: set[str]  # the namespaces that it allows by name
    mirrors: set[Ref]  # those that exist, and that the tool keeps current
    due: set[Ref]  # where it is to be mirrored automatically, whatever is there now
    all_but: frozenset[str] | None  # if it is mirrored automatically everywhere else, now and later
    is_exact: bool
    keys: tuple[str, ...] = ()  # if not all are copied
    renamed: str | None = None  # what the automatic mirrors are called, if not like the source


def list_malformed(result: Conversion) -> None:
    """A template that cannot be read may hold a copier's annotations."""
    result.snapshot.derive(descriptions)
    for ref, why in result.snapshot.invalid.items():
        if ref.resource in DESCRIBERS:
            result.fail(ref, f"{why}. Correct that, and convert again.")


def add_export(result: Conversion, source: CopiedSource, targets: set[Ref]) -> None:
    ref = source.ref
    receivers = [target for target in sorted(targets) if result.takes_part(ref, target.namespace)]
    names = {target.namespace for target in receivers}
    names |= {name for name in source.permitted if is_included(result.snapshot, name).allowed} - {ref.namespace}
    everywhere = None if source.all_but is None else _everywhere(result, source, source.all_but)
    if not (everywhere or names):
        fix = "Write an Export once one does" + ("." if result.snapshot.stored else ", or convert from the cluster.")
        result.fail(ref, f"no namespace that is known here gets a copy of it. {fix}")
        return
    receiving: Json = {"names": sorted(names)}
    if everywhere:  # a mirror that was made by hand may be where no automatic one goes
        receiving = _with_exceptions(result, frozenset(everywhere.get("except", ())) - names)
    export_spec: Json = {"resource": ref.resource, "name": ref.name, "to": receiving}
    if source.keys:
        export_spec["keys"] = [{"key": key} for key in source.keys]
    export = result.free_name(Export, ref.namespace, ref.name, export_spec)
    if not result.add(ref, Export, ref.namespace, export, export_spec):
        return
    import_spec = {"from": ref.namespace, "resource": ref.resource, "export": export}
    if everywhere:
        spec = {**import_spec, "namespaces": everywhere} | ({"as": source.renamed} if source.renamed else {})
        result.add(
            ref, ClusterImport, "", result.free_name(ClusterImport, "", f"{ref.namespace}-{ref.name}", spec), spec
        )
    elif not source.is_exact:
        message = "its Export names today's receivers, and no later ones. Use subtreeOf or a protected label for those."
        result.note(ref, message)
    for target in receivers:
        if not (everywhere and target in source.due):
            result.accept(ref, target.namespace, target.name, import_spec)


def _everywhere(result: Conversion, source: CopiedSource, exceptions: frozenset[str]) -> Json:
    barred = ", ".join(sorted(result.settings.excluded_namespaces))
    result.note(source.ref, f"it reaches no excluded namespace ({barred}).")
    if exceptions:
        result.note(source.ref, f"it reaches no namespace that is later made below {', '.join(sorted(exceptions))}.")
    return _with_exceptions(result, exceptions)


def _with_exceptions(result: Conversion, exceptions: frozenset[str]) -> Json:
    """An exception covers the namespaces below it, unless they are named. To other tools they are like any other."""
    snapshot = result.snapshot
    below = [
        name
        for name in sorted(snapshot.derive(known_namespaces) - exceptions if exceptions else ())
        if exceptions.intersection(ancestry(snapshot, namespace_meta(snapshot, name)).names)
        and is_included(snapshot, name).allowed
    ]
    return {key: value for key, value in {"all": True, "except": sorted(exceptions), "names": below}.items() if value}
