"""What kubernetes-replicator, ClusterSecret and Kyverno copy has the same receivers after `convert`."""

import pytest
import yaml

from tests.support.api import encoded
from tests.support.command import hedgerow
from tests.support.conversions import Migration, namespace
from tests.support.copiers import (
    REFLECTOR,
    allowing,
    certificate,
    cloning,
    cluster_secret,
    marks,
    namespaces_with,
    replicated,
)

NAMESPACES = [namespace("dev", {"env": "dev"}), *map(namespace, ("dev-2", "prod", "vault"))]
SOURCE = replicated() | {"data": encoded({"user": "a", "password": "b"})}
LIST = {"clone": None, "cloneList": {"namespace": "vault", "kinds": ["v1/Secret"]}}


def migrated(tool, *manifests):
    return Migration(tool, [*NAMESPACES, SOURCE, *manifests])


@pytest.mark.parametrize(
    ("tool", "manifests", "copies"),
    [
        ("replicator", [replicated(replicate_to="dev,prod")], "dev/db prod/db"),
        ("replicator", [replicated(replicate_to="dev.*")], "dev-2/db dev/db"),
        ("replicator", [replicated(replicate_to="*")], "dev-2/db dev/db later/db prod/db"),
        ("replicator", [replicated(replicate_to="prod", replicate_to_matching="env")], "dev/db prod/db"),
        ("clustersecret", [cluster_secret(matchNamespace=["dev"])], "dev-2/db dev/db"),
        ("clustersecret", [cluster_secret("all", avoidNamespaces=["dev$"])], "dev-2/all later/all prod/all"),
        ("clustersecret", [cluster_secret(avoidNamespaces=["dev"])], "prod/db"),
        ("kyverno", [cloning(exclude=namespaces_with(names=["prod"]))], "dev-2/db dev/db later/db"),
        ("kyverno", [cloning({"name": "pull"}, match=namespaces_with(names=["dev*"]))], "dev-2/pull dev/pull"),
        ("kyverno", [cloning(LIST, match=namespaces_with(selector={"matchLabels": {"env": "dev"}}))], "dev/db"),
    ],
)
def test_the_receivers_stay_the_same(tool, manifests, copies):
    world = migrated(tool, *manifests)
    world.apply([namespace("later")]).settle()
    assert " ".join(sorted(map("/".join, world.receivers("secrets", "vault/db")))) == copies
    assert not world.result.untranslated


def test_a_pull_becomes_an_import_under_its_own_name():
    result = migrated("replicator", allowing("dev,prod"), replicated("dev", "mine", replicate_from="vault/db")).result
    export, accepted = result.manifests.values()
    assert export["spec"]["to"] == {"names": ["dev", "prod"]}
    assert (accepted["metadata"]["namespace"], accepted["spec"]["as"]) == ("dev", "mine")


def test_only_the_listed_keys_are_exported():
    export, _ = migrated("clustersecret", cluster_secret(keys=["user"])).result.manifests.values()
    assert export["spec"]["keys"] == [{"key": "user"}]


def test_a_rule_for_new_namespaces_is_translated_once_each_receiver_has_its_copy():
    rule = cloning({"generateExisting": None}, match=namespaces_with(names=["dev"]))
    assert migrated("kyverno", rule).refuses("dev is not known to have a copy")
    assert not migrated("kyverno", rule, replicated("dev")).result.untranslated


@pytest.mark.parametrize(
    ("tool", "manifests", "cause"),
    [
        ("replicator", [replicated(kind="RoleBinding", replicate_to="dev")], "never shared"),
        ("replicator", [replicated(kind="ServiceAccount", replicate_to="dev")], "imagePullSecretFor"),
        ("replicator", [replicated("dev", replicate_from="vault/db")], "does not allow this namespace"),
        ("replicator", [replicated("dev", replicate_from="db")], "not NAMESPACE/NAME"),
        ("replicator", [replicated(replicate_to="(dev")], "cannot be read"),
        ("replicator", [replicated(replicate_to="(a|aa)+b"), namespace("a" * 62 + "c")], "too intricate"),
        ("replicator", [replicated(replicate_to="dev"), replicated("prod", replicate_to="dev")], "something else"),
        ("clustersecret", [cluster_secret(data={"a": "Yg=="})], "holds its values itself"),
        ("kyverno", [cloning({"synchronize": False})], "copies once"),
        ("kyverno", [cloning(preconditions={"all": [{"key": "a"}]})], "preconditions"),
        ("kyverno", [cloning(exclude={"any": [{"clusterRoles": ["admin"]}]})], "its exclude"),
        ("kyverno", [cloning(match=namespaces_with(annotations={"a": "b"}))], "its match"),
        ("kyverno", [cloning({"namespace": "{{request.object.metadata.name}}-dev"})], "a variable"),
        ("kyverno", [cloning({"name": "{{request.object.metadata.name}}"})], "names of its copies"),
        ("kyverno", [cloning({"kind": "LimitRange"})], "sharing.resources"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_come_out_wider_or_cannot_be_carried_over_is_listed(tool, manifests, cause):
    world = migrated(tool, *manifests)
    assert world.refuses(cause) and not world.result.manifests


def test_the_command_converts_a_secret_that_a_certificate_describes():
    mirrored = {"reflection_allowed": "true", "reflection_auto_enabled": "true", "reflection_allowed_namespaces": "dev"}
    result = hedgerow("convert", "-", stdin=yaml.safe_dump(certificate(marks(REFLECTOR, **mirrored))))
    export, accepted = yaml.safe_load_all(result.stdout)
    assert (export["spec"]["name"], accepted["metadata"]["namespace"]) == ("db", "dev")


def test_the_command_never_prints_a_cluster_secrets_values():
    body = cluster_secret(data={"password": "aHVudGVyMg=="})
    result = hedgerow("convert", "-", "--from", "clustersecret", stdin=yaml.safe_dump(body), expect=1)
    assert "aHVudGVyMg" not in result.stdout + result.stderr
