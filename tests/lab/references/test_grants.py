"""ReferenceGrants in a cluster that gains and loses their CRD."""

from functools import partial

from tests.support.api import eventually
from tests.support.cluster import refusal, rule
from tests.support.command import as_admin
from tests.support.operators import GRANTS, grant, install_reference_grants, stack


def test_a_grant_is_consent_from_when_its_crd_arrives_until_either_is_deleted(cluster, pair, upstream, tmp_path):
    def write(secret="db"):
        return pair.tenant.dry_run("Stack", pair.there, "try", spec=stack(pair.home, secret))

    def violations():
        return cluster.metric("hedgerow_reference_violations", policy="preset:pulumi", namespace=pair.there)

    def give():
        cluster.admin.create("ReferenceGrant", pair.home, "stacks", spec=grant(pair.there))

    pair.owner.secret(pair.home, "db")
    pair.owner.create("ServiceAccount", pair.home, "robot")
    account = {"kubernetes.io/service-account.name": "robot"}
    pair.owner.secret(pair.home, "token", type="kubernetes.io/service-account-token", annotations=account)
    assert "without consent" in refusal(write)

    install_reference_grants(cluster, upstream)
    eventually(lambda: not refusal(give))
    writer = cluster.grant(cluster.user(), pair.home, rule("create", GRANTS), rule("get", "secrets", "db"))
    opening = partial(writer.dry_run, "ReferenceGrant", pair.home, "mine")
    assert "may not list secrets" in refusal(lambda: opening(spec=grant(pair.there)))
    assert opening(spec=grant(pair.there, name="db"))
    pair.tenant.create("Stack", pair.there, "app", spec=stack(pair.home))
    assert refusal(lambda: write("token")).replace("token", "absent") == refusal(lambda: write("absent")) != ""
    assert f"by ReferenceGrant {pair.home}/stacks" in as_admin(cluster, "why", "stack/app", "-n", pair.there).stdout
    as_admin(cluster, "map", "-o", tmp_path / "map.html")
    assert f"referencegrants/stacks in {pair.home}" in (tmp_path / "map.html").read_text()

    cluster.admin.delete("ReferenceGrant", pair.home, "stacks")
    eventually(lambda: violations() == 1 and cluster.events(pair.there, "ReferenceViolation"))
    assert "without consent" in refusal(write)
    give()
    eventually(lambda: violations() == 0)

    cluster.admin.delete("CustomResourceDefinition", "", GRANTS)
    eventually(lambda: violations() == 1)
    pair.export(mode="Reference")
    assert write()
    eventually(lambda: violations() == 0)
