"""`diff` names what the API server would refuse by its kind or its name."""

import json

import pytest

from tests.support.command import hedgerow

OURS, RBAC = "hedgerow.dev/v1alpha1", "rbac.authorization.k8s.io/v1"


@pytest.mark.parametrize(
    ("version", "kind", "metadata", "said"),
    [
        (OURS, "Exports", {"name": "db"}, "no such kind. Write Export."),
        (OURS, "export", {"name": "db"}, "no such kind. Write Export."),
        (OURS, "Exprot", {"name": "db"}, "no such kind"),
        ("v1", "Secrets", {"name": "db"}, "no such kind. Write Secret."),
        ("hedgerow.dev/v1", "Export", {"name": "db"}, "no such apiVersion"),
        (OURS, "Export", {"name": "My_DB"}, "does not allow that name"),
        (OURS, "Export", {"name": "a" * 254}, "does not allow that name"),
        ("v1", "Namespace", {"name": "a.b"}, "does not allow that name"),
        (RBAC, "Role", {"name": "a/b"}, "does not allow that name"),
        (RBAC, "Role", {"name": "system:Reader"}, ""),
        ("v1", "Secret", {"generateName": "db-"}, ""),
        ("example.com/v1", "Exports", {"name": "db"}, ""),
        (OURS, "Export", {"name": "db.v2"}, ""),
    ],
)
def test_a_wrong_kind_or_name_would_be_refused(version, kind, metadata, said):
    body = {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": {"name": "db"}}
    result = hedgerow("diff", "-", "--offline", "-o", "json", stdin=json.dumps(body), expect=1 if said else None)
    problems = json.loads(result.stdout)["problems"]
    assert ["would be refused" in problem and said in problem for problem in problems] == ([True] if said else [])
