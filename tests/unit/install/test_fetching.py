"""What the fetchers choose: a login, a tag, a part of an index, and SSH's keys."""

import base64
import json

import paramiko
import pytest
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from hedgerow.api.install import HelmSource, InstallPolicySpec, Source
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.settings import Install
from hedgerow.authz.installs import may_use_address
from hedgerow.model.problem import Problem
from hedgerow.model.versions import newest_tag
from hedgerow.render.worker import repository, ssh
from hedgerow.render.worker.keyring import logins_for
from hedgerow.render.worker.web import Web
from tests.support.remotes import LOGIN


def pull_secret(auths):
    return {".dockerconfigjson": json.dumps({"auths": auths})}


@pytest.mark.parametrize(
    ("image", "listed", "tried"),
    [
        ("r.io/team/app", "r.io r.io/other r.io/team r.io/team/app", "r.io/team/app r.io/team r.io"),
        ("a.r.io/app", "*.r.io *.io a.r.io a*.*.io r.io", "a.r.io a*.*.io *.r.io"),
        ("r.io:5000/app", "r.io r.io:443 r.io:5000 r.io:*", "r.io:5000"),
        ("r.io/app", "r.io:5000 r.io.evil.example r.io/application", ""),
        ("r.io/team/app", "http://r.io/v1/ https://r.io/v2/team", "https://r.io/v2/team http://r.io/v1/"),
        ("r.io/v1/app", "r.io/app", ""),
        (
            "registry-1.docker.io/me/app",
            "https://index.docker.io/v1/ docker.io/me",
            "docker.io/me https://index.docker.io/v1/",
        ),
    ],
)
def test_logins_are_tried_in_the_kubelets_order(image, listed, tried):
    secret = pull_secret({key: {"username": key, "password": "x"} for key in listed.split()})
    assert [user for user, _ in logins_for(f"https://{image.replace('/', '/v2/', 1)}/", secret)] == tried.split()


@pytest.mark.parametrize(
    ("secret", "logins"),
    [
        (pull_secret({"r.io": {"auth": base64.b64encode(b"me:a:b").decode(), **LOGIN}}), [("me", "a:b")]),
        (pull_secret({"r.io": {"auth": "bWU6YQ"}}), [("me", "a")]),
        (pull_secret({"r.io": {"Username": "me", "Password": "a", "auth": ""}}), [("me", "a")]),
        (pull_secret({"r.io": {}}), []),
        ({".dockercfg": json.dumps({"r.io": LOGIN})}, [tuple(LOGIN.values())]),
    ],
)
def test_an_entry_is_read_as_the_kubelet_reads_it(secret, logins):
    assert logins_for("https://r.io/v2/app/", secret) == logins


@pytest.mark.parametrize(("entry", "cause"), [({"identitytoken": "t"}, "identitytoken"), ({"auth": "bWU="}, "be read")])
def test_an_entry_that_gives_no_login_is_named(entry, cause):
    with pytest.raises(Problem, match=cause):
        logins_for("https://r.io/v2/app/", pull_secret({"r.io": entry}))


