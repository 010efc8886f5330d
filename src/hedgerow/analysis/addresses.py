"""What the API server refuses by a manifest's kind or name alone, before any admission."""

import re

from hedgerow.analysis.files import TEMPLATE
from hedgerow.api.fields import DNS_LABEL, DNS_SUBDOMAIN
from hedgerow.api.labels import API_VERSION, GROUP
from hedgerow.features.registry import kinds_by_resource
from hedgerow.kube.objects import Json
from hedgerow.kube.rbac import RBAC
from hedgerow.model.known_kinds import known_kinds


def address_fault(body: Json) -> str | None:
    group, kind, metadata = body["apiVersion"].rpartition("/")[0], body["kind"], body["metadata"]
    is_ours = group == GROUP and any(kind == own.__name__ for own in kinds_by_resource().values())
    if not (is_ours or (group, kind) in known_kinds()):
        meant = [known for known, served in known_kinds().items() if known[0] == group and served.is_called(kind)]
        if meant or group == GROUP:
            return "there is no such kind. " + (f"Write {meant[0][1]}." if meant else "See `kubectl api-resources`.")
    if group == GROUP and body["apiVersion"] != API_VERSION:
        return f"there is no such apiVersion. Write {API_VERSION}."
    name = metadata["name"]
    if name == metadata.get("generateName") or TEMPLATE.search(name):  # the name is not known yet
        return None
    pattern, longest, advice = _name_rule(group, kind)
    if len(name) > longest or not re.fullmatch(pattern, name):
        return f"Kubernetes does not allow that name. {advice}"
    return None


def _name_rule(group: str, kind: str) -> tuple[str, int, str]:
    if not group and kind in ("Namespace", "Service"):
        return DNS_LABEL, 63, "Use up to 63 lower-case letters, digits and '-'."
    if (group, kind) in known_kinds() and group not in (RBAC, "policy"):
        return DNS_SUBDOMAIN, 253, "Use up to 253 lower-case letters, digits, '-' and '.'."
    return r"(?!\.\.?$)[^/%]+", 1 << 20, "Leave out '/' and '%'."
