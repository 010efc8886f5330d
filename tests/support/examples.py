"""The example objects of each preset, from `tests/support/presets`. They live in `ours`, and may refer to `theirs`."""

from pathlib import Path
from typing import NamedTuple

import yaml

from hedgerow.kube.objects import Ref
from hedgerow.model.kinds import resource_of

FOLDER = Path(__file__).parent / "presets"


class Example(NamedTuple):
    preset: str
    object: dict
    refused: str = ""  # the path that a refusal names; empty if it crosses nothing
    advisories: tuple = ()
    resource: str = ""  # if it is not the kind's English plural

    @property
    def body(self):
        return {**self.object, "metadata": {"name": "it", "namespace": "ours", **self.object.get("metadata", {})}}

    @property
    def ref(self):
        guessed = resource_of(self.object["apiVersion"].rpartition("/")[0], self.object["kind"])
        return Ref(self.resource or guessed, "ours", "it")

    def __str__(self):
        return f"{self.preset} {self.object['kind']} {self.refused or 'crosses nothing'}"


EXAMPLES = [
    Example(path.stem, **entry)
    for path in sorted(FOLDER.glob("*.yaml"))
    for entry in yaml.load(path.read_bytes(), yaml.CSafeLoader)
]
