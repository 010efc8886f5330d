"""trust-manager's Bundles and rukpak's BundleDeployments."""

from typing import Any

import msgspec

from hedgerow.analysis.audit.operators import RUKPAK
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import NAMESPACE_NAME
from hedgerow.api.paths import found_at, steps_of, value_at
from hedgerow.api.trust import TRUST_MANAGER, GlobalBundle, GlobalTarget
from hedgerow.authz.bundles import bundle_reaches, may_create_bundle_target
from hedgerow.kube.documents import Unreadable, parsed
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.memory import MemorySnapshot

BUNDLES = f"bundles.{TRUST_MANAGER}"

_FORMATS = {"core-rukpak-io-plain": "Plain", "core-rukpak-io-helm": "Helm", "core-rukpak-io-registry": "RegistryV1"}
_FIELDS = ("installNamespace", "provisionerClassName", "source", "config", "preflight", "watchNamespaces")
_INSECURE = ("git.auth.insecureSkipVerify", "http.auth.insecureSkipVerify", "image.insecureSkipTLSVerify")


def convert_trust_bundles(snapshot: MemorySnapshot, result: Conversion) -> None:
    trust = snapshot.settings.trust
    for ref, body in snapshot.everything(BUNDLES):
        spec = body["spec"] if isinstance(body.get("spec"), dict) else {}
        if why := _why_wider(body, spec):
            result.fail(ref, why)
            continue
        if not result.add(ref, GlobalBundle, "", ref.name, spec):
            continue
        _report_excluded(result, ref, msgspec.convert(spec["target"], GlobalTarget))
        result.notes.append("If trust-manager has --target-namespaces, name those in each target.namespaceSelector.")
        if any(each for part in ("secret", "configMap") for each in found_at(spec, ("sources", "*", part))):
            advice = f"its sources are read in {trust.namespace}. Set the chart's trust.namespace to trust-manager's."
            result.note(ref, advice)
        if value_at(spec, ("target", "secret")) and not (trust.secret_targets and snapshot.settings_are_known):
            result.note(ref, "set the chart's trust.secretTargets.")


def _why_wider(body: Json, spec: Json) -> str | None:
    """trust-manager's flags also decide where a Bundle goes. Only its status shows them."""
    if not spec.get("target"):
        return "it has no target, and any namespace may include a GlobalBundle that has none. Give it one, or drop it."
    selector = value_at(spec, ("target", "namespaceSelector"))
    is_by_name = value_at(selector, ("matchLabels", NAMESPACE_NAME)) or any(
        (value_at(each, ("key",)), value_at(each, ("operator",))) == (NAMESPACE_NAME, "In")
        for _, each in found_at(selector, ("matchExpressions", "*"))
    )
    for _, condition in found_at(body, steps_of("status.conditions[*]")):
        if value_at(condition, ("reason",)) == "SecretTargetsDisabled":
            return "trust-manager writes it nowhere, as its Secret targets are off. Remove target.secret, or drop it."
        if "allowed namespaces" in str(value_at(condition, ("message",))) and not is_by_name:
            fix = f"List those in its target.namespaceSelector, by {NAMESPACE_NAME}, and convert again."
            return f"trust-manager writes it only in its --target-namespaces. {fix}"
    return None


def _report_excluded(result: Conversion, ref: Ref, target: GlobalTarget) -> None:
    snapshot = result.snapshot
    lost = [
        namespace.metadata.name
        for namespace in snapshot.every(Namespace)
        if bundle_reaches(target, namespace.metadata).allowed
        and may_create_bundle_target(snapshot, namespace.metadata.name).denied
    ]
    if lost:
        fix = "Add those that need it to the chart's trust.alsoWriteIn."
        result.fail(ref, f"it will not be kept current in {', '.join(lost)}, as Hedgerow excludes them. {fix}")


