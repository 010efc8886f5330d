"""The mirrors of a source are the same after `convert`. The model follows Reflector's source, at d110601."""

import re

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hedgerow.analysis import dotnet_regex
from tests.support.api import encoded, manifest
from tests.support.command import hedgerow
from tests.support.conversions import Migration, env_labels, examples, namespace

PREFIX = "reflector.v1.k8s.emberstack.com/"
PARENTS = {"dev": None, "dev-1": "dev", "guest": None, "guest-a": "guest", "prod": None}
PATTERNS = ["dev", " prod ", "", "Dev", ".*", ".*?", "dev|dev-1", "dev.*", r"\w+", "(?!guest).*", "(?!guest$).*"]
PATTERNS += ["^(?!(dev|prod)$).+$", "[^g].*", ".*(?<!-1)", "(?!dev-1$)(?!guest$).*", "guest-a"]
# Each with what it means to Reflector, of the value of `env`.
SELECTORS = {
    "env=dev": lambda env: env == "dev",
    "env=prod, env==dev": lambda env: env == "dev",
    "env!=prod,": lambda env: env != "prod",
    "env in (dev,)": lambda env: env == "dev",
    "env notin (dev, )": lambda env: env not in ("dev", ""),
    "!env": lambda env: env is None,
}
pattern_lists = st.lists(st.sampled_from(PATTERNS), max_size=2).map(",".join)
audiences = st.tuples(pattern_lists, st.just("") | st.sampled_from(["", *SELECTORS]))


def is_whole(pattern, name):
    found = re.search(pattern, name)
    return found is not None and found[0] == name


def is_in(audience, name, labels):
    patterns, selector = (each.strip() for each in audience)
    by_name = any(is_whole(each.strip(), name) for each in patterns.split(",") if each.strip())
    return not (patterns or selector) or by_name or bool(selector and SELECTORS[selector](labels.get("env")))


def secret(where, name="db", **annotations):
    keys = {PREFIX + key.replace("_", "-"): value for key, value in annotations.items()}
    return manifest("Secret", where, name, annotations=keys, type="Opaque", data=encoded({"from": where}))


def source(allowed=("", ""), automatic=("", ""), where="vault"):
    annotations = {"reflection_allowed": " True", "reflection_auto_enabled": str(automatic is not None)}
    for field, (patterns, selector) in (("allowed", allowed), ("auto", automatic or ("", ""))):
        annotations |= {f"reflection_{field}_namespaces": patterns, f"reflection_{field}_namespaces_selector": selector}
    return secret(where, **annotations)


def migrated(*manifests):
    return Migration("reflector", manifests, adoptFrom=["reflector"])


@examples
@given(
    audiences,
    st.none() | audiences,
    st.fixed_dictionaries(dict.fromkeys(PARENTS, env_labels)),
    st.dictionaries(st.sampled_from(list(PARENTS)), st.sampled_from(["own", "db", "renamed", "automatic"]), max_size=2),
)
@example(("(?!guest).*", ""), ("", ""), {name: {} for name in PARENTS}, {})
@example(("(?!guest$).*", ""), ("", ""), {name: {} for name in PARENTS}, {})
@example(("", ""), ("(?!guest$).*", ""), {name: {} for name in PARENTS}, {"guest": "renamed"})
@example(("dev|dev-1", ""), ("", ""), {name: {} for name in PARENTS}, {})
@example(("", ""), ("dev", ""), {name: {} for name in PARENTS}, {"prod": "automatic"})
@example(("", "env in (dev,)"), ("", ""), {name: {"env": "dev" if name == "dev" else ""} for name in PARENTS}, {})
def test_the_mirrors_are_the_same_and_what_is_refused_is_named(allowed, automatic, labels, present):
    given, before = [namespace("vault"), source(allowed, automatic)], set()
    for name, parent in PARENTS.items():
        given.append(namespace(name, {**labels[name], **({"hedgerow.dev/parent": parent} if parent else {})}))
        may, held = is_in(allowed, name, labels[name]), present.get(name)
        is_due = may and automatic is not None and is_in(automatic, name, labels[name])
        if held == "own":
            given.append(secret(name))
        elif held:
            called = "renamed" if held == "renamed" else "db"
            given.append(secret(name, called, reflects="vault/db", auto_reflects=str(held == "automatic")))
            before |= {(name, called)} if (is_due if held == "automatic" else may) else set()
        before |= {(name, "db")} if is_due and held in (None, "renamed") else set()
    world = migrated(*given).settle()
    assert world.receivers("secrets", "vault/db") == before
    stale = {name for name, held in present.items() if held != "own"} - {name for name, _ in before}
    assert all(world.refuses(f"in {name}:") for name in stale)
    assert not (before and world.refuses("secrets/db in vault:"))

    later = ("guest-2", "zz", "dev-2")
    world.apply(map(namespace, later)).settle()
    assert all(
        is_in(allowed, name, {}) and is_in(automatic, name, {})
        for name, _ in world.receivers("secrets", "vault/db")
        if name in later
    )


