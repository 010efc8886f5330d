"""An edit goes past a new status, and stops at anything else."""

import asyncio

import pytest

from hedgerow.cli import manifests
from hedgerow.kube.errors import Conflict
from hedgerow.kube.objects import Meta, Ref

READ = Meta(uid="a", generation=1, resource_version="1")


class Server:
    """Each read gives the next of the versions. Only a write over `accepted` succeeds."""

    def __init__(self, versions, accepted):
        self._versions, self._accepted = iter(versions), accepted

    async def get(self, ref):
        uid, generation, version = next(self._versions)
        return {"metadata": {"uid": uid, "generation": generation, "resourceVersion": version}}

    async def send(self, change, dry_run):
        if change.over.resource_version != self._accepted:
            raise Conflict(409, "Conflict", "refused")
        self.written = change.body


def edited(monkeypatch, versions, accepted):
    monkeypatch.setattr(manifests, "send", Server.send)
    server = Server(versions, accepted)
    asyncio.run(manifests.patch_spec(server, Ref("exports", "data", "db"), {"name": "db"}, READ))
    return server.written


def test_it_is_repeated_after_each_new_status(monkeypatch):
    assert edited(monkeypatch, [("a", 1, "1"), ("a", 1, "2"), ("a", 1, "3")], "3") == {"spec": {"name": "db"}}


@pytest.mark.parametrize(
    ("second", "words"), [(("a", 2, "2"), "meanwhile"), (("b", 1, "2"), "meanwhile"), (("a", 1, "1"), "refused")]
)
def test_it_stops_at_an_edit_another_object_or_a_conflict_that_no_change_explains(monkeypatch, second, words):
    with pytest.raises(Conflict, match=words):
        edited(monkeypatch, [("a", 1, "1"), second], "2")
