"""What `hedgerow doctor` says of settings and kernels."""

import pytest

from hedgerow.cli.setup.installation import ClusterFacts
from hedgerow.cli.setup.production import _setting_checks
from tests.support.memory import World


@pytest.mark.parametrize(
    ("settings", "kernels", "expected"),
    [
        ({}, ["6.1.0-18-amd64", "5.13.0"], []),
        ({}, ["5.10.205-195.amzn2.x86_64"], [("sandbox", "failed")]),
        ({}, ["5.4.0", "6.8.0"], [("sandbox", "warning")]),
        ({"install": {"enabled": False}}, ["5.4.0"], []),
        ({"install": {"requireSandbox": False}}, ["6.8.0"], [("sandbox", "warning")]),
        ({"authors": {"onLostAccess": "Report"}}, [], [("authors", "warning")]),
    ],
)
def test_a_weakened_promise_and_a_kernel_without_landlock_are_reported(settings, kernels, expected):
    nodes = [{"metadata": {"name": kernel}, "status": {"nodeInfo": {"kernelVersion": kernel}}} for kernel in kernels]
    found = _setting_checks(World(**settings).settings, ClusterFacts("v1.34.3", nodes, []))
    assert [(each.id, each.result) for each in found] == expected
