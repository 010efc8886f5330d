"""The manifests and messages that a conversion produces."""

from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.fields import require_choices
from hedgerow.api.kind import Kind
from hedgerow.api.labels import API_VERSION
from hedgerow.api.quota import TreeQuota
from hedgerow.api.schema import unknown_fields
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Import
from hedgerow.authz.exports import may_pass_on
from hedgerow.authz.namespaces import is_included
from hedgerow.authz.outsiders import ASKS_TO_FLOW, outside_home
from hedgerow.features.registry import FEATURES
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.rbac import RbacName
from hedgerow.model.desired import fingerprint
from hedgerow.model.kinds import resource_of
from hedgerow.model.memory import MemorySnapshot

_LONGEST_NAME = 253


@dataclass
class Conversion:
    snapshot: MemorySnapshot
    manifests: dict[Ref, Json] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # manual steps and caveats
    untranslated: list[str] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    def note(self, about: Ref, text: str) -> None:
        self.notes.append(f"{about}: {text}")

    def fail(self, about: Ref, text: str) -> None:
        self.untranslated.append(f"{about}: {text}")

    def takes_part(self, about: Ref, *namespaces: str) -> bool:
        for name in (namespace for namespace in namespaces if namespace in self.settings.excluded_namespaces):
            self.fail(about, f"{name} is an excluded namespace. Use another, or take it off excludedNamespaces.")
            return False
        for decision in (is_included(self.snapshot, name) for name in namespaces):
            if decision.denied:
                self.fail(about, str(decision))
                return False
        return True

    def may_export(self, about: Ref, source: Ref) -> bool:
        """Other tools copy some objects that Hedgerow never does. A source that was not read counts as fit."""
        if (meta := self.snapshot.meta(source)) is None:
            return True
        body = None if source in self.snapshot.brief else self.snapshot.raw(source)
        if not (decision := may_pass_on(source, meta, body)).allowed:
            self.fail(about, str(decision))
        return decision.allowed

    def accept(self, source: Ref, there: str, name: str, import_spec: Json) -> None:
        """Adds the Import that gives `there` a copy called `name`."""
        spec = {**import_spec, "as": name if name != source.name else None}
        self.add(source, Import, there, self.free_name(Import, there, name, spec), spec)

    def free_name(self, kind: type[Kind], namespace: str, name: str, spec: Json) -> str:
        """A name that does not overwrite an existing object with a different spec."""
        ref = Ref(kind.resource, namespace, name)
        if len(name) <= _LONGEST_NAME and ref not in self.manifests and not self._is_taken(kind, ref, spec):
            return name
        return f"{name[:200].rstrip('.-')}-{fingerprint(spec)}"

    def _is_taken(self, kind: type[Kind], ref: Ref, spec: Json) -> bool:
        present = self.snapshot.get(kind, ref.namespace, ref.name)
        with suppress(msgspec.ValidationError):
            wanted = msgspec.convert({"metadata": {}, "spec": spec}, kind)
            return present is not None and getattr(present, "spec", None) != getattr(wanted, "spec", None)
        return False

    def add(self, about: Ref, kind: type[Kind], namespace: str, name: str, spec: Json) -> bool:
        """Adds the manifest if the API server would accept it unchanged. Otherwise records why not."""
        metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
        spec = {key: value for key, value in spec.items() if value is not None}
        manifest = {"apiVersion": API_VERSION, "kind": kind.__name__, "metadata": metadata, "spec": spec}
        try:
            require_choices(msgspec.convert(manifest, kind))
        except msgspec.ValidationError as error:
            self.fail(about, f"it makes no valid {kind.__name__}: {error}.")
            return False
        if unknown := unknown_fields(kind, spec):
            self.fail(about, f"a {kind.__name__} has no {', '.join(unknown)}. Remove that, and convert again.")
            return False
        if self._is_taken(kind, ref := Ref(kind.resource, namespace, name), spec):
            self.fail(about, f"there is another {kind.__name__} {ref.path} already. Merge the two by hand.")
            return False
        feature = next(declared for declared in FEATURES if kind in declared.kinds).switch
        if kind is not ClusterExport and not getattr(self.settings, feature).enabled:
            self.notes.append(f"Set the chart's {feature}.enabled.")
        if kind is TreeQuota and not self.settings.tree.quotas:
            self.notes.append("Set the chart's tree.quotas.")
        self.manifests[ref] = manifest
        return True

    def add_inherited(self, about: Ref, namespace: str, body: Json) -> bool:
        """Adds an object of another API, for the namespaces below `namespace` to inherit."""
        if body["kind"] == "RoleBinding" and self._names_outsiders(namespace, body):
            annotations = {**ASKS_TO_FLOW, **body["metadata"].get("annotations", {})}
            body = {**body, "metadata": {**body["metadata"], "annotations": annotations}}
        ref = self.add_plain(about, namespace, body)
        if ref and ref.resource not in self.settings.tree.inherit:
            self.note(about, f"add {ref.resource} to the chart's tree.inherit.")
        return ref is not None

    def _names_outsiders(self, namespace: str, binding: Json) -> bool:
        with suppress(msgspec.ValidationError):
            subjects = msgspec.convert(binding.get("subjects") or [], list[RbacName])
            return any(outside_home(self.snapshot, namespace, subject) for subject in subjects)
        return False

    def add_plain(self, about: Ref, namespace: str, body: Json) -> Ref | None:
        """Adds an object of another API, which only the API server can validate."""
        metadata = {key: value for key, value in {**body["metadata"], "namespace": namespace}.items() if value}
        resource = resource_of(body["apiVersion"].rpartition("/")[0], body["kind"])
        ref, manifest = Ref(resource, namespace, metadata["name"]), {**body, "metadata": metadata}
        if self.manifests.setdefault(ref, manifest) != manifest:
            self.fail(about, f"it makes a second {ref}. Merge the two by hand.")
            return None
        return ref
