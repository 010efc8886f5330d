"""The Flux preset's kinds besides Kustomization and HelmRelease, with references as Flux's controllers read them."""

import asyncio

import pytest

from hedgerow.authz.policies import coverage
from hedgerow.authz.review import Review
from hedgerow.features.references.validate import validate_referrer
from hedgerow.features.references.webhooks import webhook_name
from tests.support.api import manifest
from tests.support.memory import TENANT, World, problem_of, ref_of
from tests.support.operators import grant

SOURCES = "source.toolkit.fluxcd.io"
GIT, IMAGES = f"gitrepositories.{SOURCES}", "imagerepositories.image.toolkit.fluxcd.io"
AUTOMATIONS = "imageupdateautomations.image.toolkit.fluxcd.io"
NAMED = {"name": "apps", "namespace": "home"}
APPS = {"kind": "GitRepository", **NAMED}


def flux(**choice):
    return World(
        "home there flux-system", references={"presets": [{"name": "flux", **choice}], "referenceGrants": True}
    )


def write(world, kind, spec, namespace="there"):
    body = manifest(kind, namespace, "app", spec=spec)
    (policy,) = coverage(world)[ref_of(body).resource]
    review = Review(world.author("alice", namespace, kind))
    return problem_of(asyncio.run, validate_referrer(webhook_name(policy), ref_of(body), body, review))


def export(world, resource=GIT, **more):
    spec = {"mode": "Reference", "resource": resource, "name": "apps", "to": {"all": True}, **more}
    return world.add("Export", "home", "apps", spec=spec)


@pytest.mark.parametrize(
    ("kind", "spec", "resource"),
    [
        ("Alert", {"eventSources": [APPS]}, GIT),
        ("Alert", {"eventSources": [{**APPS, "apiVersion": f"{SOURCES}/v1"}]}, GIT),
        ("ImagePolicy", {"imageRepositoryRef": NAMED}, IMAGES),
        ("ArtifactGenerator", {"sources": [APPS]}, GIT),
    ],
)
def test_a_reference_to_another_namespace_needs_consent_and_no_account(kind, spec, resource):
    world = flux()
    assert "apps in home without consent" in write(world, kind, spec)
    assert write(world, kind, spec, "home") == write(world, kind, spec, "flux-system") == ""
    assert "without consent" in write(flux(exemptNamespaces=[]), kind, spec, "flux-system")
    assert write(export(world, resource), kind, spec) == ""


def test_consent_to_read_a_repository_is_no_consent_to_push_to_it():
    def push(world):
        return write(world, "ImageUpdateAutomation", {"sourceRef": NAMED})

    assert f"referrers: [{AUTOMATIONS}]" in push(export(flux()))
    assert push(export(flux(), referrers=[AUTOMATIONS])) == ""
    spec = grant("there", "ImageUpdateAutomation", "image.toolkit.fluxcd.io", to_group=SOURCES, to_kind="GitRepository")
    assert push(flux().add("ReferenceGrant", "home", "g", spec=spec)) == ""


@pytest.mark.parametrize("target", [APPS, {**APPS, "apiVersion": f"{SOURCES}/v1"}])
def test_consent_to_read_an_object_is_no_consent_to_have_it_annotated(target):
    receivers, spec = "receivers.notification.toolkit.fluxcd.io", {"resources": [target]}
    assert write(flux(), "Receiver", spec, "home") == ""
    assert f"referrers: [{receivers}]" in write(export(flux()), "Receiver", spec)
    assert write(export(flux(), referrers=[receivers]), "Receiver", spec) == ""


def test_a_wildcard_needs_consent_to_the_whole_kind():
    def listen(world, **to):
        spec = grant(
            "there", "Alert", "notification.toolkit.fluxcd.io", to_group=SOURCES, to_kind="GitRepository", **to
        )
        world.add("ReferenceGrant", "home", "g", spec=spec)
        return write(world, "Alert", {"eventSources": [{**APPS, "name": "*"}]})

    assert "name each one" in listen(export(flux()), name="apps")
    assert "name each one" in listen(flux(), name="*")
    assert listen(flux()) == ""


def test_a_source_may_name_no_account_but_not_one_stronger_than_its_author():
    world = flux().grant("system:serviceaccount:there:strong", "there", *TENANT)
    assert write(world, "GitRepository", {}) == write(world, "GitRepository", {"serviceAccountName": "weak"}) == ""
    assert "may not use the account strong" in write(world, "GitRepository", {"serviceAccountName": "strong"})
