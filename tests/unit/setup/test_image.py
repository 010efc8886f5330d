"""The image's two lists against what the operator's code imports. tests/node runs the image itself."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp

from hedgerow.api.generate import schema_hash
from tests.support.paths import ROOT

IMAGE = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hedgerow"]["image"]


def test_the_image_holds_exactly_what_the_operator_imports():
    graph = grimp.build_graph("hedgerow", include_external_packages=True, cache_dir=None)
    packages = {package for package in IMAGE["packages"] if "/" not in package}
    held = {module for package in packages for module in graph.find_descendants(f"hedgerow.{package}")}
    imported = {name for module in held for name in graph.find_modules_directly_imported_by(module)}
    assert {name.split(".")[1] for name in imported if name.startswith("hedgerow.")} == {*packages, "errors"}
    foreign = {name for name in imported if "." not in name} - sys.stdlib_module_names - {"hedgerow", "yarl"}
    distributions = packages_distributions()
    assert {distributions[name][0].replace("_", "-") for name in foreign} == set(IMAGE["dependencies"])


def test_another_command_in_the_image_names_the_way_out():
    result = subprocess.run([sys.executable, "-m", "hedgerow.operator", "audit"], capture_output=True, text=True)
    assert result.returncode == 2 and "install the CLI" in result.stderr


def test_the_image_holds_the_files_that_name_its_build(tmp_path):
    for package in IMAGE["packages"]:
        shutil.copytree(ROOT / "src/hedgerow" / package, tmp_path / "hedgerow" / package)
    for name in ("__init__.py", "errors.py"):
        shutil.copy(ROOT / "src/hedgerow" / name, tmp_path / "hedgerow")
    code = "from hedgerow.api.generate import CHART, schema_hash; print(CHART, schema_hash())"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == [str(tmp_path / "hedgerow/chart"), schema_hash()]
