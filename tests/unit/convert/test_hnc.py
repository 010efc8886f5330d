"""HNC's trees pass down the same objects after `convert`. The model follows HNC's source, at edf6ade7."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.api import manifest
from tests.support.cluster import role_ref, subjects
from tests.support.conversions import Migration, env_labels, examples, namespace

NAMES, PROPAGATE = "abcd", "propagate.hnc.x-k8s.io/"
OBJECTS = {
    "rolebindings.rbac.authorization.k8s.io": manifest(
        "RoleBinding", "a", "x", roleRef=role_ref("ClusterRole", "view"), subjects=subjects("bob")
    ),
    "limitranges": manifest("LimitRange", "a", "x", spec={}),
}
# Metadata of the object, and whether HNC then copies it to a namespace with that `env` and line, itself first.
VARIANTS = {
    "plain": ({}, lambda env, line: True),
    "none": ({"annotations": {f"{PROPAGATE}none": "true"}}, lambda env, line: False),
    "subtree": ({"annotations": {f"{PROPAGATE}treeSelect": "b"}}, lambda env, line: "b" in line),
    "not a subtree": ({"annotations": {f"{PROPAGATE}treeSelect": "!b"}}, lambda env, line: "b" not in line),
    "equal": ({"annotations": {f"{PROPAGATE}select": "env=dev"}}, lambda env, line: env == "dev"),
    "twice": ({"annotations": {f"{PROPAGATE}select": "env=prod,env=dev"}}, lambda env, line: env == "dev"),
    "not in": ({"annotations": {f"{PROPAGATE}select": "env notin (prod)"}}, lambda env, line: env != "prod"),
    "unequal": ({"annotations": {f"{PROPAGATE}select": "env!=prod"}}, lambda env, line: False),
    "misspelt": ({"annotations": {f"{PROPAGATE}treeselect": "b"}}, lambda env, line: True),
    "finalizer": ({"finalizers": ["example.com/mine"]}, lambda env, line: False),
    "openshift": ({"annotations": {"openshift.io/description": ""}}, lambda env, line: False),
    "rancher": ({"labels": {"cattle.io/creator": "norman"}}, lambda env, line: False),
    "helm": ({"labels": {"app.kubernetes.io/managed-by": "Helm"}}, lambda env, line: True),
}


def claims(child):
    """The parents that its configuration, its annotation and an anchor name. All come before it, so none is a cycle."""
    earlier = st.sampled_from(NAMES[: NAMES.index(child)])
    return st.tuples(earlier | st.none(), st.none() | earlier, st.none() | earlier, env_labels)


def below(parent, child, name="hierarchy"):
    return manifest("HierarchyConfiguration", child, name, spec={"parent": parent})


CHAIN = {"b": ("a", None, None, {"env": "dev"}), "c": ("b", None, None, {}), "d": (None, None, "a", {})}


@examples
@given(
    st.fixed_dictionaries({name: claims(name) for name in NAMES[1:]}),
    st.sampled_from(list(OBJECTS)),
    st.sampled_from(list(VARIANTS)),
    st.sampled_from(["Propagate", "", "Ignore", "Remove", None]),
)
@example(CHAIN | {"d": ("a", "c", None, {})}, "limitranges", "plain", "")
@example(CHAIN, "limitranges", "equal", "")
@example(CHAIN, "rolebindings.rbac.authorization.k8s.io", "finalizer", None)
@example(CHAIN, "rolebindings.rbac.authorization.k8s.io", "helm", None)
def test_the_tree_is_the_same_and_an_object_is_named_exactly_if_its_receivers_change(children, resource, variant, mode):
    metadata, passes = VARIANTS[variant]
    given = [namespace("a"), {**OBJECTS[resource], "metadata": OBJECTS[resource]["metadata"] | metadata}]
    modes = [] if mode is None else [{"resource": "limitranges", "mode": mode}]
    given.append(manifest("HNCConfiguration", "", "config", spec={"resources": modes}))
    lines, before = {"a": ["a"]}, set()
    for name, (configured, annotated, anchored, labels) in sorted(children.items()):
        given.append(namespace(name, labels, annotated and {"hnc.x-k8s.io/subnamespace-of": annotated}))
        given += [below(configured, name)] if configured else []
        given += [manifest("SubnamespaceAnchor", anchored, name)] if anchored else []
        lines[name] = [name, *lines.get(annotated or configured, ())]
        is_propagated = resource != "limitranges" or mode in ("Propagate", "")
        if "a" in lines[name] and is_propagated and passes(labels.get("env"), lines[name]):
            before.add((name, "x"))
    world = Migration("hnc", given, adoptFrom=["hnc"]).settle()
    assert {name: [name, *world.line(name)] for name in NAMES} == lines
    assert world.refuses("/x in a:") == (world.receivers(resource, "a/x") != before)
    for name, (_, _, anchored, _) in children.items():
        assert world.refuses(f"/{name} in {anchored}:") == (anchored not in (None, *lines[name][1:2]))


@pytest.mark.parametrize(
    "manifests",
    [
        [below("a", "b", "other")],
        [below("a", "b"), namespace("b", annotations={"hnc.x-k8s.io/managed-by": "another"})],
        [manifest("SubnamespaceAnchor", each, "b") for each in "ac"],
    ],
)
def test_what_is_no_child_to_hnc_becomes_none(manifests):
    assert Migration("hnc", manifests).result.manifests == {}


def test_a_binding_of_each_childs_own_account_is_named():
    local = {
        **OBJECTS["rolebindings.rbac.authorization.k8s.io"],
        "subjects": [{"kind": "ServiceAccount", "name": "ci"}],
    }
    assert Migration("hnc", [below("a", "b"), local]).refuses("/x in a:", "each child's ServiceAccount")


def test_hncs_copies_and_bindings_to_an_inherited_role_are_no_difference():
    copied = {"hnc.x-k8s.io/inherited-from": "a"}
    roles = [manifest("Role", each, "r", None if each == "a" else copied, rules=[]) for each in "abc"]
    binding = manifest("RoleBinding", "b", "x", roleRef=role_ref("Role", "r"), subjects=subjects("bob"))
    assert Migration("hnc", [below("a", "b"), below("b", "c"), *roles, binding]).result.untranslated == []


@pytest.mark.parametrize(("home", "is_named"), [("elsewhere", True), ("b", False)])
def test_a_binding_whose_copies_would_lose_an_outsider_is_named(home, is_named):
    mixed = [*subjects("bob"), {"kind": "ServiceAccount", "namespace": home, "name": "ci"}]
    binding = {**OBJECTS["rolebindings.rbac.authorization.k8s.io"], "subjects": mixed}
    assert Migration("hnc", [below("a", "b"), binding]).refuses("/x in a:", "for outsiders") == is_named
