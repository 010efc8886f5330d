"""hedgerow audit, on files. tests/slow/insight/test_migration.py runs it on a cluster."""

import json
import os
import pty
import re
import subprocess
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.analysis.audit.findings import AuditRule
from hedgerow.analysis.projects import overlap
from hedgerow.kube.documents import documents, line_of
from tests.support.command import command, hedgerow
from tests.support.paths import RISKY

NOT_IN_FILES = {"author-lost-access", "changed-by-upgrade", "crossing-without-consent"}  # a toy feature breaks the last
TEXT = RISKY.read_text()
OBJECTS = list(yaml.safe_load_all(TEXT))


def audit(*arguments, expect=1, **options):
    return json.loads(hedgerow("audit", *arguments, "-o", "json", expect=expect, **options).stdout)


def ids(report):
    return sorted(finding["id"] for finding in report["findings"])


@pytest.fixture(scope="module")
def clean():
    return audit(RISKY)


def test_every_rule_is_found_at_its_line_with_a_fix_and_nothing_else_is(clean):
    lines = enumerate(TEXT.splitlines(), 1)
    marked = [(number, rule) for number, line in lines for rule in line.partition("  # ")[2].split()]
    assert sorted((finding["line"], finding["rule"]) for finding in clean["findings"]) == marked
    assert {rule for _, rule in marked} == {rule.slug for rule in AuditRule} - NOT_IN_FILES
    assert all(finding["fix"] and finding["file"] == str(RISKY) for finding in clean["findings"])
    assert [finding["rule"] for finding in clean["findings"] if finding["likely"]] == ["likely-reference"]
    assert len(set(ids(clean))) == len(marked) and clean["problems"] == [] and "hunter2" not in str(clean)


def test_ids_do_not_change_between_releases(clean):
    assert "reference-without-consent-40d6c64f4c" in ids(clean)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        "".join(f"\ufeff---\n{each}" for each in TEXT.split("---\n")).encode(),
        f"%YAML 1.1\n---\n---\n# nothing\n...\n---\n{TEXT}---\n".encode(),
        json.dumps({"apiVersion": "v1", "kind": "List", "items": OBJECTS[::-1]}, indent="\t").encode("utf-8-sig"),
        "\n".join(json.dumps(each, indent=1) for each in OBJECTS).encode(),
        json.dumps(OBJECTS).encode(),
    ],
    ids=["utf-16", "joined", "empty-documents", "list", "json-stream", "array"],
)
def test_other_spellings_give_the_same_findings(clean, tmp_path, data):
    (tmp_path / "all.json").write_bytes(data)
    report = audit(tmp_path)
    assert (ids(report), report["problems"]) == (ids(clean), [])
    lines = data.decode(json.detect_encoding(data)).splitlines()
    (found,) = (finding for finding in report["findings"] if finding["rule"] == "wildcard-account")
    assert "serviceAccountName" in lines[found["line"] - 1]


