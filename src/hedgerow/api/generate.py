"""The chart, and the kinds that `make generate` writes a CRD for."""

import hashlib
import importlib
import pkgutil
from pathlib import Path

from hedgerow import api
from hedgerow.api.kind import Kind

CHART = Path(__file__).parent.parent / "chart"


def _declared_kinds() -> list[type[Kind]]:
    """Of every module of this package, so that a new kind is on no list but its feature's."""
    modules = [importlib.import_module(f"{api.__name__}.{found.name}") for found in pkgutil.iter_modules(api.__path__)]
    classes = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    kinds = (model for model in classes if issubclass(model, Kind) and model is not Kind)
    return sorted(kinds, key=lambda kind: kind.__name__)


KINDS = tuple(kind for kind in _declared_kinds() if kind.is_stored)
REVIEWS = tuple(kind for kind in _declared_kinds() if not kind.is_stored)


def schema_hash() -> str:
    """Of the packaged CRDs. Two builds with the same hash understand the same objects."""
    definitions = sorted((CHART / "definitions").glob("*.yaml"))
    return hashlib.sha256(b"".join(definition.read_bytes() for definition in definitions)).hexdigest()[:10]
