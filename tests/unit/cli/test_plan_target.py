"""`hedgerow plan` takes a path or an install, and an install is often named like the folder of its chart."""

import pytest

from hedgerow.cli.commands import plan
from hedgerow.errors import HedgerowError
from tests.support.command import hedgerow


@pytest.fixture(autouse=True)
def folder_and_install_named_shop(tmp_path, monkeypatch):
    def installed(connection, name):
        raise HedgerowError(f"asked the cluster for {name}")

    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/greeting.yaml").write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: greeting}}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plan, "installed", installed)


def test_a_name_with_its_kind_is_the_install():
    assert "asked the cluster for shop" in hedgerow("plan", "scopedinstall/shop", "-n", "a", expect=1).stderr


@pytest.mark.parametrize(("typed", "is_noted"), [("shop", True), ("./shop", False)])
def test_a_bare_name_says_that_it_is_taken_for_the_folder(typed, is_noted):
    result = hedgerow("plan", typed, "-n", "a")
    assert "configmaps/greeting" in result.stdout
    assert ("write scopedinstall/shop" in result.stderr) == is_noted
