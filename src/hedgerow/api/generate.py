"""Writes the chart's CRDs and values schema from the models: `make generate`."""

import json
from pathlib import Path

import yaml
from msgspec.inspect import type_info

from hedgerow.api.kind import Kind
from hedgerow.api.schema import crd, schema_of
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.values import Values

CHART = Path(__file__).parent.parent / "chart"
KINDS: tuple[type[Kind], ...] = (Export, Import, ClusterImport)


def generated_files() -> dict[Path, str]:
    values = {"$schema": "http://json-schema.org/draft-07/schema#", **schema_of(type_info(Values), for_crd=False)}
    files = {CHART / "values.schema.json": json.dumps(values, indent=2) + "\n"}
    for kind in KINDS:
        text = yaml.safe_dump(crd(kind), sort_keys=False, width=110)
        files[CHART / "definitions" / f"{kind.resource}.yaml"] = f"# Written by `make generate`.\n{text}"
    return files


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
