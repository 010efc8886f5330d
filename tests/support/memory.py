"""The command line's `MemorySnapshot` of plain manifests, for testing planners without a cluster."""

from datetime import UTC, datetime

import msgspec

from hedgerow.api.settings import Settings
from hedgerow.kube.objects import Ref
from hedgerow.model.memory import MemorySnapshot
from tests.support.api import api_version, path_of


def ref_of(body):
    group = api_version(body["kind"]).rpartition("/")[0]
    resource = path_of(body["kind"]).rpartition("/")[2] + (f".{group}" if group else "")
    return Ref(resource, body["metadata"].get("namespace", ""), body["metadata"]["name"])


def snapshot_of(*manifests, **settings):
    chosen = msgspec.convert({"sharing": {"enabled": True}, **settings}, Settings)
    snapshot = MemorySnapshot(chosen, ((ref_of(each), each) for each in manifests))
    snapshot.now = datetime(2030, 1, 1, tzinfo=UTC)
    return snapshot
