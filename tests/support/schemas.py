"""Other projects' real schemas, from the folder that HEDGEROW_UPSTREAM names, as CRDs."""

import json
from functools import cache

import yaml

from hedgerow.model.kinds import is_among, plural_of

# Those whose plural is not English. A schema gives only the kind.
_PLURALS = {}


def is_in(group, groups):
    return group in groups or is_among(f"any.{group}", [pattern for pattern in groups if pattern.startswith("*")])


def _as_crd(path):
    kind, _, version = path.stem.rpartition("_")
    plural = _PLURALS.get(kind) or plural_of(kind)
    served = {"name": version, "served": True, "schema": {"openAPIV3Schema": json.loads(path.read_bytes())}}
    spec = {"group": path.parent.name, "names": {"plural": plural, "kind": kind}, "versions": [served]}
    return {"metadata": {"name": f"{plural}.{path.parent.name}"}, "spec": spec}


@cache
def crds_of(upstream, groups):
    """By resource. A CRD that was made from a schema has no scope."""
    schemas = (path for path in sorted(upstream.glob("schemas/*/*.json")) if is_in(path.parent.name, groups))
    files = (path for path in sorted(upstream.glob("crds/*_*.yaml")) if is_in(path.stem.partition("_")[0], groups))
    crds = (*map(_as_crd, schemas), *(yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in files))
    return {crd["metadata"]["name"]: crd for crd in crds}
