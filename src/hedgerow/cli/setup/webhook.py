"""Checks that the API server reaches the webhook for every namespace, and trusts its certificate."""

import base64
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import msgspec
from cryptography import x509

from hedgerow.api.labels import BUDGET, GROUP, MANAGED, PARENT
from hedgerow.api.paths import value_at
from hedgerow.api.selectors import Selector
from hedgerow.api.sharing import Export
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.installation import ClusterFacts, Installation, Platform
from hedgerow.features.references.webhooks import SUFFIX
from hedgerow.features.registry import handlers_of, wirings_of
from hedgerow.kube.changes import Create
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotServed
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.kube.writes import send
from hedgerow.webhook.certificate import CONFIGURATION, MUTATING_CONFIGURATION, SECRET_NAME
from hedgerow.webhook.keys import BUDGETS, FAILING_OPEN

REINSTALL = "Run `hedgerow install` again, or apply the chart in whichever way you did."
PROBE = "hedgerow-doctor"

_OWN_SELECTORS = {
    BUDGETS: {"matchLabels": {BUDGET: "true", MANAGED: "tree"}},
    f"openings.{GROUP}": {"matchExpressions": [{"key": PARENT, "operator": "Exists"}]},
}
_OPEN_ON_GKE = ("443", "10250")
_MOST_NAMED = 10


async def webhook_url(client: Client) -> str:
    """Empty if the webhook is behind its Service."""
    webhooks = (await client.get(CONFIGURATION) or {}).get("webhooks") or [{}]
    return urlsplit(value_at(webhooks[0], ("clientConfig", "url")) or "")._replace(path="").geturl()


async def webhook_checks(client: Client, found: Installation, facts: ClusterFacts) -> AsyncIterator[Check]:
    yield await reach_check(client, found, facts)
    features = list(wirings_of(found.settings))
    has_consents = any(kind.is_consent for kind in handlers_of(features))
    refs = [
        CONFIGURATION,
        *[MUTATING_CONFIGURATION] * has_consents,
        *(ref for feature in features for ref in feature.webhooks),
    ]
    stored = {ref: await client.get(ref) for ref in refs}
    if missing := [str(ref) for ref, each in stored.items() if each is None]:
        yield Check("webhook-scope", "failed", f"{', '.join(missing)} is missing, so writes go unchecked.", REINSTALL)
    else:
        webhooks = [webhook for each in stored.values() for webhook in (each or {}).get("webhooks") or ()]
        yield await _scope_check(client, webhooks, facts)
        yield _certificate_check(webhooks, found)


async def reach_check(client: Client, found: Installation, facts: ClusterFacts) -> Check:
    """An Export in Hedgerow's own namespace is always refused, and only the webhook can say so."""
    try:
        await send(
            client, Create(Ref(Export.resource, found.namespace, PROBE), {"spec": {"name": PROBE}}), dry_run=True
        )
    except NotServed as error:
        return Check("webhook", "failed", str(error), REINSTALL)
    except ApiError as error:
        if f'Export "{PROBE}" refused' in str(error):
            return Check("webhook", "ok", "The API server reaches the webhook, which refuses what it should.")
        return Check(
            "webhook", "failed", f"A dry run failed: {error}", " ".join(_ways_to_reach(str(error), found, facts))
        )
    return Check(
        "webhook", "failed", "An Export that the webhook would refuse was admitted: it is not called.", REINSTALL
    )


