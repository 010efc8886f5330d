"""The steps of docs/admins/operations.md that are taken while the operator is down."""

import re
import shlex

from tests.support.api import eventually
from tests.support.cluster import refusal
from tests.support.operators import install_operators, stack
from tests.support.paths import DOCS

PAGE = (DOCS / "admins/operations.md").read_text()


def test_a_secret_is_taken_back_and_another_operators_object_gets_through_and_is_reported(cluster, pair, upstream):
    install_operators(cluster, upstream, "pulumi")
    pair.share()
    on_call = cluster.bind(cluster.user(), "cluster-admin")
    (command,) = re.findall(r"`(kubectl patch validatingwebhookconfiguration .*?)`", PAGE)

    def write(how=pair.tenant.dry_run):
        return how("Stack", pair.there, "app", spec=stack(pair.home))

    eventually(lambda: "without consent" in refusal(write))
    with cluster.operator_stopped():
        pair.owner.delete("Export", pair.home, "db")
        assert "read-only" in refusal(lambda: pair.tenant.delete("Secret", pair.there, "db"))
        on_call.delete("Secret", pair.there, "db")
        assert "failed calling webhook" in refusal(write)
        cluster.lab.user(on_call.name).run(*shlex.split(command))
        eventually(lambda: write(pair.tenant.create))
    pair.imported("NotExported")
    assert pair.copy() is None
    eventually(lambda: cluster.events(pair.there, "ReferenceViolation"))
    pair.tenant.delete("Stack", pair.there, "app")
    eventually(lambda: "without consent" in refusal(write))