def test_a_password_goes_neither_to_a_host_whose_query_names_ours_nor_over_http(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    web = Web("https://own.invalid/charts/shop", LOGIN, Install(allowed_hosts=("own.invalid",)))
    assert web.authorization("https://other.invalid/a.tgz?from=https://own.invalid/") == {}
    assert web.authorization("https://own.invalid/a.tgz?from=https://other.invalid/") != {}
    monkeypatch.setattr("requests.adapters.HTTPAdapter.send", lambda *_, **__: pytest.fail("it was sent"))
    with pytest.raises(Problem, match="not sent over http"):
        web.session.get("http://own.invalid/token", auth=tuple(LOGIN.values()))


@pytest.mark.parametrize(("path", "is_allowed"), [("team?sig=1", True), ("team/..?sig=1", False), ("team/..#", False)])
def test_a_policy_judges_a_repository_without_its_query(path, is_allowed):
    policy = InstallPolicySpec(namespaces=NamespaceSet(all=True), allowed_sources=("https://r.io/team",))
    source = Source(helm=HelmSource(repository=f"https://r.io/{path}", chart="shop"))
    assert may_use_address([("strict", policy)], source.address).allowed == is_allowed


@pytest.mark.parametrize(
    ("tags", "wanted", "chosen"),
    [
        ("1.2.3 4815162 2.0 2024.01.05 v9.0.0 latest", "", "1.2.3"),
        ("1.0.0-1 1.0.0-0123456", ">=0.0.0-0", "1.0.0-1"),
        ("1.2 1.2.3", "1.2", "1.2"),
        ("v1.2.3 v1.3.0 4815162", "", "v1.3.0"),
        ("4815162 latest", "", None),
    ],
)
def test_a_range_takes_only_tags_that_are_versions_in_full(tags, wanted, chosen):
    assert newest_tag(tags.split(), wanted) == chosen


INDEX = {"apiVersion": "v1", "entries": {name: [{"version": name, "urls": ["u"]}] for name in ("a", "123", "shop")}}
PLAIN = yaml.safe_dump(INDEX)


@pytest.fixture
def versions(web, tmp_path, monkeypatch):
    def listed(index, chart):
        web.files["/index.yaml"] = index.encode()
        client = Web(web.url, {}, Install(allowed_hosts=("127.0.0.1",)))
        response = client.get_if_changed(f"{web.url}/index.yaml", None)
        return [entry.version for entry in repository._entries(HelmSource(web.url, chart), client, response) if entry]

    monkeypatch.chdir(tmp_path)
    return listed


@pytest.mark.parametrize(
    "index",
    [
        PLAIN.rstrip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\n# remark\n\n"),
        PLAIN + "annotations:\n  typo: text\n",
        yaml.safe_dump(INDEX, indent=4),
    ],
)
def test_only_the_charts_part_of_an_index_is_parsed_also_if_it_has_none(versions, index):
    unreadable = index.replace("version: a", "version: [")
    assert [versions(unreadable, chart) for chart in ("shop", "123", "typo", "sho")] == [["shop"], ["123"], [], []]


@pytest.mark.parametrize(
    "index",
    [
        json.dumps(INDEX),
        yaml.safe_dump(INDEX, default_flow_style=True),
        "entries:\n  a:\n  - urls: &same [u]\n  shop:\n  - null\n  - {version: shop, urls: *same, digest: null}\n",
    ],
)
def test_another_index_is_parsed_whole(versions, index):
    assert [versions(index, chart) for chart in ("shop", "typo")] == [["shop"], []]


def test_an_index_that_is_too_large_is_not_blamed_on_the_bundle(versions, monkeypatch):
    monkeypatch.setattr("hedgerow.render.worker.web.LARGEST_DOWNLOAD", 10)
    with pytest.raises(Problem, match=r"index\.yaml is too large to read\. Use the chart's oci://"):
        versions(PLAIN, "shop")


@pytest.mark.parametrize(
    ("key", "forms"),
    [
        (rsa.generate_private_key(65537, 2048), "PKCS8 TraditionalOpenSSL OpenSSH"),
        (ec.generate_private_key(ec.SECP384R1()), "PKCS8 TraditionalOpenSSL OpenSSH"),
        (ed25519.Ed25519PrivateKey.generate(), "PKCS8 OpenSSH"),
    ],
    ids=["rsa", "ecdsa", "ed25519"],
)
def test_an_identity_is_read_in_each_form_with_or_without_a_passphrase(key, forms):
    public = key.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH).decode()
    for form in forms.split():
        for encryption in (serialization.NoEncryption(), serialization.BestAvailableEncryption(b"word")):
            pem = key.private_bytes(serialization.Encoding.PEM, getattr(serialization.PrivateFormat, form), encryption)
            read = ssh._private_key(pem.decode().replace("\n", "\r\n"), "word")
            assert (f"{read.get_name()} {read.get_base64()}", read.can_sign()) == (public, True)
    for identity in (pem.decode(), public):
        with pytest.raises(Problem, match="cannot be read"):
            ssh._private_key(identity, "")


@pytest.mark.parametrize(
    ("patterns", "name", "is_listed"),
    [
        ("other,Git.example", "git.example", True),
        ("*.example", "git.example", True),
        ("!git.example,*.example", "git.example", False),
        ("git.example", "[git.example]:2222", False),
        ("  [git.exampl?]:2222 ", "[git.example]:2222", True),
        ("# git.example", "git.example", False),
        (paramiko.HostKeys.hash_host("git.example"), "git.example", True),
        (paramiko.HostKeys.hash_host("git.example"), "other.example", False),
    ],
    ids=range(8),
)
def test_known_hosts_is_read_as_by_openssh(patterns, name, is_listed):
    assert bool(ssh._host_keys(f"{patterns} ssh-ed25519 AAAA remark\r\n", name)[""]) == is_listed
