"""The map, in a real browser that may load nothing but the file."""

import json
import shutil
from datetime import UTC, datetime, timedelta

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
    expect.set_options(timeout=60_000)  # as long as `eventually`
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


def test_a_cluster_opens_on_what_needs_attention_and_each_view_has_a_link(cluster, pair, opened, tmp_path):
    family = Family(cluster)
    family.role(MARKUP)
    child = family.child()
    ends = datetime.now(UTC) + timedelta(days=2)
    pair.share(data={"password": "hunter2-of-the-map"}, keys=[{"key": "password"}], expiresAt=f"{ends:%FT%TZ}")
    pair.accept("absent")
    as_admin(cluster, "map", "-o", tmp_path / "map.html")
    cluster.admin.delete("Role", family.root, MARKUP)
    html = (tmp_path / "map.html").read_text()
    assert "hunter2-of-the-map" not in html and encoded({"": "hunter2-of-the-map"})[""] not in html
    page = opened()
    title, details = page.locator("#title"), page.locator("#details")
    expect(title).to_have_text("What needs attention")
    page.goto(f"{page.url}#team={pair.there}")
    expect(details.locator(".refused")).to_contain_text('has no Export "absent"')
    copy = details.locator(".in-place").inner_text()
    assert "keys: password" in copy and f"by {pair.owner.name}, created 20" in copy and f"expires {ends:%F %R}" in copy
    details.locator(".in-place").get_by_text("who can read it").click()
    expect(details.locator("h3").first).to_contain_text("From other teams")
    tenant = details.locator("section").first.locator(".reader", has_text=f"User {pair.tenant.name} ")
    expect(tenant).to_contain_text("is a copy of")
    expect(details.locator("details:not([open])")).to_contain_text("Kubernetes' own controllers")
    page.go_back()
    expect(title).to_have_text(f"Team {pair.there}")
    page.fill("#search", f"{pair.home}/d")
    page.fill("#search", f"{pair.home}/db")
    expect(details.locator("article .badge")).to_have_text(["In place"])
    page.go_back()
    expect(title).to_have_text(f"Team {pair.there}")
    page.fill("#search", "onerror")
    details.get_by_role("link", name=child, exact=True).click()
    expect(details.locator("article strong", has_text="onerror")).to_have_text(f"roles/{MARKUP}")
    assert page.locator("img").count() == 0


def test_hundreds_of_namespaces_can_be_reached_by_mouse_by_keyboard_and_on_a_phone(opened, tmp_path):
    manifests = [
        *(manifest("Namespace", "", f"team-{number}") for number in range(120)),
        *(manifest("SubNamespace", f"team-{n % 120}", f"team-{n % 120}-{n}", spec={}) for n in range(240)),
        manifest("Export", "team-0", "pull", spec={"name": "pull", "to": {"all": True}}),
        manifest("ClusterImport", "", "pull", spec={"from": "team-0", "namespaces": {"all": True}}),
        manifest("Stack", "team-7", "app", spec=stack("team-0", CLOSING)),
    ]
    hedgerow("map", "-", "-o", tmp_path / "map.html", stdin=yaml.safe_dump_all(manifests))
    page = opened()
    title, details = page.locator("#title"), page.locator("#details")
    expect(page.locator("#summary")).to_contain_text("1 audit finding and 1 crossing to look at · 360 namespaces")
    expect(details.locator(".no-consent")).to_contain_text(CLOSING)
    page.locator(".tiles").get_by_text("Show more (20 left)").click()
    expect(page.locator(".tile")).to_have_count(120)
    page.fill("#search", "TEAM-0/PULL team-42-162")
    expect(details.locator("article")).to_have_count(1)
    details.get_by_role("link", name="team-0", exact=True).click()
    expect(details.locator("h3").last).to_have_text("Gives (360)")
    details.get_by_text("Show more (340 left)").click()
    expect(details.locator("article")).to_have_count(120)
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#tree").get_by_text("team-0-120", exact=True).click()
    expect(title).to_have_text("team-0-120")
    expect(title).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(details.get_by_role("link", name="team-0", exact=True).nth(1)).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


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
            binding("vault", "many", *subjects(*(f"user-{number}" for number in range(25)))),
            manifest("ClusterRoleBinding", "", "odd", roleRef=role_ref("ClusterRole", "absent"), subjects=[]),
        ]
    )
    hedgerow("map", "-", "-o", tmp_path / "map.html", stdin=manifests)
    told = hedgerow("who", "secret/db", "-", "-n", "vault", "-o", "json", stdin=manifests, expect=1).stdout
    everyone = json.loads(told)["subjects"]
    (path, *_) = next(each["paths"] for each in everyone if each["name"] == MARKUP)
    page = opened()
    details = page.locator("#details")
    expect(page.locator("#summary b")).to_contain_text("not everything was checked")
    expect(details.locator(".warning")).to_contain_text("ClusterRole absent")
    details.get_by_role("link", name="secrets/db in vault").click()
    expect(details).to_contain_text(f"at least {len(everyone)} readers")
    details.get_by_text("Show more (5 left)").click()
    expect(details.locator(".reader")).to_have_count(len(everyone))
    page.fill("#search", "ONERROR")
    expect(details.locator(".reader strong")).to_have_text([f"User {MARKUP}"])
    expect(details.locator(".reader li")).to_have_text([step["text"] for step in path["steps"]])
    expect(details.locator(".reader small")).to_have_text("pod · only the key host")
    expect(details).to_contain_text(CLOSING)
    assert page.locator("img").count() == 0
