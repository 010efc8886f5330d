"""How long the page of `hedgerow map` takes to open in Chromium, for a large estate that is read from files."""

import random
import shutil
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bench.tools import ROUNDS, Figure
from hedgerow.api.labels import PARENT
from hedgerow.kube.documents import as_yaml
from tests.support.api import manifest
from tests.support.cluster import role_ref
from tests.support.command import hedgerow

TEAMS, TEAM_SIZE = 250, 20
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def estate(teams, size):
    """Every namespace gets a pull secret and its team's binding. Each team shares a Secret, and asks for three."""
    names, chance = [f"team-{number}" for number in range(teams)], random.Random(0)
    yield manifest("Export", names[0], "pull", spec={"name": "pull", "to": {"all": True}})
    yield manifest("ClusterImport", "", "pull", spec={"from": names[0], "export": "pull", "namespaces": {"all": True}})
    for number, name in enumerate(names):
        members = [name, *(f"{name}-app-{index}" for index in range(1, size))]
        yield manifest("Namespace", "", name)
        for index in range(1, size):
            parent = members[(index - 1) // 4]
            yield manifest("Namespace", "", members[index], labels={PARENT: parent})
            yield manifest("SubNamespace", parent, members[index], spec={})
        owners = [{"kind": "Group", "name": name}]
        yield manifest("RoleBinding", name, "owners", roleRef=role_ref("ClusterRole", "admin"), subjects=owners)
        ends = datetime.now(UTC) + timedelta(days=chance.choice([-3, 5, *[90] * 18]))
        to = {"subtreeOf": [names[(number + step) % teams] for step in (1, 2, 3)]}
        yield manifest("Export", name, "db", spec={"name": "db", "to": to, "expiresAt": f"{ends:%FT%TZ}"})
        for step in (1, 2, chance.choice([4, *[3] * 9])):
            owner = names[number - step]
            spec = {"from": owner, "export": "db", "as": f"{owner}-db"}
            yield manifest("Import", chance.choice(members), owner, spec=spec)


def seconds_to_open(browser, address):
    with browser.new_page() as page:
        started = time.perf_counter()
        page.goto(address)
        page.evaluate(_PAINTED)
        seconds = time.perf_counter() - started
        assert f"{TEAMS * TEAM_SIZE:,} namespaces" in page.inner_text("#summary") and page.inner_text("#title")
        return seconds


def measure(cluster):
    title = f"map of {TEAMS * TEAM_SIZE:,} namespaces"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        written, manifests = Path(folder) / "map.html", "---\n".join(map(as_yaml, estate(TEAMS, TEAM_SIZE)))
        started = time.perf_counter()
        hedgerow("map", "-", "-o", written, stdin=manifests, process=True)
        yield Figure(f"{title}, writing it from files, in one run", time.perf_counter() - started, "s")
        yield Figure(f"{title}, its size", written.stat().st_size / 1e6, "MB")
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium)
        for view, fragment in (
            ("its first view", ""),
            ("the busiest team", "#team=team-0"),
            ("a search", "#search=db"),
        ):
            runs = [seconds_to_open(browser, written.as_uri() + fragment) for _ in range(ROUNDS)]
            yield Figure(f"{title}, opening {view}", median(runs), "s", 2)
