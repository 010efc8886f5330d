import asyncio
import os
import sys

import pytest
import yaml

from hedgerow.errors import HedgerowError
from hedgerow.kube.client import connect
from hedgerow.kube.kubeconfig import Connection

PLUGIN = """
import datetime, json, pathlib, sys
here = pathlib.Path(sys.argv[0]).parent
with (here / "calls").open("a") as calls:
    calls.write("x")
soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=5)
status = {"token": (here / "token").read_text(), "expirationTimestamp": soon.strftime("%Y-%m-%dT%H:%M:%SZ")}
print(json.dumps({"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": status}))
"""


async def ask(client):
    return (await client.review("selfsubjectreviews.authentication.k8s.io", {}))["userInfo"]["username"]


def who(connection, question=ask):
    async def run():
        async with connect(connection.login(), "test") as client:
            return await question(client)

    return asyncio.run(run())


def with_user(cluster, folder, user):
    config = yaml.safe_load(cluster.lab.admin.kubeconfig.read_text())
    config["users"][0]["user"] = user
    (folder / "config").write_text(yaml.safe_dump(config))
    return Connection(kubeconfig=str(folder / "config"))


def plugin(folder, source):
    (folder / "plugin").write_text(f"#!{sys.executable}\n{source}")
    (folder / "plugin").chmod(0o755)
    return {
        "exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "./plugin", "interactiveMode": "Never"}
    }


def test_files_are_merged_and_the_first_chooses_the_context_as_in_kubectl(cluster, tmp_path, monkeypatch):
    context = {"name": "mine", "context": {"cluster": "hedgerow-lab", "user": "merged", "namespace": "team"}}
    (tmp_path / "first").write_text(yaml.safe_dump({"current-context": "mine", "contexts": [context]}))
    files = [
        tmp_path / "absent",
        tmp_path / "first",
        cluster.lab.user("merged").kubeconfig,
        cluster.lab.admin.kubeconfig,
    ]
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, files)))
    assert (who(Connection()), Connection().default_namespace()) == ("merged", "team")
    assert who(Connection(user="admin")) == "admin"
    assert who(Connection(user="admin", as_user="someone")) == "someone"
    with pytest.raises(HedgerowError, match='no context "typo"'):
        who(Connection(context="typo"))


def test_a_v1_exec_plugin_is_run_again_when_its_token_expires(cluster, tmp_path):
    def issue(account):
        cluster.admin.create("ServiceAccount", here, account)
        (tmp_path / "token").write_text(cluster.lab.admin.run("kubectl", "create", "token", account, "-n", here))

    async def changes(client):
        assert (await ask(client)).endswith(":one")
        issue("two")
        async with asyncio.timeout(20):
            while not (await ask(client)).endswith(":two"):
                await asyncio.sleep(0.1)

    here = cluster.namespace()
    issue("one")
    who(with_user(cluster, tmp_path, plugin(tmp_path, PLUGIN)), changes)
    assert 2 <= len((tmp_path / "calls").read_text()) <= 4


def test_a_failed_plugin_is_an_error_and_not_an_anonymous_request(cluster, tmp_path):
    with pytest.raises(HedgerowError, match=r"exec plugin failed.*log in first"):
        who(with_user(cluster, tmp_path, plugin(tmp_path, "raise SystemExit('log in first')")))


def test_a_broken_or_missing_kubeconfig_is_explained_without_quoting_it(tmp_path):
    (tmp_path / "config").write_text("users:\n- user: {token: hush-hush\nclusters: [")
    with pytest.raises(HedgerowError, match=r"not a readable kubeconfig \(line 3\)") as error:
        Connection(kubeconfig=str(tmp_path / "config")).login()
    assert "hush" not in str(error.value)
    with pytest.raises(HedgerowError, match="No cluster is configured"):
        Connection().login()
