"""Whoever reads the copies under a consent is told of each change but a rotation."""

from collections import Counter
from functools import cache
from itertools import product

from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.problem import PLACED, Outcome
from hedgerow.propagation.index import CopyIndex

CONSENT, ORIGIN = Ref("exports", "owner", "db"), Origin("sharing", "owner/db")
REFUSED = Outcome(Reason.WRITE_REFUSED, "no")
OTHER_TYPE = "kubernetes.io/dockerconfigjson"


@cache
def wanted(namespace, value):
    """None for nothing, a problem that is only reported, or a copy."""
    target = Ref("secrets", namespace, "db")
    if isinstance(value, str):
        fields = {"type": value if value == OTHER_TYPE else "Opaque", "data": {"key": value}}
        return [DesiredObject(target, (CONSENT,), ORIGIN, Content.build(ORIGIN, fields, {}, {}))]
    return [DesiredObject(target, (CONSENT,), problem=value)] if value else []


def finish(index, namespace, outcome):
    index.close_withdrawn(target := Ref("secrets", namespace, "db"), but=None)
    for state in index.at(target):
        index.resolve(state, outcome)


def seen_in(copies):
    if copies is None:
        return None
    contents = ((copy, copy.desired.content) for copy in copies)
    return Counter((copy.desired.target, copy.outcome, content and content.body["type"]) for copy, content in contents)


def test_a_rotation_wakes_nobody_unless_it_fails():
    woken = []
    index = CopyIndex(woken.append)
    for value, outcome, wakes in (("first", PLACED, True), ("second", PLACED, False), ("third", REFUSED, True)):
        woken.clear()
        index.declare("a", wanted("a", value), 0)
        finish(index, "a", outcome)
        assert bool(woken) == wakes


STEPS = [
    *(("plan", "a", value) for value in ("one", "two", OTHER_TYPE, None, REFUSED)),
    *(("finish", "a", outcome) for outcome in (PLACED, REFUSED)),
    ("plan", "b", "one"),
    ("finish", "b", PLACED),
    ("read", "", None),
]


def test_a_reader_that_is_not_woken_has_seen_what_is_there():
    for steps in product(STEPS, repeat=5):
        woken, seen = [], Counter()
        index = CopyIndex(woken.append)
        for step, namespace, value in steps:
            if step == "plan":
                index.declare(namespace, wanted(namespace, value), 0)
            elif step == "finish":
                finish(index, namespace, value)
            if woken or step == "read":
                woken.clear()
                seen = seen_in(index.under(CONSENT))
            if not index.totals[Reason.PENDING]:
                assert seen == seen_in(index.under(CONSENT)), steps
