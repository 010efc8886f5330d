"""trust-manager's Bundles and rukpak's BundleDeployments reach the same namespaces after `convert`."""

from hypothesis import example, given
from hypothesis import strategies as st

from hedgerow.api.install import ScopedInstall
from hedgerow.api.trust import GlobalBundle
from hedgerow.authz.bundles import bundle_reaches
from hedgerow.render.worker.olm import _watched
from tests.support.api import manifest
from tests.support.certificates import authority, text
from tests.support.conversions import NAME, Migration, env_labels, examples, is_selected, label_selectors, namespace

NAMES = ("a", "b", "kube-system")
ROOT = text(authority("org"))
MODES = {
    "installModes": [{"type": each, "supported": True} for each in ("AllNamespaces", "SingleNamespace", "OwnNamespace")]
}


@examples
@given(
    st.fixed_dictionaries(dict.fromkeys(NAMES, env_labels)),
    st.none() | label_selectors,
    st.sampled_from([True, True, False]),
    st.sampled_from([None, None, ["a"]]),
    st.booleans(),
)
@example({name: {} for name in NAMES}, None, True, ["a"], True)
@example({name: {} for name in NAMES}, None, True, None, False)
def test_a_bundle_is_written_in_the_same_namespaces_or_is_named(labels, selector, has_target, only_in, also_in_system):
    """`only_in` is trust-manager's --target-namespaces, of which its status tells."""
    target = {"configMap": {"key": "ca"}, **({} if selector is None else {"namespaceSelector": selector})}
    message = f"Successfully synced Bundle to all {'allowed ' if only_in else ''}namespaces"
    spec = {"sources": [{"inLine": ROOT}], **({"target": target} if has_target else {})}
    bundle = manifest("Bundle", "", "roots", spec=spec, status={"conditions": [{"type": "Synced", "message": message}]})
    before = {
        name for name in only_in or NAMES if has_target and is_selected(selector or {}, {**labels[name], NAME: name})
    }
    given = [*(namespace(name, labels[name]) for name in NAMES), bundle]
    world = Migration("trust-manager", given, trust={"alsoWriteIn": ["kube-system"] * also_in_system}).settle()
    after = {name for name, _ in world.receivers("configmaps", "GlobalBundle/roots")}
    may_include = {
        name
        for name in NAMES
        for global_bundle in world.every(GlobalBundle)
        if bundle_reaches(global_bundle.spec.target, world.ns(name)).allowed
    }
    assert after | may_include <= before
    assert after == before or world.refuses("bundles/roots:")
    if has_target and not only_in and also_in_system:
        assert not world.result.untranslated


@examples
@given(
    st.sampled_from(NAMES),
    st.sampled_from([None, [], [""], ["a"], ["b"], ["a", "b"]]),
    st.sampled_from([{}, {}, {}, {"config": {"watchNamespaces": ["b"]}}, {"tomorrow": "b"}]),
    st.dictionaries(st.sampled_from(["branch", "tag", "commit"]), st.none(), min_size=1),
)
@example("a", ["b"], {}, {"branch": None, "tag": None})
def test_an_operator_is_installed_in_and_watches_the_same_namespaces_or_is_named(where, watched, more, refs):
    source = {"type": "git", "git": {"repository": "https://git.example/a", "ref": {ref: ref for ref in refs}}}
    spec = {"installNamespace": where, "provisionerClassName": "core-rukpak-io-registry", "source": source, **more}
    spec |= {} if watched is None else {"watchNamespaces": watched}
    world = Migration("rukpak", [manifest("BundleDeployment", "", "app", spec=spec)])
    after = [
        (
            scoped_install.metadata.namespace,
            [_watched(MODES, where, scoped_install.spec.values or {})],
            scoped_install.spec.source.git.ref,
        )
        for scoped_install in world.every(ScopedInstall)
    ]
    before = (where, watched or [""], next(each for each in ("commit", "branch", "tag") if each in refs))
    is_beyond_an_install = where == "kube-system" or len(before[1]) > 1 or bool(more)
    assert after == ([] if is_beyond_an_install else [before])
    assert world.refuses("bundledeployments/app:") == is_beyond_an_install
