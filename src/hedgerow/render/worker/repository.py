"""Finds a chart's version in an HTTP or OCI chart repository, and downloads it."""

import re
from urllib.parse import urljoin

import msgspec

from hedgerow.api.install import HelmSource
from hedgerow.api.kind import Reason
from hedgerow.model.problem import Problem, invalid
from hedgerow.model.versions import is_exact, newest
from hedgerow.render.worker.files import FileTree
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.registry import Registry
from hedgerow.render.worker.web import Web

_LONGEST_VERSION = 56  # with a digest, it is a revision


class _Entry(msgspec.Struct):
    version: str | float
    urls: list[str] | None = None
    digest: str = ""


def pull_chart(source: HelmSource, web: Web, known: str, tree: FileTree) -> str:
    """Returns VERSION@DIGEST. A published version is taken not to change."""
    base = source.repository.rstrip("/") + "/"
    if is_oci := base.startswith("oci://"):
        name = base.removeprefix("oci://") + source.chart
        tags = [source.version] if is_exact(source.version) else Registry(name, web).tags()
        entries = {tag.replace("_", "+"): _Entry(tag) for tag in tags}  # a tag cannot hold a plus
    else:
        entries = {str(entry.version): entry for entry in _entries(base, source.chart, web) if entry.urls}
    if (version := newest(entries, source.version)) is None:
        wanted = f"version of {source.chart} that fits {source.version}" if entries else f"chart {source.chart}"
        raise Problem(Reason.SOURCE_NOT_FOUND, f"{source.repository} has no {wanted}. Check the name and the version.")
    if known.startswith(f"{version[:_LONGEST_VERSION]}@"):
        return known
    if is_oci:
        digest = Registry(f"{name}:{version.replace('+', '_')}", web).pull("", tree)
    elif (url := (entries[version].urls or [""])[0]).startswith("oci://"):  # as in Bitnami's index
        digest = Registry(url.removeprefix("oci://"), web).pull("", tree)
    else:
        path, digest = web.download(urljoin(base, url), f"The chart {source.chart}", entries[version].digest)
        tree.unpack(path, "chart")
    return f"{version[:_LONGEST_VERSION]}@{digest}"


def _entries(base: str, chart: str, web: Web) -> list[_Entry]:
    """An index can have tens of megabytes. Where it is laid out as Helm writes it, only this chart's part is parsed."""
    data = web.download(f"{base}index.yaml", f"{base}index.yaml")[0].read_bytes()
    part = re.search(rb"^  %b:\r?\n(?:  [ -].*\n|\r?\n)+" % re.escape(chart.encode()), data, re.MULTILINE)
    text = b"entries:\n" + part[0] if part and not re.search(rb"[:-] \*id\d", part[0]) else data
    try:
        return msgspec.convert(documents(text, "index.yaml", True)[0]["entries"].get(chart) or [], list[_Entry])
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
        raise invalid(f"{base}index.yaml is not the index of a chart repository. Check the address.") from None
