"""A deploy's values. Helm itself reads the files and the flags, so they mean what they mean there."""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hedgerow.cli.setup.helm import Helm
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.objects import Json

# Stored values are a file to Helm, whose numbers are floats. It prints one of seven digits as 1e+06.
_LONG_NUMBER = re.compile(r"[={,](-?[1-9][0-9]{6,17})(?=[,}]|$)")


class GivenValues(NamedTuple):
    files: Sequence[str] = ()
    settings: Sequence[str] = ()
    strings: Sequence[str] = ()
    reuse: bool = False

    def over(self, present: Sequence[Json]) -> Json:
        """As in `helm upgrade`, the present ones stay if none are given."""
        for setting in self.settings:
            if number := _LONG_NUMBER.search(setting):
                raise UsageError(
                    f"--set cannot store the whole number {number[1]}, which a template would print with an exponent. "
                    "Use --set-string, or a values file if the chart converts it."
                )
        flags = [f"--values={name}" for name in self.files]
        flags += [*(f"--set={text}" for text in self.settings), *(f"--set-string={text}" for text in self.strings)]
        layers = [layer for layer in present if layer] if self.reuse or not flags else []
        if not flags and len(layers) < 2:
            return layers[0] if layers else {}
        with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder:
            Path(folder, "Chart.yaml").write_text("{apiVersion: v2, name: values, version: 0.0.0}")
            earlier = [Path(folder, f"{number}.json") for number in range(len(layers))]
            for path, layer in zip(earlier, layers, strict=True):
                path.write_text(json.dumps(layer))
            flags = [*(f"--values={path}" for path in earlier), *flags]
            try:
                release = Helm(None, "default").run("install", "values", folder, "--dry-run=client", "-ojson", *flags)
            except HedgerowError as error:
                raise UsageError(f"The values cannot be read: {str(error).rpartition('FAILED: ')[2]}") from None
        return json.loads(release).get("config") or {}
