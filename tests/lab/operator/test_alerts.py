"""The chart's alerts and dashboard, evaluated by Prometheus's own promtool on what a real operator reports."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from hedgerow.api.generate import CHART
from tests.support.cluster import scrape
from tests.support.paths import DOCS

PAGE = (DOCS / "reference/metrics.md").read_text()
RULES = yaml.safe_load((CHART / "monitoring" / "alerts.yaml").read_text())
PANELS = json.loads((CHART / "monitoring" / "dashboard.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel.get("targets", ())]

# For each alert, the series that set it off; those of the same name are dropped. promtool's clock starts at 0.
TROUBLES = [
    ("HedgerowHasNoLeader", "hedgerow_leader", "0x60"),
    ("HedgerowIsUnguarded", "hedgerow_guards_missing", "1x60"),
    ("HedgerowIsUnguarded", "hedgerow_isolation_waived", "1x60"),
    ("HedgerowCertificateExpires", "hedgerow_webhook_certificate_expiry_timestamp_seconds", "86400x60"),
    ("HedgerowCacheIsStale", 'hedgerow_cache_synced{resource="secrets"}', "0x60"),
    ("HedgerowCacheIsStale", 'hedgerow_cache_synced{resource="exports.hedgerow.dev"}', "0x60"),
    ("HedgerowIsBehind", 'hedgerow_queue_depth{queue="copies"}', "500x60"),
    ("HedgerowCannotCheckWrites", 'hedgerow_admissions_total{kind="Export",decision="failed"}', "0+1x60"),
    ("HedgerowCopiesAreRefused", 'hedgerow_placements{state="failed",reason="WriteRefused"}', "1x60"),
    ("HedgerowReferenceLacksConsent", 'hedgerow_reference_violations{policy="p",namespace="a"}', "1x60"),
    ("HedgerowAuthorLostAccess", 'hedgerow_authors_unauthorized{kind="Export",namespace="a"}', "1x60"),
    ("HedgerowConsentExpires", 'hedgerow_consents_expiring{kind="Import",namespace="a"}', "1x60"),
    ("HedgerowRequestWaits", 'hedgerow_requests_waiting{namespace="a"}', "1x60"),
    ("HedgerowApprovalWaits", 'hedgerow_objects_not_ready{kind="ScopedInstall",reason="AwaitingApproval"}', "1x60"),
    ("HedgerowInstallFailed", 'hedgerow_objects_not_ready{kind="ScopedInstall",reason="Unhealthy"}', "1x60"),
    ("HedgerowBudgetIsFull", 'hedgerow_budgets_full{namespace="a"}', "1x60"),
    ("HedgerowBundleExpires", 'hedgerow_bundle_earliest_expiry_timestamp_seconds{name="ca"}', "86400x60"),
    ("HedgerowTenantNearsLimit", 'hedgerow_tenant_usage{tenant="a",limit="copies"}', "95x60"),
    ("HedgerowIsSlow", "hedgerow_event_loop_lag_seconds_sum", "0+45x60"),
]
# What other tests' objects may rightly set off in the shared lab.
LEFT_OUT = (
    "hedgerow_placements",
    "hedgerow_reference_violations",
    "hedgerow_queue_depth",
    "hedgerow_authors_unauthorized",
    "hedgerow_tenant_usage",
    "hedgerow_objects_not_ready",
    "hedgerow_consents_expiring",
    "hedgerow_requests_waiting",
    "hedgerow_budgets_full",
)
A_LIMIT = {"series": 'hedgerow_tenant_limit{tenant="a",limit="copies"}', "values": "100x60"}


def steady_series(cluster):
    for family in text_string_to_metric_families(scrape(cluster.lab.ports.metrics, "/metrics").text):
        for name, labels, value, *_ in family.samples:
            if name.startswith("hedgerow_") and name not in LEFT_OUT:
                spelled = ",".join(f'{key}="{each}"' for key, each in labels.items())
                yield {"series": f"{name}{{{spelled}}}", "values": f"{int(value)}x60"}


def case(series, *alerts):
    firing = {
        "expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": "45m",
        "exp_samples": [{"labels": f'{{alertname="{alert}"}}', "value": 1} for alert in alerts],
    }
    return {"interval": "1m", "input_series": series, "promql_expr_test": [firing]}


@pytest.fixture
def promtool():
    found = shutil.which("promtool", path=str(Path(sys.executable).parent)) or shutil.which("promtool")
    return found or pytest.skip("promtool is not on the PATH; Debian has it, and .ci/run fetches it")


def test_the_page_lists_every_alert_with_its_severity():
    shipped = [(rule["alert"], rule["labels"]["severity"]) for rule in RULES["groups"][0]["rules"]]
    assert re.findall(r"\| `(Hedgerow\w+)` \| (\w+)", PAGE) == shipped


def test_each_runbook_is_a_section_of_troubleshooting():
    headings = re.findall(r"^### (.+)", (DOCS / "troubleshooting.md").read_text(), re.MULTILINE)
    links = {rule["annotations"].get("runbook_url") for rule in RULES["groups"][0]["rules"]} - {None}
    assert links == {f"docs/troubleshooting.md#{heading.lower().replace(' ', '-')}" for heading in headings}


def test_every_metric_in_an_alert_or_a_panel_is_one_that_the_operator_serves(cluster):
    used = set(re.findall(r"\b(?:hedgerow|process)_\w+", str([RULES, QUERIES])))
    suffixes = {"histogram": ("_bucket", "_sum", "_count")}
    types = re.findall(r"# TYPE (\w+) (\w+)", scrape(cluster.lab.ports.metrics, "/metrics").text)
    assert len(used) > 15
    assert used - {name + suffix for name, kind in types for suffix in suffixes.get(kind, [""])} == set()


def test_every_panels_query_is_promql(promtool, tmp_path):
    rules = [{"record": f"panel{n}", "expr": each.replace("$__rate_interval", "5m")} for n, each in enumerate(QUERIES)]
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump({"groups": [{"name": "panels", "rules": rules}]}))
    result = subprocess.run([promtool, "check", "rules", tmp_path / "rules.yaml"], capture_output=True, text=True)
    assert f"SUCCESS: {len(QUERIES)} rules" in result.stdout, result.stdout + result.stderr


def test_a_healthy_operator_sets_off_no_alert_and_each_trouble_only_its_own(cluster, promtool, tmp_path):
    assert {alert for alert, _, _ in TROUBLES} == {rule["alert"] for rule in RULES["groups"][0]["rules"]}
    cluster.idle()
    healthy = [*steady_series(cluster), A_LIMIT]
    cases = [case(healthy)]
    for alert, series, values in TROUBLES:
        others = [each for each in healthy if each["series"].partition("{")[0] != series.partition("{")[0]]
        cases.append(case([*others, {"series": series, "values": values}], alert))
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(RULES))
    (tmp_path / "cases.yaml").write_text(yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": cases}))
    result = subprocess.run([promtool, "test", "rules", tmp_path / "cases.yaml"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
