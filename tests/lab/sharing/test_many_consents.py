"""Past a few, an owner's Exports and the ClusterImports are looked up by receiver."""

from hedgerow.authz.set_index import FEW_SETS
from tests.support.api import eventually
from tests.support.memory import TIER, labelled


def test_a_copy_follows_a_label_among_many_consents(cluster):
    owner, receiver, admin = cluster.namespace("owner"), cluster.namespace("receiver"), cluster.admin
    names = [f"{owner}-{number}" for number in range(FEW_SETS + 1)]
    for name in names:
        admin.secret(owner, name)
        admin.create("Export", owner, name, spec={"name": name, "to": labelled(TIER, name)})
        admin.create("ClusterImport", "", name, spec={"from": owner, "namespaces": labelled(TIER, name)})

    def copies():
        return [name for name in names if admin.get("Secret", receiver, name)]

    try:
        for name in (names[0], names[-1]):
            admin.patch("Namespace", "", receiver, metadata={"labels": {TIER: name}})
            eventually(lambda name=name: copies() == [name])
        admin.delete("Export", owner, names[-1])
        eventually(lambda: copies() == [])
    finally:
        for name in names:
            admin.delete("ClusterImport", "", name)
