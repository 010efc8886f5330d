"""The pre-commit hooks and the GitHub Action, with this environment in place of the one that each installs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.paths import DOCS, RISKY, ROOT
from tests.support.repository import commit, git

HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
SHARED = """
{apiVersion: hedgerow.dev/v1alpha1, kind: Export, metadata: {name: db, namespace: a},
 spec: {name: db, to: {names: [b]}}}
---
{apiVersion: hedgerow.dev/v1alpha1, kind: Import, metadata: {name: db, namespace: b}, spec: {from: a}}
"""


@pytest.fixture
def repository(tmp_path):
    commit(tmp_path / "repository", {"all.yaml": "# nothing yet"})
    return tmp_path / "repository"


@pytest.mark.parametrize(
    ("hook", "manifests", "words"),
    [("hedgerow-audit", RISKY.read_text(), "SEVERITY"), ("hedgerow-diff", SHARED, "This grants 1 copy")],
    ids=["audit", "diff"],
)
def test_a_hook_stops_a_commit_that_crosses_and_no_other(repository, hook, manifests, words):
    script = repository / ".git/hooks/pre-commit"
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"#!/bin/sh\nexec '{sys.prefix}'/bin/{HOOKS[hook]['entry']}\n")
    script.chmod(0o755)
    (repository / "all.yaml").write_text(manifests)
    with pytest.raises(subprocess.CalledProcessError) as stopped:
        git(repository, "commit", "-am", "cross")
    assert words in stopped.value.stderr
    (repository / "all.yaml").write_text("# still nothing")
    git(repository, "commit", "-am", "comment")
    assert git(repository, "show", "HEAD:all.yaml") == "# still nothing"


def run_action(repository, **inputs):
    """Its last step, as a runner starts it."""
    runner, step = repository.parent, ACTION["runs"]["steps"][-1]
    (runner / "hedgerow").symlink_to(sys.prefix)
    given = {name: declared["default"] for name, declared in ACTION["inputs"].items()} | inputs
    variables = {name: given[re.fullmatch(r"\${{ inputs\.(.*) }}", text)[1]] for name, text in step["env"].items()}
    variables |= {"RUNNER_TEMP": runner, "GITHUB_OUTPUT": runner / "output", "GITHUB_STEP_SUMMARY": runner / "summary"}
    shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(shell, cwd=repository, env=os.environ | variables, capture_output=True, text=True)


def test_the_action_reports_a_change_in_the_summary_and_in_a_file(repository):
    commit(repository, {"all.yaml": SHARED})
    assert run_action(repository, command="diff").returncode == 1
    report = Path((repository.parent / "output").read_text().strip().removeprefix("report=")).read_text()
    assert report.startswith("### This grants 1 copy") and report == (repository.parent / "summary").read_text()


def test_the_action_takes_its_inputs_as_text(repository):
    name = "-a $(echo b) *.yaml"
    (repository / name).write_text(RISKY.read_text())
    result = run_action(repository, paths=f"{name}\n\n", arguments="--write-baseline=c; d.json\n--all\n")
    assert result.returncode == 0, result.stderr
    assert "access-from-outside" in (repository / "c; d.json").read_text()


def test_the_action_reads_the_repository_and_no_cluster_when_paths_is_empty(repository):
    (repository / "all.yaml").write_text(RISKY.read_text())
    result = run_action(repository, paths="")
    assert result.returncode == 1 and "all.yaml" in result.stdout


def test_the_action_runs_no_other_command(repository):
    result = run_action(repository, command="version")
    assert result.returncode == 2 and "must be audit or diff" in result.stdout


def test_the_examples_name_hooks_and_inputs_that_exist():
    page = (DOCS / "inspect/repositories.md").read_text()
    config, workflow = map(yaml.safe_load, re.findall(r"```yml\n(.*?)```", page, re.DOTALL))
    assert {hook["id"] for hook in config["repos"][0]["hooks"]} == set(HOOKS)
    _, *steps = workflow["jobs"]["hedgerow"]["steps"]
    assert {name for step in steps for name in step["with"]} <= set(ACTION["inputs"])
