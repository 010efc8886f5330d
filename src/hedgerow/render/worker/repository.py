"""Finds a chart's version in an HTTP or OCI chart repository, and downloads it."""

import re
from urllib.parse import urljoin, urlsplit

import msgspec
import requests

from hedgerow.api.install import HelmSource, Source
from hedgerow.api.kind import Reason
from hedgerow.model.problem import Problem, invalid
from hedgerow.model.versions import is_exact, newest, newest_tag
from hedgerow.render.worker.files import FileTree
from hedgerow.render.worker.manifests import documents
from hedgerow.render.worker.registry import Registry
from hedgerow.render.worker.web import Web

_LONGEST_VERSION = 56  # with a digest, it is a revision


class _Entry(msgspec.Struct):
    version: str | float | None = None
    urls: list[str] | None = None
    digest: str | None = None


def pull_chart(
    source: HelmSource, web: Web, known: str, tree: FileTree, validators: dict[str, str] | None = None
) -> str:
    """Returns VERSION@DIGEST. A published version is taken not to change."""
    place = _place(source)
    if is_oci := place.startswith("oci://"):
        name = f"{place.removeprefix('oci://')}/{source.chart}"
        tags = [source.version] if is_exact(source.version) else Registry(name, web).tags()
        entries = {tag.replace("_", "+"): _Entry(tag) for tag in tags}  # a tag cannot hold a plus
    elif (index := web.get_if_changed(_resolved(source, "index.yaml"), validators)) is None:
        return known
    else:
        entries = {str(entry.version): entry for entry in _entries(source, web, index) if entry and entry.urls}
    if (version := (newest_tag if is_oci else newest)(entries, source.version)) is None:
        wanted = f"version of {source.chart} that fits {source.version}" if entries else f"chart {source.chart}"
        if entries and not source.version:
            wanted = f"release of {source.chart}, but only versions such as {next(iter(entries))[:_LONGEST_VERSION]}"
        raise Problem(Reason.SOURCE_NOT_FOUND, f"{place} has no {wanted}. Check the name and the version.")
    if known.startswith(f"{version[:_LONGEST_VERSION]}@"):
        return known
    if is_oci:
        digest = Registry(f"{name}:{version.replace('+', '_')}", web).pull("", tree)
    elif (url := (entries[version].urls or [""])[0]).startswith("oci://"):  # as in Bitnami's index
        digest = Registry(url.removeprefix("oci://"), web).pull("", tree)
    else:
        path, digest = web.download(_resolved(source, url), f"The chart {source.chart}", entries[version].digest or "")
        tree.unpack(path, "chart")
    return f"{version[:_LONGEST_VERSION]}@{digest}"


def _place(source: HelmSource) -> str:
    """The repository as policies judge it: without its query."""
    return Source(helm=source).address.rpartition("/")[0]


def _resolved(source: HelmSource, reference: str) -> str:
    """As in Helm, a relative URL gets the repository's query, which may be a signature. Another host never does."""
    url, query = urljoin(f"{_place(source)}/", reference), urlsplit(source.repository).query
    return urlsplit(url)._replace(query=query).geturl() if query and not urlsplit(reference).netloc else url


def _entries(source: HelmSource, web: Web, response: requests.Response) -> list[_Entry | None]:
    name = f"{_place(source)}/index.yaml"
    try:
        data = web.save(response, name)[0].read_bytes()
        try:
            index = documents(_only(source.chart, data), name, True)
        except Problem:  # the chart's part may use an anchor of another's
            index = documents(data, name, True)
        return msgspec.convert((index[0]["entries"] or {}).get(source.chart) or [], list[_Entry | None])
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
        raise invalid(f"{name} is not the index of a chart repository. Check the address.") from None
    except Problem as problem:
        if problem.reason is not Reason.TOO_LARGE:
            raise
        way_out = "Use the chart's oci:// repository, or its archive as an http source."
        raise Problem(Reason.TOO_LARGE, f"{name} is too large to read. {way_out}") from None


def _only(chart: str, index: bytes) -> bytes:
    """An index can have tens of megabytes. Where it is in YAML's block style, this cuts out all other charts."""
    start = re.search(rb"^entries:[ \r]*\n(?:[ \r]*(?:#.*)?\n)*+(?=( +)[\"'\w])", index, re.MULTILINE)
    if not start:
        return index
    entries, indent = _until(rb"\n[^\s#]", index[start.end() :]), start[1]
    key = re.search(rb"^%b([\"']?)%b\1 *:(?=\s)" % (indent, re.escape(chart.encode())), entries, re.MULTILINE)
    if not key:
        return b"entries: {}"
    return b'entries:\n%b"%b":%b' % (indent, chart.encode(), _until(rb"\n%b[^\s#-]" % indent, entries[key.end() :]))


def _until(pattern: bytes, text: bytes) -> bytes:
    end = re.search(pattern, text)
    return text[: end.start() + 1] if end else text
