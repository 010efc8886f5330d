"""Before a test's next write, the operator sees what the test has written or read. Its watches have no order."""

import re
import time
from contextlib import contextmanager, suppress

import requests

_PATIENCE_SECONDS = 5  # a write outside a watch's scope is never seen
_WATCHED_BY_NAME = "validatingadmissionpolicies.admissionregistration.k8s.io"
_REACHED = re.compile(r'^hedgerow_cache_resource_version\{resource="(.+)"\} (\S+)$', re.MULTILINE)
_RESOURCE = re.compile(r"/apis?/(?:([^/]+)/)?v\d[^/]*/(?:namespaces/[^/]+/(?!status$|finalize$))?([^/]+)")


class WriteOrder:
    def __init__(self, scrape=None):
        """`scrape` gives the operator's metrics. Without it, nothing waits."""
        self._scrape = scrape
        self._unseen = {}  # by resource, the latest version that the test knows

    def before(self, path):
        """Waits for the other resources. Changes of the same one reach the operator through one watch."""
        own = _resource_at(path)
        if self._scrape is None or own.endswith("accessreviews.authorization.k8s.io"):
            return
        earlier = {resource: version for resource, version in dict(self._unseen).items() if resource != own}
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with suppress(requests.RequestException):  # it is down, and the next operator begins with a list
            while earlier and self._lags(earlier) and time.monotonic() < deadline:
                time.sleep(0.02)
        for resource, version in earlier.items():
            if self._unseen.get(resource) == version:
                self._unseen.pop(resource, None)

    def after(self, path, reply):
        meta = reply.get("metadata", {})
        is_one_object = "uid" in meta and "resourceVersion" in meta
        if is_one_object and (resource := _resource_at(path)) != _WATCHED_BY_NAME:
            self._unseen[resource] = max(int(meta["resourceVersion"]), self._unseen.get(resource, 0))

    @contextmanager
    def suspended(self):
        """For tests that hold a watch back."""
        scrape, self._scrape = self._scrape, None
        try:
            yield
        finally:
            self._scrape = scrape

    def _lags(self, versions):
        reached = {resource: float(version) for resource, version in _REACHED.findall(self._scrape())}
        return any(reached.get(resource, version) < version for resource, version in versions.items())


def _resource_at(path):
    group, plural = _RESOURCE.match(path).groups()
    return f"{plural}.{group}" if group else plural
