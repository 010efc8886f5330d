"""`hedgerow map`: one page with its data, script and style inside. It holds names and messages, and no value."""

import base64
import hashlib
import json
from pathlib import Path

from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.who.shared import SharedSecrets
from hedgerow.api.labels import DEPTH_SUFFIX, NAMESPACE_NAME, PARENT
from hedgerow.features.tree.crossings import CHILD
from hedgerow.kube.objects import Json, Namespace, Ref
from hedgerow.model.crossing import Crossing, namespace_of
from hedgerow.model.memory import MemorySnapshot

_ASSETS = Path(__file__).parent / "page"


def page(snapshot: MemorySnapshot, notes: list[str], access: SharedSecrets) -> str:
    script, style = ((_ASSETS / name).read_text(encoding="utf-8") for name in ("map.js", "map.css"))
    # Only these two may run or apply, and nothing may be loaded, whatever a name holds.
    policy = f"default-src 'none'; script-src '{_hashed(script)}'; style-src '{_hashed(style)}'"
    data = json.dumps(_data(snapshot, notes) | {"access": access.for_page()}, separators=(",", ":")).replace(
        "<", "\\u003c"
    )
    html = (_ASSETS / "map.html").read_text(encoding="utf-8")
    filled = html.replace("@POLICY@", policy).replace("@STYLE@", style).replace("@SCRIPT@", script)
    head, _, tail = filled.partition("@DATA@")
    return head + data + tail


def _hashed(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _data(snapshot: MemorySnapshot, notes: list[str]) -> Json:
    """The tree is drawn as a tree, and all else as lines."""
    found = crossings(snapshot)
    parents = {crossing.target.name: crossing.source.name for crossing in found if crossing.way is CHILD}
    lines = [crossing for crossing in found if crossing.way is not CHILD]
    namespaces = [
        {"name": meta.name, "parent": parents.get(meta.name, ""), "labels": _own_labels(meta.labels)}
        for meta in (namespace.metadata for namespace in snapshot.every(Namespace))
    ]
    return {
        "time": f"{snapshot.now:%Y-%m-%d %H:%M} UTC",
        "notes": notes,
        "namespaces": namespaces,
        "ways": {line.way.name: line.way.plural[0].upper() + line.way.plural[1:] for line in lines},
        "crossings": list(map(_row, lines)),
    }


def _own_labels(labels: dict[str, str]) -> list[str]:
    implied = (NAMESPACE_NAME, PARENT)
    pairs = sorted(labels.items())
    return [f"{key}={value}" for key, value in pairs if key not in implied and not key.endswith(DEPTH_SUFFIX)]


def _row(crossing: Crossing) -> Json:
    return {
        "way": crossing.way.name,
        "from": namespace_of(crossing.source),
        "to": namespace_of(crossing.target),
        "source": _short(crossing.source),
        "target": _short(crossing.target),
        "consents": list(map(str, crossing.consents)),
        "detail": crossing.detail,
        "problem": f"{crossing.outcome.reason}: {crossing.outcome.message}" if crossing.outcome.message else "",
    }


def _short(ref: Ref) -> str:
    return str(ref._replace(namespace=""))
