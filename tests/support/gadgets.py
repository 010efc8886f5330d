"""Another operator's objects under a ReferencePolicy, in memory."""

import asyncio

from hedgerow.authz.review import Review
from hedgerow.features.references.validate import validate_referrer
from tests.support.api import manifest
from tests.support.memory import problem_of, ref_of
from tests.support.operators import webhook_of

GADGETS = "gadgets.example.com"


def write(world, policy, kind, spec, namespace="there"):
    """The refusal, and the review with its warnings."""
    body, review = manifest(kind, namespace, "app", spec=spec), Review(world.author("alice", namespace, kind))
    return problem_of(asyncio.run, validate_referrer(webhook_of(world, policy), ref_of(body), body, review)), review


def with_policy(world, **spec):
    return world.add("ReferencePolicy", "", "p", spec={"resources": [GADGETS], **spec})
