"""Operators that serve many namespaces, and installers that hold too much."""

import re
from collections.abc import Iterator

from hedgerow.analysis.audit.findings import AuditRule, Finding, Severity
from hedgerow.analysis.audit.references import policies_by_resource
from hedgerow.api.install import ScopedInstall
from hedgerow.api.paths import At, found_at, steps_of, value_at
from hedgerow.authz.rbac import account_rules, described, expanded, grouped
from hedgerow.features.references.fields import FieldType, field_matches
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.memory import MemorySnapshot

WORKLOADS = ("deployments.apps", "statefulsets.apps", "daemonsets.apps")
RUKPAK = "bundledeployments.core.rukpak.io"
_EXTENSIONS = "clusterextensions.olm.operatorframework.io"
_OPERATOR_GROUPS = "operatorgroups.operators.coreos.com"

_ONE_EACH = "Run one for each namespace, on a Role; or put its kinds under a ReferencePolicy."


def operator_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    for ref, body in snapshot.everything(*WORKLOADS):
        is_hedgerow = body["metadata"].get("labels", {}).get("app.kubernetes.io/name") == "hedgerow"
        for at, container in found_at(body, steps_of("spec.template.spec.containers[*]")):
            if isinstance(container, dict):
                found = (*_by_environment(ref, at, container), *_by_flags(ref, at, container))
                yield from (each for each in found if not is_hedgerow or each.rule is AuditRule.ISOLATION_WAIVED)


def _by_environment(ref: Ref, at: At, container: Json) -> Iterator[Finding]:
    own, watches = str(container.get("name")), False
    for place, variable in found_at(container, steps_of("env[*]"), at):
        name, value = value_at(variable, ("name",)), value_at(variable, ("value",))
        if name == "INSECURE_NO_NAMESPACE_ISOLATION" and str(value).lower() in ("1", "true"):
            message = f"{name} is set, so any tenant's object can read any namespace's Secrets."
            fix = "Unset it, and share copies instead."
            yield Finding(AuditRule.ISOLATION_WAIVED, "high", ref, place, own, message, fix)
        if name in ("WATCH_NAMESPACE", "WATCH_NAMESPACES"):
            watches = True
            if "valueFrom" not in variable and (value is None or "," in str(value)):
                message = f"{name} makes it serve {'several' if value else 'all'} namespaces with one identity."
                yield Finding(AuditRule.WATCHES_MANY_NAMESPACES, "medium", ref, place, own, message, _ONE_EACH)
    if not watches and "pulumi-kubernetes-operator" in str(container.get("image")):
        message = "Without WATCH_NAMESPACE, Pulumi's operator serves all namespaces with one identity."
        yield Finding(AuditRule.WATCHES_MANY_NAMESPACES, "medium", ref, (*at, "image"), own, message, _ONE_EACH)


def _by_flags(ref: Ref, at: At, container: Json) -> Iterator[Finding]:
    flags = {str(word): place for part in ("command", "args") for place, word in found_at(container, (part, "*"), at)}

    def place_of(pattern: str) -> At | None:
        return next((place for word, place in flags.items() if re.fullmatch(pattern, word)), None)

    own, fix = str(container.get("name")), "Set --no-cross-namespace-refs=true, or turn on Hedgerow's flux preset."
    follows = "source-controller" not in str(container.get("image"))  # it has no reference to follow
    is_flux = re.search("fluxcd/[a-z-]+-controller", str(container.get("image")))  # which watches all by default
    place = place_of("--watch-all-namespaces(=true)?") or ((*at, "image") if is_flux else None)
    if waiver := place_of("--no-cross-namespace-refs=false"):
        yield Finding(
            AuditRule.ISOLATION_WAIVED, "high", ref, waiver, own, "It is told to follow references anywhere.", fix
        )
    elif follows and place and not place_of("--no-cross-namespace-refs(=true)?|--watch-all-namespaces=false"):
        message = "It serves all namespaces, and follows references between them."
        yield Finding(AuditRule.WATCHES_MANY_NAMESPACES, "medium", ref, place, own, message, fix)


def installer_findings(snapshot: MemorySnapshot) -> Iterator[Finding]:
    scoped = "Install it as a ScopedInstall; `hedgerow plan PATH --rbac` prints the least account."
    for ref, _ in snapshot.everything(RUKPAK):
        message = "rukpak installs it with its provisioner's own rights."
        yield Finding(AuditRule.INSTALLER_WITHOUT_ACCOUNT, "high", ref, ("spec",), "", message, scoped)
    for ref, at, account in _installers(snapshot):
        if not account.name:
            message = "It names no account, so OLM installs with its own rights."
            yield Finding(AuditRule.INSTALLER_WITHOUT_ACCOUNT, "high", ref, at, "", message, f"Name one. Or: {scoped}")
            continue
        held = snapshot.derive(account_rules, account.namespace, account.name)
        if wild := [each for each in held if "*" in (*each.rule.verbs, *each.rule.resources, *each.rule.api_groups)]:
            widest = min(wild, key=lambda each: (each.namespace, "*" not in each.rule.resources))
            severity: Severity = "medium" if all(each.namespace == account.namespace for each in wild) else "high"
            fix = "Bind only what it needs; `hedgerow plan PATH --rbac` prints that."
            rights = "; ".join(map(described, grouped(expanded([widest]))[:3])).replace("* *.* ", "do anything ")
            wildcard = f"Installs run as the account {account.path}, which may {rights}."
            yield Finding(AuditRule.WILDCARD_ACCOUNT, severity, ref, at, account.path, wildcard, fix)


def _installers(snapshot: MemorySnapshot) -> Iterator[tuple[Ref, At, Ref]]:
    """Yields each installer, the path of its account field, and that account."""
    for resource, path in (
        (ScopedInstall.resource, "spec.serviceAccountName"),
        (_OPERATOR_GROUPS, "spec.serviceAccountName"),
        (_EXTENSIONS, "spec.serviceAccount.name"),
    ):
        for ref, body in snapshot.everything(resource):
            namespace, name = ref.namespace or value_at(body, ("spec", "namespace")), value_at(body, steps_of(path))
            if name or resource != ScopedInstall.resource:
                yield ref, steps_of(path), Ref("serviceaccounts", str(namespace), str(name or ""))
    for resource, policies in snapshot.derive(policies_by_resource).items():
        for ref, body in snapshot.everything(resource):
            fields = (field for policy in policies for field in field_matches(policy, ref, body))
            yield from ((ref, field.at, field.target) for field in fields if field.type is FieldType.ACCOUNT)
