"""Runs in the Dockerfile. Copies the operator's part of the source into the image's environment."""

import compileall
import shutil
import sysconfig
import tomllib
from pathlib import Path

PROGRAM = """#!/opt/hedgerow/bin/python
from hedgerow.operator.main import main

main()
"""

source, target = Path("src/hedgerow"), Path(sysconfig.get_path("purelib"), "hedgerow")
for package in tomllib.loads(Path("pyproject.toml").read_text())["tool"]["hedgerow"]["image"]["packages"]:
    shutil.copytree(source / package, target / package)
for file in (source / "__init__.py", source / "errors.py", Path("LICENSE")):
    shutil.copy(file, target)
compileall.compile_dir(target, quiet=1)
program = Path("/opt/hedgerow/bin/hedgerow")
program.write_text(PROGRAM)
program.chmod(0o755)
