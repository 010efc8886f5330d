"""What `hedgerow team create` reports."""

import json

from tests.support.command import as_admin


def results(cluster, *arguments):
    printed = as_admin(cluster, "team", "create", *arguments, "-o", "json").stdout
    return {entry["object"]["resource"].partition(".")[0]: entry["result"] for entry in json.loads(printed)}
