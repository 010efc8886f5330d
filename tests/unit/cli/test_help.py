import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import hedgerow.cli.commands
from hedgerow.analysis.audit.findings import AuditRule
from hedgerow.api.kind import Reason
from hedgerow.cli.flags import FLAGS
from hedgerow.cli.main import app
from hedgerow.operator.main import operator_parser
from tests.support.command import hedgerow as run
from tests.support.paths import DOCS


def commands(group, *words):
    for name, each in group.commands.items():
        yield from commands(each, *words, name) if hasattr(each, "commands") else [(" ".join((*words, name)), each)]


COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_of_its_own_flags_and_its_row_in_the_reference(name):
    command = COMMANDS[name]
    example = command.help.partition("Example: ")[2].partition(f"hedgerow {name}")[1:]
    own = [option.opts for option in command.params if option.opts[0].startswith("-") and option.name not in FLAGS]
    flags = {flag for option in command.params for flag in option.opts}
    if name == "operator":
        own = [action.option_strings for action in operator_parser()._actions if action.dest != "help"]
        flags.update(*own)
    assert example[0] and set(re.findall(r" (--?[a-z-]+)", example[1].partition("|")[0])) <= flags
    (row,) = (
        line for line in (DOCS / "reference/cli.md").read_text().splitlines() if re.match(rf"\| `{name}[ `]", line)
    )
    assert [opts for opts in own if not any(re.search(rf"`{flag}[ `]", row) for flag in opts)] == []


def test_every_reason_and_every_rule_is_documented():
    assert [
        each for each in set(Reason) - {Reason.ALLOWED} if f"`{each}`" not in (DOCS / "troubleshooting.md").read_text()
    ] == []
    rules = (DOCS / "reference/audit-rules.md").read_text()
    assert [each for each in AuditRule if f"`{each.slug}`" not in rules] == []


def imported_by(*arguments):
    result = subprocess.run([sys.executable, "-v", "-m", *map(str, arguments)], capture_output=True, text=True)
    return result.stdout, set(re.findall(r"^import '([\w.]+)'", result.stderr, re.MULTILINE))


def test_help_lists_every_command_by_reader_and_imports_none():
    printed, modules = imported_by("hedgerow", "--help")
    sections = ["Options", "Look", "Share", "Namespaces", "Install apps", "Administer", "Develop", "Other"]
    sections += ["Connection flags, before or after the command"]
    assert re.findall(r"^(\w.*):$", printed, re.MULTILINE) == sections
    files = {module.name for module in pkgutil.iter_modules(hedgerow.cli.commands.__path__)}
    assert set(re.findall(r"^  ([a-z]+)  ", printed, re.MULTILINE)) == files
    assert "typer" in modules and not modules & {"aiohttp", "yaml", "msgspec", "cryptography"}


def test_an_audit_of_files_imports_nothing_that_only_a_cluster_needs(tmp_path):
    (tmp_path / "one.yaml").write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}")
    printed, modules = imported_by("hedgerow", "audit", tmp_path / "one.yaml")
    assert "0 findings in 1 object" in printed and "yaml" in modules
    assert not modules & {"aiohttp", "cryptography", "dulwich", "requests", "structlog", "hedgerow.controller"}


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'audit'?" in run("adit", expect=2).stderr


def test_the_operator_explains_and_checks_its_own_flags():
    assert "--lease-seconds" in run("operator", "--help").stdout
    assert "not between 1 and 65535" in run("operator", "--context=x", "--webhook-port=0", expect=2).stderr


@pytest.mark.parametrize(
    ("line", "offered"), [("hedgerow con", "convert"), ("hedgerow why se", "secret/"), ("hedgerow audit -o s", "sarif")]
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
