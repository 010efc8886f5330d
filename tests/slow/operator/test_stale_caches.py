"""Nothing is written or pruned from a cache that cannot be trusted, and a failure is not an answer."""

from tests.support.api import eventually
from tests.support.cluster import refusal, rule, unique
from tests.support.pair import Pair
from tests.support.proxy import failure, lagging_authorizer
from tests.support.replicas import behind_proxy, probe
from tests.support.widgets import install_crd

SECRETS = "/api/v1/secrets"
EXPORTS = "/apis/hedgerow.dev/v1alpha1/exports"


def failing(*paths, code=503):
    return lambda request: failure(code) if request.path in paths else None


def asked(proxy, path):
    return sum(request[1] == path for request in proxy.requests)


def test_a_silent_watch_is_noticed_and_the_operator_is_not_ready_until_it_has_caught_up(cluster, pair):
    pair.share()
    port = cluster.lab.ports.metrics
    with behind_proxy(cluster, "--watch-seconds=1") as proxy:
        cluster.idle()
        proxy.muted.add(SECRETS)
        proxy.intercept = lambda request: failure(503) if request.path == SECRETS and "limit" in request.query else None
        pair.owner.rotate(pair.home, "db", password="second")
        eventually(lambda: probe(port) == 503)
        assert (probe(port, "/healthz"), pair.values()) == (200, {"password": "first"})
        proxy.muted.clear()
        proxy.intercept = failing()
        eventually(lambda: pair.values() == {"password": "second"})
        eventually(lambda: probe(port) == 200)


def test_a_copy_seen_before_its_consent_or_its_source_is_not_deleted(cluster, pair):
    uid = pair.share()["metadata"]["uid"]
    source = f"/api/v1/namespaces/{pair.home}/secrets/db"

    def hide_exports(proxy):
        proxy.intercept = failing(EXPORTS, source)

    with cluster.writes(pair.there) as writes, behind_proxy(cluster, prepare=hide_exports, path="/healthz") as proxy:
        eventually(lambda: cluster.metric("hedgerow_leader") and asked(proxy, EXPORTS) > 12)
        proxy.intercept = failing(source)
        eventually(lambda: asked(proxy, source) > 8)
        proxy.intercept = failing()
        eventually(lambda: cluster.metric("hedgerow_placements", state="pending") == 0)
    assert (writes, pair.copy()["metadata"]["uid"]) == ([], uid)


def test_a_value_rotated_after_a_withdrawal_never_crosses_even_if_the_withdrawal_is_heard_late(cluster, pair):
    pair.share()
    with behind_proxy(cluster) as proxy:
        cluster.idle()
        proxy.muted.add(EXPORTS)
        pair.owner.delete("Export", pair.home, "db")
        pair.owner.rotate(pair.home, "db", password="after the withdrawal")
        eventually(lambda: asked(proxy, f"/apis/hedgerow.dev/v1alpha1/namespaces/{pair.home}/exports/db") >= 2)
        assert pair.values() == {"password": "first"}
    cluster.gone("Secret", pair.there, "db")


def test_a_fan_out_confirms_its_receivers_by_listing_them_and_skips_one_that_has_left(cluster, pair):
    admin, imports = cluster.admin, "/apis/hedgerow.dev/v1alpha1/imports"
    left, *others = receivers = [cluster.namespace() for _ in range(len(admin.list("Namespace")) // 19 + 60)]
    pair.owner.secret(pair.home, "db")
    for receiver in receivers:
        admin.create("Import", receiver, "db", spec={"from": pair.home})
    with behind_proxy(cluster) as proxy:
        pair.export()
        pair.exported("Exported")
        proxy.muted.add(imports)
        admin.delete("Import", left, "db")
        proxy.intercept = lambda request: failure(503) if request.path.endswith("/imports/db") else None  # lists alone
        pair.owner.patch("Export", pair.home, "db", spec={"to": {"names": receivers}})
        eventually(lambda: all(admin.get("Secret", other, "db") for other in others))
        tried = asked(proxy, its_import := f"/apis/hedgerow.dev/v1alpha1/namespaces/{left}/imports/db")
        eventually(lambda: asked(proxy, its_import) > tried + 4)  # more than one request's attempts
        assert asked(proxy, f"/api/v1/namespaces/{left}/secrets") == 0
    pair.owner.delete("Export", pair.home, "db")


def test_a_write_from_a_stale_cache_cannot_touch_the_object_that_took_the_copys_place(cluster, pair):
    pair.share()
    with behind_proxy(cluster) as proxy:
        cluster.idle()
        proxy.muted.add(SECRETS)
        cluster.admin.delete("Secret", pair.there, "db")
        theirs = pair.tenant.secret(pair.there, "db", {"password": "theirs"})
        pair.owner.delete("Export", pair.home, "db")
        eventually(lambda: ("DELETE", f"/api/v1/namespaces/{pair.there}/secrets/db", {}) in proxy.requests)
    pair.imported("NotExported")
    assert pair.copy() == theirs


def test_a_failed_access_review_is_not_called_a_denial(cluster, pair):
    with behind_proxy(cluster) as proxy:
        proxy.intercept = failing("/apis/authorization.k8s.io/v1/subjectaccessreviews")
        message = refusal(pair.export)
    assert "could not be checked" in message
    assert "may not" not in message


def test_a_scan_begins_soon_although_the_authorizer_learns_late_of_its_role(cluster):
    admin, name, resource = cluster.admin, unique("late"), "latecomers.example.com"
    install_crd(admin, "Latecomer")
    admin.create("Latecomer", cluster.namespace(), "old", spec={"host": "x"})
    labels = {"hedgerow.dev/aggregate-to-references": "true"}
    admin.create("ClusterRole", "", name, labels=labels, rules=[rule("list watch", resource)])
    eventually(lambda: cluster.operator().can("watch", resource, ""))
    with behind_proxy(cluster) as proxy:
        proxy.intercept = lagging_authorizer("selfsubjectaccessreviews", {"allowed": False})
        admin.create("ReferencePolicy", "", name, spec={"resources": [resource], "forbidden": ["spec.host"]})
        eventually(lambda: admin.get("ReferencePolicy", "", name).get("status", {}).get("violationCount") == 1)
        admin.delete("ReferencePolicy", "", name)
        eventually(lambda: f"{name}-" not in str(admin.list("ValidatingWebhookConfiguration")))


def test_another_projects_outage_holds_up_only_what_needs_its_objects(cluster):
    def broken(request):
        return failure(500) if request.path.startswith("/apis/resources.azure.com") else None

    with behind_proxy(cluster, prepare=lambda proxy: setattr(proxy, "intercept", broken)):
        assert cluster.metric("hedgerow_cache_synced", resource="resourcegroups.resources.azure.com") == 0
        assert Pair(cluster).share()
