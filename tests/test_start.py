"""start.py, on a stand-in project that builds without the network."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

from helpers import ROOT

BACKEND = """
import os, zipfile
def build_wheel(folder, *_, **__):
    assert not os.environ.get("OFFLINE")
    with zipfile.ZipFile(os.path.join(folder, "drawsheet-1-py3-none-any.whl"), "w") as wheel:
        wheel.write("generator/main.py", "drawsheet/__main__.py")
        wheel.writestr("drawsheet-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: drawsheet\\nVersion: 1\\n")
        wheel.writestr("drawsheet-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("drawsheet-1.dist-info/RECORD", "")
    return "drawsheet-1-py3-none-any.whl"
"""
PROGRAM = "import sys\nif __name__ == '__main__':\n    print({!r}, *sys.argv[1:], sep='|')\n    sys.exit(3)\n"


def test_it_mends_the_venv_installs_only_what_has_changed_and_passes_everything_on():
    project = Path("Café club")
    for folder in ("generator", ".venv/bin"):
        (project / folder).mkdir(parents=True)
    shutil.copy(ROOT / "start.py", project)
    (project / "backend.py").write_text(BACKEND)
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]\n'
    )

    def start(version, offline=""):
        (project / "generator/main.py").write_text(PROGRAM.format(version))
        environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": "", "OFFLINE": offline}
        command = [sys.executable, project / "start.py", "run", "Club Night"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")

    failed = start("one", offline="yes")
    assert (failed.returncode, "Making .venv" in failed.stderr, "needs the internet" in failed.stderr) == (
        1,
        True,
        True,
    )
    first, second = start("one"), start("one", offline="yes")
    assert (first.returncode, first.stdout, "Installing" in first.stderr) == (3, "one|run|Club Night\n", True)
    assert (second.stdout, second.stderr) == (first.stdout, "")
    assert (start("two", offline="yes").stdout[:3], start("two").stdout[:3]) == ("one", "two")


def test_an_old_python_is_told_which_one_to_get():
    shutil.copy(ROOT / "start.py", "start.py")
    ast.parse(Path("start.py").read_text(), feature_version=(3, 6))
    program = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('start.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert (done.returncode, "3.11 or later" in done.stderr, Path(".venv").exists()) == (1, True, False)
