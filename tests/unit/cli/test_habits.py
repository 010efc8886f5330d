"""What a user of kubectl types works here too."""

import json
import re
import subprocess

import pytest
import yaml

from hedgerow import __version__
from hedgerow.cli.resources import kinds_and_names, known_resource, name_in
from hedgerow.errors import UsageError
from tests.slow.upgrade.surface import commands
from tests.support.command import completed, hedgerow

SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: a}}"


@pytest.mark.parametrize("name", sorted(commands().keys() - {"hedgerow operator"}))
def test_help_has_no_python_type_and_only_the_first_page_lists_the_connection_flags(name):
    words = name.split()[1:]
    printed = hedgerow("help", *words).stdout
    assert not re.search(r"<[a-z| ]+>|\{\w+\}|x>=|<=x", printed)
    assert printed.count("--tls-server-name") == (not words)


@pytest.mark.parametrize("words", [[], ["why"], ["ns"], ["ns", "create"]])
def test_help_has_three_spellings(words):
    assert hedgerow(*words, "-h").stdout == hedgerow(*words, "--help").stdout == hedgerow("help", *words).stdout


@pytest.mark.parametrize(
    "line",
    [
        "-n a ns create b --dry-run",
        "ns -n a create b --dry-run=client",
        "-n=a ns create b --dry-run -o=yaml",
        "--namespace=z --as-group g ns create --dry-run b -na",
        "--insecure-skip-tls-verify --request-timeout 5s ns create b -n a --dry-run=none --dry-run",
    ],
)
def test_connection_flags_stand_anywhere_and_a_bare_dry_run_takes_no_word(line):
    assert yaml.safe_load(hedgerow(*line.split()).stdout)["metadata"] == {"name": "b", "namespace": "a"}


@pytest.mark.parametrize("line", ["ns create b --dry-run=server", "ns create b --dry-run=none"])
def test_the_other_dry_runs_need_a_cluster(line):
    assert "No cluster is configured" in hedgerow(*line.split(), expect=1).stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("help nonsense", "No such command"),
        ("--context", "requires an argument"),
        ("completion csh", "is not one of"),
        ("ns create b --dry-run=maybe", "is not one of"),
        ("ns create b -o wide", "is not one of"),
        ("rollback app x", "not a valid number"),
        ("why secret a b", "one object"),
        ("who secret db -A", "across all namespaces"),
        ("who secret db --subject user:a", "not both"),
    ],
)
def test_wrong_usage_is_explained(line, said):
    assert said in hedgerow(*line.split(), expect=2).stderr


def test_names_are_printed_as_kubectl_prints_them():
    assert hedgerow("ns", "create", "b", "--dry-run", "-o", "name").stdout == "subnamespace.hedgerow.dev/b\n"
    printed = hedgerow("team", "create", "shop", "--owner=user:a", "--dry-run", "-oname").stdout
    assert printed.split()[:3] == ["namespace/shop", "limitrange/defaults", "networkpolicy.networking.k8s.io/isolation"]


def test_version_needs_no_cluster():
    assert json.loads(hedgerow("version", "--client", "-o", "json").stdout) == {"clientVersion": __version__}
    result = hedgerow("version")
    assert __version__ in result.stdout and "installed version is not known" in result.stderr


@pytest.mark.parametrize("words", ["secret db", "Secrets db", "secret.v1./db"])
def test_who_takes_every_spelling(words):
    asked, expected = (hedgerow("who", *typed.split(), "-", "-n", "a", stdin=SECRET) for typed in (words, "secret/db"))
    assert asked.stdout == expected.stdout


@pytest.mark.parametrize(
    ("typed", "resource"),
    [
        ("cm", "configmaps"),
        ("Service", "services"),
        ("deployments.v1.apps", "deployments.apps"),
        ("subns", "subnamespaces.hedgerow.dev"),
        ("export.hedgerow.dev", "exports.hedgerow.dev"),
        ("export.example.com", None),
        ("", None),
    ],
)
def test_a_kind_is_known_by_all_its_names(typed, resource):
    assert getattr(known_resource(typed), "resource", None) == resource


def test_objects_are_named_in_either_form_but_not_in_both():
    assert kinds_and_names(["cm", "a", "b"]) == kinds_and_names(["cm/a", "cm/b"]) == [("cm", "a"), ("cm", "b")]
    assert [name_in(typed, "namespaces") for typed in ("a", "ns/a", "cm/a")] == ["a", "a", "cm/a"]
    for words in (["cm"], ["cm/a", "b"], ["cm", "cm/a"], ["cm", ".."]):
        with pytest.raises(UsageError):
            kinds_and_names(words)


def test_the_script_for_bash_registers_itself():
    script = hedgerow("completion", "bash").stdout
    assert subprocess.run(["bash", "--norc", "-c", f"{script}\ncomplete -p hedgerow"], capture_output=True).stdout


def test_completion_offers_contexts_and_is_silent_without_a_cluster(tmp_path):
    (config := tmp_path / "config").write_text("contexts: [{name: staging}, {name: 'st$(x)'}, {name: production}]")
    assert completed(f"--kubeconfig {config} --context st") == ["staging"]
    assert completed("tree -n ") == completed("why secret/") == completed("--request-timeout x rollback ") == []