def _ways_to_reach(error: str, found: Installation, facts: ClusterFacts) -> Iterator[str]:
    port, home = found.flag("webhook-port"), found.namespace
    if "failed calling webhook" not in error:
        yield "Run this as a cluster admin." if "cannot create" in error else f"Read the operator's log in {home}."
    elif "x509" in error:
        yield (
            f"The certificate is not trusted. Delete the Secret {home}/{SECRET_NAME}, "
            "and stop whatever else writes caBundle."
        )
    elif found.flag("webhook-client-ca") and any(
        each in error for each in ("certificate", "clientNames", "EOF", "reset")
    ):
        yield (
            "The API server shows no certificate that webhook.clientCA and clientNames accept. Correct them, "
            "or unset both."
        )
    elif "no endpoints" in error or "not found" in error:
        yield "No Pod is ready behind the Service; see the check `pods`."
    else:
        if Platform.GKE in facts.platforms and port not in _OPEN_ON_GKE:
            yield (
                "A private GKE control plane reaches Pods only on 443 and 10250. Set webhook.port=10250, "
                "or add a firewall "
                f"rule: gcloud compute firewall-rules create hedgerow-webhook --network NETWORK --allow tcp:{port} "
                "--source-ranges CONTROL_PLANE_RANGE --target-tags NODE_TAG."
            )
        if Platform.EKS in facts.platforms and not found.pod.get("hostNetwork"):
            yield "With an overlay CNI the EKS control plane cannot reach Pod addresses. Set hostNetwork=true."
        yield (
            "Check that the operator runs, "
            f"and that no firewall or NetworkPolicy keeps the control plane from its port {port}."
        )


async def _scope_check(client: Client, webhooks: list[Json], facts: ClusterFacts) -> Check:
    own = [each for each in webhooks if not each["name"].endswith((SUFFIX, *FAILING_OPEN))]
    if lenient := [each["name"] for each in own if each["failurePolicy"] != "Fail"]:
        return Check(
            "webhook-scope", "failed", f"{lenient[0]} admits everything while the operator is down.", REINSTALL
        )
    narrowed = [
        (each, field)
        for each in webhooks
        for field in ("namespaceSelector", "objectSelector")
        if each.get(field) and each[field] != _OWN_SELECTORS.get(each["name"])
    ]
    if not narrowed:
        return Check("webhook-scope", "ok", "The webhooks skip no namespace and no object.")
    webhook, field = narrowed[0]
    selector = msgspec.convert(webhook[field], Selector)
    message = (
        f"Something gave {webhook['name']} a {field} on {', '.join(sorted(selector.keys))}, "
        "so it skips what does not match."
    )
    if field == "namespaceSelector":
        namespaces = (each["metadata"] for each in await client.list(Ref(Namespace.resource)))
        skipped = [namespace["name"] for namespace in namespaces if not selector.matches(namespace.get("labels", {}))]
        message += f" Skipped now: {', '.join(skipped[:_MOST_NAMED]) or 'no namespace'}."
    is_aks = Platform.AKS in facts.platforms or bool(
        selector.keys & {"control-plane", "kubernetes.azure.com/managedby"}
    )
    cause = "That is AKS's admissions enforcer, which the annotation admissions.enforcer/disabled turns off. " * is_aks
    fix = f"{cause}Remove the selector with `kubectl edit`. Until it stays away, list its keys in protectedLabels."
    return Check("webhook-scope", "failed", message, fix)


def _certificate_check(webhooks: list[Json], found: Installation) -> Check:
    """By caBundle, whose first certificate is the newest, so that no key is read."""
    fix = f"Delete the Secret {found.namespace}/{SECRET_NAME}. A running operator then issues another."
    try:
        bundles = (base64.b64decode(webhook["clientConfig"].get("caBundle", "")) for webhook in webhooks)
        until = min(x509.load_pem_x509_certificates(bundle)[0].not_valid_after_utc for bundle in bundles)
    except ValueError:
        return Check("certificate", "failed", "A webhook has no certificate in its caBundle.", fix)
    life, left = timedelta(seconds=int(found.flag("certificate-seconds") or 0)), until - datetime.now(UTC)
    if left < life / 4:  # it is replaced half-way
        state = "was not replaced in time, and expires" if left > timedelta() else "expired"
        return Check("certificate", "failed", f"The webhook's certificate {state} at {until:%Y-%m-%d %H:%M} UTC.", fix)
    return Check("certificate", "ok", f"The webhook's certificate is valid until {until:%Y-%m-%d %H:%M} UTC.")
