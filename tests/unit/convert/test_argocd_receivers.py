"""An AppProject admits the same namespaces after `convert`. The model follows Argo CD's source, at 37ee0097cf."""

import re

from hypothesis import example, given
from hypothesis import strategies as st

from hedgerow.features.argocd.plan import plan_list
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.conversions import Migration, examples, namespace

HERE, FAR = "https://kubernetes.default.svc", "https://far"
CLUSTERS = {HERE: "in-cluster", FAR: "far"}
NAMES = ["a", "a-x", "a-x-y", "a-dev", "b", "argocd", "kube-system", "hedgerow-system"]
patterns = st.sampled_from(["a", "a-*", "a-x-*", "a*", "*", "?", "a-*-dev", "*-system", "*-*", "argocd", "!b", "{a,b}"])
clusters = st.just({"server": HERE}) | st.sampled_from(
    [
        {"name": "in-cluster"},
        {"server": FAR},
        {"server": "*"},
        {"server": "in-cluster"},
        {"server": HERE, "name": "far"},
        {"server": HERE, "name": "!far"},
    ]
)


def glob(pattern, text):
    if pattern.startswith("!"):
        return not glob(pattern[1:], text)
    if pattern.count("*") == 1:  # its library checks the two ends apart
        return text.startswith(pattern.split("*")[0]) and text.endswith(pattern.split("*")[1])
    signs = {"*": ".*", "?": ".", "{": "(", ",": "|", "}": ")"}
    return re.fullmatch("".join(signs.get(each) or re.escape(each) for each in pattern), text) is not None


def may_deploy(spec, server, name):
    is_matched = False
    for entry in spec["destinations"]:
        given = [entry.get(key, "") for key in ("name", "server", "namespace")]
        by_name, by_server, by_namespace = map(glob, given, (CLUSTERS[server], server, name))
        denies = [each.startswith("!") for each in given]
        if (by_name or by_server) and by_namespace:
            is_matched = True
        elif (denies[0] and not by_name) or (denies[2] and by_server):
            return False
    return is_matched


def admitted(spec):
    sources = {name for name in NAMES for each in spec["sourceNamespaces"] if each[0] != "!" and glob(each, name)}
    destinations = {(server, name) for server in CLUSTERS for name in (*NAMES, "") if may_deploy(spec, server, name)}
    return sources | {"argocd"}, destinations


@examples
@given(
    st.lists(patterns, max_size=2, unique=True),
    st.lists(
        st.builds(lambda cluster, pattern: {**cluster, "namespace": pattern}, clusters, patterns),
        max_size=3,
        unique_by=lambda each: (each.get("server") or each["name"], each["namespace"]),
    ),
    st.fixed_dictionaries(
        {
            name: st.sampled_from(parents)
            for name, parents in {"a-x": ["a", None], "a-x-y": ["a-x", "b"], "a-dev": ["a", "kube-system"]}.items()
        }
    ),
)
@example(["*"], [{"server": HERE, "namespace": "*"}], {})
@example(["a-*-dev", "a*"], [{"server": "in-cluster", "namespace": "a*"}], {})
@example(["a-*"], [{"server": HERE, "name": "!far", "namespace": "a*"}, {"server": FAR, "namespace": "b"}], {})
@example([], [{"server": HERE, "namespace": "a*"}, {"server": HERE, "name": "far", "namespace": "argocd"}], {})
@example(["a-*"], [{"server": HERE, "namespace": "a-*"}], {"a-x": "a", "a-x-y": "a-x", "a-dev": "a"})
def test_a_project_admits_the_same_namespaces_and_a_pattern_that_stays_is_named(sources, destinations, parents):
    given = [namespace(name, parents.get(name) and {"hedgerow.dev/parent": parents[name]}) for name in NAMES]
    for each in given:
        each["metadata"]["finalizers"] = ["hedgerow.dev/argocd"]
    spec = {"sourceNamespaces": sources, "destinations": destinations}
    world = Migration("argocd", [*given, manifest("AppProject", "argocd", "p", spec=spec)])
    patch = plan_list(world, Ref("appprojects.argoproj.io", "argocd", "p"), lambda view, name: True).patch
    after = spec | (patch["spec"] if patch else {})
    assert admitted(after) == admitted(spec)
    left = [*after["sourceNamespaces"], *(destination.get("namespace", "") for destination in after["destinations"])]
    assert world.refuses("appprojects/p in argocd:") == any(set(each) & set("*?!{") for each in left)
