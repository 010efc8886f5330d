"""The wheel and the chart of `make release`, away from the checkout."""

import os
import subprocess
import sys
import zipfile

from hedgerow import __version__
from hedgerow.lab.binaries import find_programs
from tools.release import PREFIX, write_packages


def test_one_setting_names_the_image_of_both_the_chart_and_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(find_programs()["helm"].parent), prepend=os.pathsep)
    write_packages(tmp_path, "registry.example:5000/platform/hedgerow")
    with zipfile.ZipFile(tmp_path / f"{PREFIX}-py3-none-any.whl") as wheel:
        wheel.extractall(tmp_path)
    for command in (["helm", "template", f"{PREFIX}.tgz"], [sys.executable, "-m", "hedgerow", "install", "--dry-run"]):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert f"registry.example:5000/platform/hedgerow:{__version__}" in result.stdout
        assert "--image" not in result.stderr