def test_what_cannot_be_read_is_named_and_the_rest_still_is(clean, tmp_path):
    files = {
        "a.yaml": b"kind: Secret\nmetadata:\n  name: {{ .Release.Name }}\nstringData: {a: hunter2}\n---\n"
        + TEXT.encode(),
        "b.yaml": "kind: Caf\xe9".encode("latin-1"),
        "c.yml": b"apiVersion: v1\nkind: Secret\nmetadata: {name: 'db-${ENV}'}\n",
        "d.yaml": b"apiVersion: v1\nkind: Secret\nmetadata: {name: a}\napiVersion: v1\n",
        "e.yaml": b"apiVersion: hedgerow.dev/v1alpha1\nkind: Export\nmetadata: {name: a}\nspec: {to: [a]}\n",
        "f.yaml": b"kind: &a [*a]\n",
        "workflow.yaml": b"a: {{ b }}\nc: !Ref d\n",
        "values.yaml": b"replicas: 3\n",
        "kustomization.yaml": b"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    report = audit(tmp_path)
    assert ids(report) == ids(clean) and "hunter2" not in str(report)
    causes = [
        "a.yaml, line 3.*template",
        "b.yaml is not UTF-8",
        "c.yml.*template",
        "d.yaml, line 4 repeats",
        "e.yaml.*spec.to",
        "f.yaml.*alias",
    ]
    assert len(report["problems"]) == len(causes) and all(map(re.search, causes, sorted(report["problems"])))
    assert "holds no manifest" in hedgerow("audit", tmp_path / "values.yaml", expect=1).stderr
    assert "There is no" in hedgerow("audit", tmp_path / "absent", expect=2).stderr


def test_a_list_is_composed_once_however_many_lines_are_asked_of_it(monkeypatch):
    compose, calls = yaml.compose, []
    monkeypatch.setattr(yaml, "compose", lambda *arguments: calls.append(1) or compose(*arguments))
    text = "once:\n- a\n- b\n- c\n"
    assert ([line_of(text, ("once", index)) for index in range(3)], calls) == ([1, 2, 3], [1])


def test_each_version_of_one_object_is_audited(tmp_path):
    (secret,) = (each for each in OBJECTS if each["metadata"]["name"] == "open")
    (tmp_path / "dev.yaml").write_text(yaml.safe_dump(secret))
    (tmp_path / "prod.yaml").write_text(yaml.safe_dump({**secret, "metadata": {"name": "open", "namespace": "vault"}}))
    assert [Path(finding["file"]).name for finding in audit(tmp_path)["findings"]] == ["dev.yaml"]


def test_a_suppression_needs_a_reason_and_sarif_carries_it(clean, tmp_path):
    file, first = tmp_path / "suppress.yaml", clean["findings"][0]
    file.write_text(json.dumps([{"id": first["id"], "reason": " "}]))
    assert "reason" in hedgerow("audit", RISKY, "--suppress", file, expect=2).stderr
    file.write_text(json.dumps([{"id": first["id"], "reason": "Agreed."}, {"id": "gone", "reason": "Old."}]))
    result = hedgerow("audit", RISKY, "--suppress", file, "-o", "sarif", expect=1)
    (run,) = json.loads(result.stdout)["runs"]
    assert [each["suppressions"] for each in run["results"] if each["suppressions"]] == [
        [{"kind": "external", "justification": "Agreed."}]
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"]["region"] == {"startLine": first["line"]}
    assert {each["ruleId"] for each in run["results"]} == {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    } - NOT_IN_FILES
    assert "nothing matches the suppression of gone" in result.stderr
    grave = {finding["rule"] for finding in clean["findings"] if finding["severity"] == "high"}
    file.write_text(json.dumps([{"rule": rule, "object": "*", "reason": "Known."} for rule in grave]))
    assert audit(RISKY, "--suppress", file, "--fail-on", "high", expect=0)["findings"]
    assert audit(RISKY, "--suppress", file, "--fail-on", "medium")["suppressed"]


def test_protected_labels_come_from_the_values(clean, tmp_path):
    (tmp_path / "values.yaml").write_text("protectedLabels: [tier]\nreplicas: 1\n")
    lost = set(ids(clean)) - set(ids(audit("-", "--values", tmp_path / "values.yaml", stdin=TEXT)))
    assert [each.rpartition("-")[0] for each in lost] == ["unprotected-label"]


def test_a_terminal_gets_colour_and_progress_and_a_pipe_neither():
    steering = TEXT.replace("name: w,", 'name: "w\\e[2J",')
    piped = hedgerow("audit", "-", stdin=steering, expect=1)
    assert "\x1b" not in piped.stdout and piped.stderr == "" and "SEVERITY" in piped.stdout
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(command("audit", RISKY), stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    with pytest.raises(OSError, match="Input/output"):
        while True:
            shown += os.read(ours, 1 << 16)
    assert process.wait() == 1 and b"\x1b[31mhigh" in shown and b"Reading" in shown


@given(*[st.text("ab*?", min_size=1, max_size=3)] * 2)
def test_two_globs_overlap_exactly_if_some_name_matches_both(one, other):
    names = ("".join(letters) for length in range(7) for letters in product("ab", repeat=length))
    assert overlap(one, other) == any(fnmatchcase(name, one) and fnmatchcase(name, other) for name in names)


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=12,
    )
)
def test_the_reader_reads_back_what_yaml_writes(value):
    assert documents(yaml.safe_dump({"a": value, "b": value}).encode(), "f") == [{"a": value, "b": value}]


def test_merge_keys_and_scalars_are_read_as_kubernetes_reads_them():
    text = b"a: &a {x: 1, z: 2}\nb: {<<: *a, z: 3}\nc: [2001-01-01, 1:30, 0x10, !!str 1, '1', yes, ~]\n1: =\n"
    expected = {
        "a": {"x": 1, "z": 2},
        "b": {"x": 1, "z": 3},
        "c": ["2001-01-01", "1:30", 16, "1", "1", True, None],
        "1": "=",
    }
    assert documents(text, "f") == [expected]
