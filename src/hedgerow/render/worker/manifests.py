"""A bundle's manifests."""

from collections.abc import Iterator
from typing import Any

from hedgerow.kube import documents as reader
from hedgerow.kube.objects import Json
from hedgerow.model.problem import invalid, too_large


def documents(data: bytes, where: str, last_key_wins: bool = False) -> list[Any]:
    try:
        return reader.documents(data, where, last_key_wins=last_key_wins)
    except reader.Unreadable as error:
        raise (too_large if isinstance(error, reader.Oversized) else invalid)(str(error)) from None


def manifests(data: bytes, where: str, last_key_wins: bool = False) -> list[Json]:
    return objects_in(documents(data, where, last_key_wins), where)


def objects_in(found: list[Any], where: str) -> list[Json]:
    numbered = enumerate(found, 1)
    return [each for number, document in numbered for each in _objects(document, f"{where}, document {number}")]


def _objects(document: Any, where: str) -> Iterator[Json]:
    if not (isinstance(document, dict) and all(isinstance(document.get(key), str) for key in ("apiVersion", "kind"))):
        raise invalid(f"{where} has no apiVersion and kind. Move it out of the source.")
    if document["kind"].endswith("List") and isinstance(document.get("items"), list):
        for item in document["items"]:
            yield from _objects(item, where)
    elif (
        isinstance(metadata := document.get("metadata"), dict)
        and metadata.get("name")
        and isinstance(metadata["name"], str)
    ):
        yield document
    else:
        raise invalid(f"{where} has no metadata.name. Give it one; generateName is not supported.")
