"""Today's public surface, read in the form in which a release's is recorded."""

import argparse
import json
import os
import shlex
import subprocess
from enum import Enum
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command

from hedgerow.cli.main import app
from hedgerow.cli.parsing import has_optional_value
from hedgerow.operator.main import operator_parser
from tests.support.cluster import scrape
from tests.support.command import command

RELEASES = V1, V2 = [Path(__file__).parent / each for each in ("v1", "v2")]


def recorded(release, name):
    return json.loads((release / name).read_text())


def commands(found=None, name="hedgerow"):
    """By command, its parameters: an option under each of its spellings, an argument under its position."""
    found = found or get_command(app)
    arguments = [parameter for parameter in found.params if parameter.param_type_name == "argument"]
    parameters = {f"argument {index}": _parameter(each) for index, each in enumerate(arguments, 1)}
    for parameter in found.params:
        if parameter not in arguments:
            parameters |= dict.fromkeys((*parameter.opts, *parameter.secondary_opts), _parameter(parameter))
    if name == "hedgerow operator":
        parameters |= {
            flag: _operator_flag(action) for action in operator_parser()._actions for flag in action.option_strings
        }
    result = {name: parameters}
    for word, below in getattr(found, "commands", {}).items():
        result |= commands(below, f"{name} {word}")
    return result


def _parameter(found):
    default = found.default.value if isinstance(found.default, Enum) else found.default
    choices = getattr(found.type, "choices", ())
    traits = {
        "required": found.required,
        "switch": getattr(found, "is_flag", False) or has_optional_value(found),
        "repeats": found.multiple or found.nargs == -1,
        "choices": [] if has_optional_value(found) else [getattr(choice, "value", choice) for choice in choices],
        "default": str(default) if isinstance(default, Path) else default,
    }
    return {key: value for key, value in traits.items() if value}


def _operator_flag(action):
    traits = {
        "repeats": isinstance(action, argparse._AppendAction),
        "choices": action.choices,
        "default": action.default,
    }
    return {key: value for key, value in traits.items() if value}


def output(line, folder, kubeconfig=os.devnull):
    environment = {**os.environ, "KUBECONFIG": str(kubeconfig)}
    result = subprocess.run(command(*shlex.split(line)), cwd=folder, env=environment, capture_output=True, text=True)
    assert result.stdout, result.stderr
    return {"exit": result.returncode, "json": json.loads(result.stdout)}


def metrics(cluster):
    families = text_string_to_metric_families(scrape(cluster.lab.ports.metrics, "/metrics").text)
    found = {}
    for family in families:
        for sample in (sample for sample in family.samples if sample.name.startswith("hedgerow_")):
            metric = found.setdefault(sample.name, {"type": family.type, "labels": sorted(sample.labels)})
            if "queue" in sample.labels:
                metric["queues"] = sorted([*metric.get("queues", ()), sample.labels["queue"]])
    return found