def convert_bundle_deployments(snapshot: MemorySnapshot, result: Conversion) -> None:
    for ref, body in snapshot.everything(RUKPAK):
        spec = body["spec"] if isinstance(body.get("spec"), dict) else {}
        namespace, provisioner = str(spec.get("installNamespace") or ""), str(spec.get("provisionerClassName"))
        try:
            if provisioner not in _FORMATS:
                raise Unreadable(f"its provisioner {provisioner} is none of {', '.join(_FORMATS)}.")
            if unknown := sorted(map(str, set(spec) - set(_FIELDS))):
                raise Unreadable(f"spec.{unknown[0]} is unknown, and might narrow it. Remove that, and convert again.")
            if not namespace:
                raise Unreadable("it has no spec.installNamespace. Add one, and convert again.")
            if insecure := [path for path in _INSECURE if value_at(spec.get("source"), steps_of(path))]:
                raise Unreadable(
                    f"{insecure[0]} is set, and Hedgerow always verifies. Put the CA in the source's Secret as ca.crt."
                )
            source = _source(result, ref, namespace, spec.get("source"))
            values = _values(spec, provisioner)
        except Unreadable as error:
            result.fail(ref, str(error))
            continue
        if not result.takes_part(ref, namespace):
            continue
        options = {"serviceAccountName": f"{ref.name}-installer", "format": _FORMATS[provisioner], "approval": "Manual"}
        if result.add(ref, ScopedInstall, namespace, ref.name, {**options, "source": source, "values": values or None}):
            result.note(
                ref,
                f"create its account with `hedgerow plan PATH -n {namespace} --name {ref.name} --service-account "
                f"{ref.name}-installer --rbac`. Its first plan waits for an Approval.",
            )


def _source(result: Conversion, ref: Ref, namespace: str, given: Any) -> Json:
    def text(path: str) -> Any:
        return value_at(given, steps_of(path))

    kind = text("type")
    fields = {
        "git": {
            "repository": text("git.repository"),
            "ref": text("git.ref.commit") or text("git.ref.branch") or text("git.ref.tag"),
            "directory": str(text("git.directory") or "").removeprefix("./").strip("/"),
        },
        "http": {"url": text("http.url")},
        "image": {"ref": text("image.ref")},
    }
    if kind == "configMaps":
        listed = (each for _, each in found_at(given, ("configMaps", "*")))
        entries = (
            {"name": value_at(each, ("configMap", "name")), "path": value_at(each, ("path",))} for each in listed
        )
        result.note(ref, f"copy its ConfigMaps from rukpak's namespace into {namespace}.")
        return {"configMaps": list(map(_given, entries))}
    if not isinstance(kind, str) or kind not in fields:
        unknown = f"a source of type {kind} cannot be fetched. Publish its manifests in git, an image or an archive."
        raise Unreadable(unknown)
    secret = text(f"{kind}.auth.secret.name") or text(f"{kind}.pullSecret")
    if secret:
        result.note(ref, f"share the Secret {secret} from rukpak's namespace with {namespace}.")
    if text("image.certificateData"):
        message = "its certificateData is left out. Put it in a Secret as ca.crt, and name that in source.secretRef."
        result.fail(ref, message)
    return _given({kind: _given(fields[kind]), "secretRef": secret and {"name": secret}})


def _given(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def _values(spec: Json, provisioner: str) -> Any:
    if _FORMATS[provisioner] == "Helm":
        values = value_at(spec, ("config", "values"))
        return next(iter(parsed(values, "spec.config.values")), None) if isinstance(values, str) else values
    if _FORMATS[provisioner] != "RegistryV1":
        return None
    if value_at(spec, ("config", "watchNamespaces")):
        raise Unreadable("rukpak ignores config.watchNamespaces. Remove it, or move it to spec.watchNamespaces.")
    # Only releases from before installNamespace have this field, so its owner has added that for the conversion.
    watched = spec.get("watchNamespaces") or []
    if not isinstance(watched, list) or len(watched) > 1:
        raise Unreadable("its watchNamespaces is not a list of one, and an install watches one or all. Split it.")
    return {"watchNamespace": watched[0]} if any(watched) else None
