"""`hedgerow map`: one page with its data, script and style inside."""

import base64
import hashlib
import json
from pathlib import Path

from hedgerow.kube.objects import Json

_ASSETS = Path(__file__).parent / "page"
_SCRIPTS = ("model.js", "cards.js", "picture.js", "views.js")  # each uses those before it


def page(data: Json) -> str:
    script, style = "".join(map(_asset, _SCRIPTS)), _asset("map.css")
    # Only these two may run or apply, and nothing may be loaded, whatever a name holds.
    policy = f"default-src 'none'; script-src '{_hashed(script)}'; style-src '{_hashed(style)}'"
    filled = _asset("map.html").replace("@POLICY@", policy).replace("@STYLE@", style).replace("@SCRIPT@", script)
    return filled.replace("@DATA@", json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hashed(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
