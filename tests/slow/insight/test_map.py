"""The map, in a real browser that may load nothing but the file."""

import json
import shutil

import pytest
import yaml
from playwright.sync_api import expect, sync_playwright

from tests.support.api import encoded, manifest
from tests.support.cluster import role_ref, subjects
from tests.support.command import as_admin, hedgerow
from tests.support.family import Family
from tests.support.operators import stack

MARKUP = '"><img src=x onerror=alert(1)><script>alert(2)<\\u002fscript>@DATA@<!--'
CLOSING = "</script><script>alert(3)</script>"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def opened(browser, tmp_path):
    page, trouble = browser.new_page(viewport={"width": 1400, "height": 800}), []
    for event in ("pageerror", "dialog", "console", "request"):
        page.on(event, trouble.append)

    def open_map():
        page.goto((tmp_path / "map.html").as_uri())
        return page

    yield open_map
    assert [getattr(each, "url", each) for each in trouble] == [(tmp_path / "map.html").as_uri()]
    page.close()


def test_a_cluster_is_drawn_with_details_on_click_and_no_value(cluster, pair, opened, tmp_path):
    family = Family(cluster)
    family.role(MARKUP)
    child = family.child()
    pair.share(data={"password": "hunter2-of-the-map"})
    as_admin(cluster, "map", "-o", tmp_path / "map.html")
    html = (tmp_path / "map.html").read_text()
    assert "hunter2-of-the-map" not in html and encoded({"": "hunter2-of-the-map"})[""] not in html
    page = opened()
    page.locator("#tree span").get_by_text(pair.there, exact=True).click()
    details = page.locator("#details")
    expect(details).to_contain_text(f"exports/db in {pair.home}")
    details.locator("summary").click()
    expect(details.locator(".reader", has_text=f"User {pair.tenant.name}").first).to_contain_text("is a copy of")
    details.get_by_role("button", name=pair.home, exact=True).click()
    expect(details.locator("h3")).to_have_text("Gives (1)")
    page.fill("#search", "onerror")
    expect(page.locator("#tree span:visible")).to_have_text([family.root, child])
    page.locator("#tree span").get_by_text(child, exact=True).click()
    expect(details.locator("strong")).to_have_text(f"roles/{MARKUP}")
    assert page.locator("img").count() == 0
    cluster.admin.delete("Role", family.root, MARKUP)


def test_a_thousand_namespaces_can_be_searched_filtered_and_picked_on_the_ring(opened, tmp_path):
    manifests = [
        *(manifest("Namespace", "", f"team-{number}") for number in range(100)),
        *(manifest("SubNamespace", f"team-{n % 100}", f"team-{n % 100}-{n}", spec={}) for n in range(900)),
        manifest("Export", "team-0", "pull", spec={"name": "pull", "to": {"all": True}}),
        manifest("ClusterImport", "", "pull", spec={"from": "team-0", "namespaces": {"all": True}}),
        manifest("Stack", "team-7", "app", spec=stack("team-0", CLOSING)),
    ]
    hedgerow("map", "-", "-o", tmp_path / "map.html", stdin=yaml.safe_dump_all(manifests))
    page = opened()
    details = page.locator("#details")
    expect(page.locator("#summary")).to_contain_text("1,000 namespaces · 1,000 crossings · 1 problem")
    expect(details.locator(".problem")).to_contain_text(CLOSING)
    ring = page.locator("#ring").bounding_box()
    page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + 100)
    expect(details.locator("h2")).to_have_text("team-0")
    expect(details.locator("article")).to_have_count(100)
    details.get_by_text("Show more").click()
    expect(details.locator("article")).to_have_count(200)
    picture = page.locator("#ring").screenshot()
    page.get_by_label("Copies").uncheck()
    expect(details.locator("article")).to_have_count(1)
    assert page.locator("#ring").screenshot() != picture
    page.fill("#search", "TEAM-42-842")
    expect(page.locator("#tree span:visible")).to_have_text(["team-42", "team-42-842"])


def test_the_paths_to_a_shared_secret_are_those_of_who_and_names_stay_text(opened, tmp_path):
    def binding(namespace, name, *holders):
        return manifest("RoleBinding", namespace, name, roleRef=role_ref("ClusterRole", "edit"), subjects=list(holders))

    manifests = yaml.safe_dump_all(
        [
            manifest(
                "Export", "vault", "db", spec={"name": "db", "keys": [{"key": "host"}], "to": {"names": ["team"]}}
            ),
            manifest("Import", "team", "db", spec={"from": "vault"}),
            binding("team", CLOSING, {"kind": "ServiceAccount", "namespace": "ci", "name": "bot"}),
            binding("ci", "dev", *subjects(MARKUP)),
            binding("vault", "many", *subjects(*(f"user-{number}" for number in range(120)))),
            manifest("ClusterRoleBinding", "", "odd", roleRef=role_ref("ClusterRole", "absent"), subjects=[]),
        ]
    )
    hedgerow("map", "-", "-o", tmp_path / "map.html", stdin=manifests)
    told = hedgerow("who", "secret/db", "-", "-n", "vault", "-o", "json", stdin=manifests, expect=1).stdout
    everyone = json.loads(told)["subjects"]
    (path, *_) = next(each["paths"] for each in everyone if each["name"] == MARKUP)
    page = opened()
    access = page.locator("#access")
    for namespace in ("team", "vault"):
        page.locator("#tree span").get_by_text(namespace, exact=True).click()
        expect(access.locator("summary")).to_have_text(f"secrets/db in vault: at least {len(everyone)} subjects")
    expect(access.locator(".problem")).to_contain_text("ClusterRole absent")
    access.locator("summary").click()
    expect(access.locator(".reader")).to_have_count(100)
    access.locator("details").get_by_text("Show more").click()
    expect(access.locator(".reader")).to_have_count(len(everyone))
    page.keyboard.press("Escape")
    page.fill("#search", "ONERROR")
    expect(page.locator("#tree span:visible")).to_have_text(["vault"])
    access.locator("summary").click()
    expect(access.locator("b")).to_have_text([f"User {MARKUP}"])
    expect(access.locator("li")).to_have_text([step["text"] for step in path["steps"]])
    expect(access.locator("small")).to_have_text("pod · only the key host")
    expect(access).to_contain_text(CLOSING)
    assert page.locator("img").count() == 0
