"""A poll downloads nothing that has not changed, and misses nothing that has."""

import sys

import pytest

from hedgerow.api.install import HelmSource, HttpSource, Source
from hedgerow.render.worker.fetch import FetchRequest, fetch
from hedgerow.render.worker.files import FileTree
from tests.support.charts import publish

MONDAY, TUESDAY = "Mon, 06 Jan 2020 00:00:00 GMT", "Tue, 07 Jan 2020 00:00:00 GMT"


@pytest.fixture
def poll(web, tmp_path, monkeypatch):
    """Returns whether the revision has changed since the last call."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "addaudithook", lambda guard: None)  # it would stay for all later tests
    revisions, validators = [""], {}

    def run(source=None):
        source = source or Source(http=HttpSource(f"{web.url}/a"))
        request = FetchRequest(source, {}, revisions[-1], ("127.0.0.1",), validators=validators)
        revisions.append(fetch(request, FileTree(tmp_path / str(len(revisions)))))
        return revisions[-1] != revisions[-2]

    return run


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"ETag": '"1"'}, {"ETag": '"2"'}),
        ({"ETag": 'W/"1"', "Last-Modified": MONDAY}, {"ETag": 'W/"2"', "Last-Modified": MONDAY}),
        ({"Last-Modified": MONDAY}, {"Last-Modified": TUESDAY}),
        ({"Last-Modified": TUESDAY}, {"Last-Modified": MONDAY}),
    ],
    ids=["tag", "tag before date", "later date", "older file put back"],
)
def test_a_file_is_downloaded_only_when_it_has_changed(web, poll, first, second):
    web.files["/a"], web.headers["/a"] = b"one", first
    assert [poll(), poll(), poll(), web.downloads] == [True, False, False, 1]
    web.files["/a"], web.headers["/a"] = b"two", second
    assert [poll(), poll(), web.downloads] == [True, False, 2]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Last-Modified": "Fri, 01 Jan 2100 00:00:00 GMT"},
        {"Last-Modified": "soon"},
        {"ETag": "x" * 300},
        {"ETag": "\xa0"},
    ],
    ids=["none", "not yet past", "no date", "too long", "cannot be sent"],
)
def test_without_a_validator_to_rely_on_the_content_is_compared(web, poll, headers):
    web.files["/a"], web.headers["/a"] = b"one", headers
    assert [poll(), poll()] == [True, False]
    web.files["/a"] = b"two"
    assert poll()


@pytest.mark.parametrize("headers", [{"ETag": '"1"'}, {"Last-Modified": MONDAY}], ids=["tag", "date"])
def test_a_redirect_to_another_file_with_the_same_validator_is_a_change(web, poll, headers):
    web.files |= {"/a": "/one", "/one": b"one", "/two": b"two"}
    web.headers |= {"/one": headers, "/two": headers}
    assert [poll(), poll(), web.downloads] == [True, False, 1]
    web.files["/a"] = "/two"
    assert poll()


def test_a_validator_is_trusted_only_for_a_while(web, poll, monkeypatch):
    monkeypatch.setattr("hedgerow.render.worker.conditional._TRUSTED_SECONDS", -1)
    web.files["/a"], web.headers["/a"] = b"one", {"ETag": '"always"'}
    poll()
    web.files["/a"] = b"two"
    assert poll()


def test_an_index_is_downloaded_only_when_it_has_changed(web, poll):
    source = Source(helm=HelmSource(f"{web.url}/charts", "c"))
    for number in (1, 2):
        publish(web, {"Chart.yaml": f"{{apiVersion: v2, name: c, version: {number}.0.0}}"})
        web.headers["/charts/index.yaml"] = {"ETag": f'"{number}"'}
        assert [poll(source), poll(source), web.downloads] == [True, False, 2 * number]
