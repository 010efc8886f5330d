"""What a download is asked for with the next time, so that its host need not send it again."""

import hashlib
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import requests

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_SENDABLE = re.compile("[!-~][ -~]{0,255}")
_TRUSTED_SECONDS = 3600  # some hosts give other content the same validator, as where every file has one date


def validators_of(response: requests.Response) -> dict[str, str]:
    name = "ETag" if "ETag" in response.headers else "Last-Modified"
    value = response.headers.get(name, "")
    if not _SENDABLE.fullmatch(value) or (name == "Last-Modified" and not _is_past(value, response)):
        return {}
    return {name: value, "place": _place(response, name), "until": str(time.time() + _TRUSTED_SECONDS)}


def headers(validators: dict[str, str]) -> dict[str, str]:
    if time.time() > float(validators.get("until", 0)):
        return {}
    return {condition: validators[name] for name, condition in _CONDITIONS.items() if name in validators}


def is_about_the_same(not_modified: requests.Response, validators: dict[str, str]) -> bool:
    """A redirect may now lead to another file, and an older file is "not modified since" either."""
    name = "ETag" if "ETag" in validators else "Last-Modified"
    is_same_version = name == "ETag" or not_modified.headers.get(name, validators[name]) == validators[name]
    return is_same_version and _place(not_modified, name) == validators["place"]


def _place(response: requests.Response, validator: str) -> str:
    """A query is often a signature, which is new each time. Only an ETag tells files apart without it."""
    url = response.url.partition("?")[0] if validator == "ETag" else response.url
    return hashlib.sha256(url.encode()).hexdigest()


def _is_past(modified: str, response: requests.Response) -> bool:
    """Within the second that a date names, the file can change again."""
    with suppress(ValueError, TypeError):
        return parsedate_to_datetime(modified) < parsedate_to_datetime(response.headers.get("Date", ""))
    return False
