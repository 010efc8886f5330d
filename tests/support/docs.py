"""The pages of the docs, as tests read them."""

import json
import re
from textwrap import dedent

from tests.support.paths import DOCS, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def examples(page):
    return list(map(dedent, re.findall(r"^ *```yaml\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)))


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def undocumented_keys(command, output):
    """The keys of a command's JSON that neither its section of json.md nor the introduction names."""
    introduction, *sections = (DOCS / "reference/json.md").read_text().split("\n## ")
    (section,) = (each for each in sections if each.startswith(f"{command}\n"))
    return keys_in(json.loads(output)) - set(re.findall(r"[`.](\w+)(?=`)", introduction + section))
