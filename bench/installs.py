"""Idle ScopedInstalls at the default interval: 1,000 in 50 namespaces, of 20 unpinned sources, with five objects each.

The sources are git repositories, downloads, chart repositories and images in turn. The images need a login.
"""

import hashlib
import json
import os
import time
from contextlib import suppress
from functools import partial

import psutil

from bench.tools import Figure, peak_mebibytes, seconds_until
from tests.support.api import manifest
from tests.support.cluster import rule
from tests.support.installs import Tenant, config_map, dumped
from tests.support.remotes import LOGIN, archive, serving

INSTALLS = int(os.environ.get("HEDGEROW_BENCH_INSTALLS", "1000"))
SOURCES = min(20, INSTALLS)
INTERVAL = 60


def bundle(name, version):
    labels = {"app": name}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "app", "image": "app.invalid/app"}]}}
    job = {"spec": {"template": {**pod, "spec": {**pod["spec"], "restartPolicy": "Never"}}}}
    return dumped(
        config_map(name, version=version),
        config_map(f"{name}-more"),
        manifest("ServiceAccount", "", name),
        manifest("Service", "", name, spec={"clusterIP": "None", "selector": labels, "ports": [{"port": 80}]}),
        {
            "apiVersion": "batch/v1",
            "kind": "CronJob",  # a workload that is healthy without a node
            "metadata": {"name": name},
            "spec": {"schedule": "@daily", "suspend": True, "jobTemplate": job},
        },
    )


def publish(web, number, version):
    """Returns the source."""
    name = f"app{number}"
    text = bundle(name, version)

    def serve(path, content):
        web.files[path], web.headers[path] = content, {"ETag": f'"{version}"'}

    match number % 4:
        case 0:
            web.commit(name, {"all.yaml": text})
            return {"git": {"repository": f"{web.url}/{name}"}}
        case 1:
            serve(f"/{name}.tgz", archive({"all.yaml": text}))
            return {"http": {"url": f"{web.url}/{name}.tgz"}}
        case 2:
            chart = {"apiVersion": "v2", "name": name, "version": version}
            files = {f"{name}/Chart.yaml": json.dumps(chart), f"{name}/templates/all.yaml": text}
            serve(f"/{name}/{version}.tgz", archive(files))
            serve(f"/{name}/index.yaml", dumped({"entries": {name: [chart | {"urls": [f"{version}.tgz"]}]}}).encode())
            return {"helm": {"repository": f"{web.url}/{name}", "chart": name}}
    digest = f"sha256:{hashlib.sha256(layer := archive({'all.yaml': text})).hexdigest()}"
    serve(f"/v2/{name}/blobs/{digest}", layer)
    serve(f"/v2/{name}/manifests/latest", json.dumps({"layers": [{"mediaType": "tar", "digest": digest}]}).encode())
    return {"image": {"ref": f"127.0.0.1:{web.server_port}/{name}"}, "secretRef": {"name": "login"}}


def processor_seconds(cluster):
    """Of the operator, and of its workers, whether they have ended or not."""
    operator = cluster.lab.operator.process()
    own = operator.cpu_times()
    workers = own.children_user + own.children_system
    for child in operator.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            workers += sum(child.cpu_times()[:4])
    return own.user + own.system, workers


def is_installed(tenant):
    installs = tenant.user.list("ScopedInstall", tenant.here)
    conditions = (install.get("status", {}).get("conditions", ()) for install in installs)
    return all(any(condition["reason"] == "Installed" for condition in each) for each in conditions)


def measure(cluster):
    folder = cluster.lab.folder.parent / "web"
    folder.mkdir()
    with serving(folder) as web:
        sources = [publish(web, number, "1.0.0") for number in range(SOURCES)]
        managed = [rule("get create patch delete", each) for each in ("secrets", "services", "cronjobs.batch")]
        managed.append(rule("get create patch delete", "serviceaccounts"))
        tenants = [Tenant(cluster).account(*managed) for _ in range(INSTALLS // SOURCES)]
        for tenant in tenants:
            tenant.user.secret(tenant.here, "login", LOGIN)
            for number, source in enumerate(sources):
                tenant.install(source, f"app{number}")
        for tenant in tenants:
            seconds_until(partial(is_installed, tenant), time.perf_counter(), every=2)
        yield Figure(f"{INSTALLS} installs: processor time to install them", sum(processor_seconds(cluster)), "s")
        time.sleep(INTERVAL)  # the run after an install is a whole one
        before, requests = processor_seconds(cluster), len(web.requests)
        time.sleep(INTERVAL)
        operator, workers = (now - then for now, then in zip(processor_seconds(cluster), before, strict=True))
        name = f"idle for a minute: operator {operator:.2f} s, workers {workers:.2f} s"
        yield Figure(name, (operator + workers) / INTERVAL, "core", 0.1)
        yield Figure(f"requests to {SOURCES} sources in that minute", len(web.requests) - requests, "")
        yield Figure("the operator's memory", peak_mebibytes(cluster, "VmRSS"), "MiB")

        drifted, started = f"app{SOURCES - 1}", time.perf_counter()
        for tenant in tenants:
            tenant.user.delete("ConfigMap", tenant.here, drifted)
        publish(web, 0, "2.0.0")
        repaired = updated = None
        while not (repaired and updated):
            time.sleep(1)
            seconds = time.perf_counter() - started
            assert seconds < 600, "gave up"
            repaired = repaired or (all(each.data(drifted) for each in tenants) and seconds)
            updated = updated or (all(each.data("app0") == {"version": "2.0.0"} for each in tenants) and seconds)
        yield Figure(f"until drift is repaired in {len(tenants)} installs", repaired, "s")
        yield Figure(f"until a new commit is applied by {len(tenants)} installs", updated, "s")