atoms = st.sampled_from(["a", "b", "-", ".", "[ab]", "[^a]", "[a-b-]", r"\w", r"\-", "A"])
repeats = st.sampled_from(["", "", "*", "+", "?", "*?", "+?", "??", "{2}"])
expressions = st.recursive(
    st.tuples(atoms, repeats).map("".join) | st.sampled_from(["^", "$", r"\b", "(?<!a)", "(?<=ab)"]),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.tuples(inner, inner).map("|".join)
        | st.tuples(st.sampled_from(["(", "(?:"]), inner, st.just(")"), repeats).map("".join)
        | st.tuples(st.sampled_from(["(?!", "(?="]), inner, st.just(")")).map("".join)
    ),
    max_leaves=6,
)


@settings(max_examples=100)
@given(expressions)
def test_a_pattern_matches_as_a_backtracking_engine_does(pattern):
    for name in ("a", "b", "aa", "ab", "ba", "a-b", "abab", "ab-a", "0"):
        assert dotnet_regex.first_match_is_whole([pattern], name) == is_whole(pattern, name), name
        assert is_whole(pattern, name) or not dotnet_regex.matches_every_name(pattern)


@pytest.mark.parametrize(
    "pattern",
    ["*", "a++", "(a", "a)", "[a", "[z-a]", "[a-z-[p]]", "(?i)A", r"(a)\1", r"\p{L}", "a{e<=1}", "[]a]", "(.{99}){99}"],
)
def test_a_pattern_that_dotnet_refuses_or_might_read_differently_is_refused_by_name(pattern):
    world = migrated(namespace("a"), source((pattern, "")))
    assert world.refuses("secrets/db in vault", "List the namespaces by name") and not world.result.manifests


def test_a_pattern_that_would_run_for_ever_is_refused():
    world = migrated(namespace("a" * 62 + "c"), source(("(a|aa)+(?<!a)", "")))
    assert world.refuses("secrets/db in vault", "too intricate") and not world.result.manifests


def test_all_but_one_namespace_stays_so_for_later_namespaces():
    world = migrated(namespace("vault"), source(("(?!guest$).*", "")))
    world.apply(map(namespace, ("guest", "guest-2"))).settle()
    assert world.receivers("secrets", "vault/db") == {("guest-2", "db")} and not world.result.untranslated


def test_the_command_names_todays_receivers_of_a_lookahead_or_exits_1():
    alone = yaml.safe_dump(source(("(?!team-guest).*", "")))
    refused = hedgerow("convert", "-", stdin=alone, expect=1)
    assert "not translated: secrets/db in vault:" in refused.stderr and not refused.stdout.strip()
    others = yaml.safe_dump_all(map(namespace, ("vault", "team-a", "team-guest", "team-guest-2")))
    export, accepted = yaml.safe_load_all(hedgerow("convert", "-", stdin=f"{alone}---\n{others}").stdout)
    assert (export["spec"]["to"], accepted["metadata"]["namespace"]) == ({"names": ["team-a"]}, "team-a")


def test_what_could_not_be_read_is_not_called_nothing_to_convert():
    plain = yaml.safe_dump(namespace("a"))
    assert "nothing to convert" in hedgerow("convert", "-", stdin=plain).stderr
    assert "nothing to convert" not in hedgerow("convert", "-", stdin=f"{plain}---\n[", expect=1).stderr


@pytest.mark.parametrize(
    ("manifests", "cause"),
    [
        ([source(("(?!team-guest).*", ""))], "no namespace that is known here"),
        ([source(("", "!restricted"), None), secret("a", reflects="vault/db")], "Namespace a, which was not read"),
        ([source(("", ",")), namespace("a")], "nothing but commas"),
        ([source(("", "env notin ()")), namespace("a")], "not a label selector"),
        ([source(), source(where="other"), namespace("a")], "another source is mirrored to a/db"),
        ([{**source(), "type": "helm.sh/release.v1"}], "Helm's Secrets"),
        ([{**source(), "type": "kubernetes.io/service-account-token"}], "never shared"),
        ([source(("kube-system", "")), namespace("kube-system")], "excluded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_source_whose_receivers_cannot_be_kept_is_refused_by_name(manifests, cause):
    world = migrated(*manifests)
    assert world.refuses("secrets/db in vault:", cause) and not world.result.manifests
