"""Every form of a plain scalar, against kubectl's own reading."""

import json
import subprocess

from hedgerow.kube.documents import as_yaml, parsed
from hedgerow.lab.binaries import find_programs

SCALARS = """
y Y yes Yes YES yEs n N no NO on On off OFF true True TRUE tRue false null Null ~ = 0 -0 +1 007 08 0o17 0x1F 0XA 0b101
-0b11 -017 1_000 _1 1_ 0x_1 1.0 1.50 .5 -.5 5. 1e3 1E-2 1e+2 1.2.3 1e 1:30 1:30.5 2020-01-01 2020-01-01T10:00:00Z
0x 1,000 + 9223372036854775807 .e1 ._5 1_0.5 +.5e1 0o8 1e999
""".split()  # noqa: SIM905


def test_values_and_keys_are_read_as_kubectl_reads_them(tmp_path):
    lines = "".join(f"  v{number}: {each}\n" for number, each in enumerate(SCALARS))
    text = (
        f"apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: w}}\nspec:\n{lines}  y: a\n  off: b\n  010: c\n"
    )
    command = [find_programs()["kubectl"], "patch", "--local", "-f-", "--type=merge", "-p{}", "-ojson"]
    theirs = json.loads(subprocess.check_output(command, input=text, text=True, env={"HOME": tmp_path}))["spec"]
    assert json.dumps(parsed(text, "f")[0]["spec"], sort_keys=True) == json.dumps(theirs, sort_keys=True)


def test_text_that_looks_like_another_scalar_is_printed_so_that_it_stays_text():
    value = {"texts": SCALARS, "others": [1, 1.5, True, None, ""]}
    assert parsed(as_yaml(value), "f") == [value]
