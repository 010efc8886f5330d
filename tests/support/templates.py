"""Hedgerow's own chart, rendered by Helm."""

import json
import subprocess

import yaml

from hedgerow.api.generate import CHART
from hedgerow.lab.binaries import find_programs


def template(values, chart=CHART):
    command = [find_programs()["helm"], "template", "hedgerow", chart, "--namespace=elsewhere", "--values=-"]
    return subprocess.run(command, input=json.dumps(values), capture_output=True, text=True)


def rendered(values, kind=None, chart=CHART):
    result = template(values, chart)
    assert result.returncode == 0, result.stderr
    return [each for each in yaml.safe_load_all(result.stdout) if each and kind in (None, each["kind"])]
