import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from hedgerow.analysis.audit.findings import Rule
from hedgerow.api.kind import Reason
from hedgerow.cli.connection import _FLAGS
from hedgerow.cli.main import app
from tests.support.paths import DOCS


def commands(group, *words):
    for name, each in group.commands.items():
        yield from commands(each, *words, name) if hasattr(each, "commands") else [(" ".join((*words, name)), each)]


COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_of_its_own_flags_and_its_row_in_the_reference(name):
    command = COMMANDS[name]
    example = command.help.partition("Example: ")[2].partition(f"hedgerow {name}")[1:]
    flags = {flag for each in command.params for flag in each.opts}
    assert example[0] and set(re.findall(r" (--?[a-z-]+)", example[1].partition("|")[0])) <= flags
    (row,) = (line for line in (DOCS / "cli.md").read_text().splitlines() if re.match(rf"\| `{name}[ `]", line))
    own = (each.opts for each in command.params if each.opts[0].startswith("-") and each.name not in _FLAGS)
    assert [opts for opts in own if not any(re.search(rf"`{flag}[ `]", row) for flag in opts)] == []


def test_every_reason_and_every_rule_is_documented():
    assert [
        each for each in set(Reason) - {Reason.ALLOWED} if f"`{each}`" not in (DOCS / "troubleshooting.md").read_text()
    ] == []
    assert [each for each in Rule if f"`{each.slug}`" not in (DOCS / "audit.md").read_text()] == []


def test_help_imports_nothing_heavy():
    code = "import sys, hedgerow.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"aiohttp", "yaml", "msgspec", "cryptography", "kubernetes"} & set(loaded) == set()


@pytest.mark.parametrize(
    ("line", "offered"), [("hedgerow co", "convert"), ("hedgerow why se", "secret/"), ("hedgerow audit -o s", "sarif")]
)
def test_bash_completes(line, offered):
    environment = {"_HEDGEROW_COMPLETE": "complete_bash", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    result = subprocess.run(
        [Path(sys.executable).with_name("hedgerow")], env=environment, capture_output=True, text=True
    )
    assert result.stdout.split() == [offered]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_are_offered_the_same(shell):
    asked = {"_HEDGEROW_COMPLETE": f"complete_{shell}", "_TYPER_COMPLETE_ARGS": "hedgerow why se"}
    result = subprocess.run(
        [Path(sys.executable).with_name("hedgerow")],
        env={**asked, "_TYPER_COMPLETE_FISH_ACTION": "get-args"},
        capture_output=True,
        text=True,
    )
    assert re.findall(r"[a-z]+/", result.stdout) == ["secret/"]
