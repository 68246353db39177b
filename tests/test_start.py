"""start.py, on a stand-in project that builds without the network."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from helpers import ROOT, sweep

BACKEND = """
import os, zipfile
def build_wheel(folder, *_, **__):
    if os.environ.get("OFFLINE"):
        raise ConnectionError
    with zipfile.ZipFile(os.path.join(folder, "drawsheet-1-py3-none-any.whl"), "w") as wheel:
        wheel.write("generator/main.py", "drawsheet/__main__.py")
        wheel.writestr("drawsheet-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: drawsheet\\nVersion: 1\\n")
        wheel.writestr("drawsheet-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("drawsheet-1.dist-info/RECORD", "")
    return "drawsheet-1-py3-none-any.whl"
"""
PROGRAM = "import sys\nif __name__ == '__main__':\n    print({!r}, *sys.argv[1:], sep='|')\n    sys.exit(3)\n"


@pytest.fixture
def start_at():
    """Gives a way to start a version of the stand-in project, whose .venv is broken at first."""
    project = Path("Café club")
    for folder in ("generator", ".venv/bin"):
        (project / folder).mkdir(parents=True)
    shutil.copy(ROOT / "start.py", project)
    (project / "backend.py").write_text(BACKEND)
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]\n'
    )

    def start_at_(version, offline=""):
        (project / "generator/main.py").write_text(PROGRAM.format(version))
        environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": "", "OFFLINE": offline}
        command = [sys.executable, project / "start.py", "run", "Club Night"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")

    return start_at_


@pytest.mark.parametrize("goes_offline", sweep([False], [True]))
def test_it_mends_the_venv_installs_only_what_has_changed_and_passes_everything_on(start_at, goes_offline):
    """Each run of pip takes seconds, so by default it runs once, and a stand-in plays its failures in the next test."""
    if goes_offline:
        failed = start_at("one", offline="yes")
        assert failed.returncode == 1
        assert ("Making .venv" in failed.stderr, "needs the internet" in failed.stderr) == (True, True)
    first, second = start_at("one"), start_at("one", offline="yes")
    assert (first.returncode, first.stdout, "Installing" in first.stderr) == (3, "one|run|Club Night\n", True)
    assert (second.stdout, second.stderr) == (first.stdout, "")
    if goes_offline:
        stale = start_at("two", offline="yes")
        assert (stale.stdout[:3], "needs the internet" in stale.stderr) == ("one", True)
        assert start_at("two").stdout[:3] == "two"


def test_a_change_is_installed_and_until_it_can_be_the_copy_from_before_is_started(start, capsys):
    start.VENV.mkdir()
    start.has, start.install = lambda module: True, mock.Mock()
    start.prepare()
    Path("project/pyproject.toml").write_text("# Changed")
    start.install.side_effect = [start.CannotStart("That needs the internet."), None]
    for _ in range(3):
        start.prepare()
    assert (start.install.call_count, capsys.readouterr().err.count("installed before is started")) == (3, 1)


def test_an_old_python_is_told_which_one_to_get():
    shutil.copy(ROOT / "start.py", "start.py")
    ast.parse(Path("start.py").read_text(), feature_version=(3, 6))
    program = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('start.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True)
    assert (done.returncode, "3.11 or later" in done.stderr, Path(".venv").exists()) == (1, True, False)


@pytest.fixture
def start():
    """start.py as a module, in a project of its own."""
    Path("project").mkdir()
    Path("project/pyproject.toml").touch()
    spec = importlib.util.spec_from_file_location("start", shutil.copy(ROOT / "start.py", "project"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize(
    ("begun_in", "runs_in"),
    [("Windows/System32", "project"), ("Windows/SysWOW64", "project"), ("Windows", "project"), ("club", "club")],
)
def test_a_double_click_that_begins_in_a_system_folder_runs_in_the_project(start, monkeypatch, begun_in, runs_in):
    top, folders = Path.cwd(), []
    Path(begun_in).mkdir(parents=True)
    monkeypatch.setenv("SYSTEMROOT", str(top / "Windows"))
    monkeypatch.chdir(begun_in)
    monkeypatch.setattr(start, "prepare", lambda: None)
    with mock.patch("os.execv"), mock.patch("signal.signal"):
        monkeypatch.setattr(subprocess, "call", lambda _: folders.append(Path.cwd()))
        start.main()
    assert folders == [top / runs_in]


def test_a_double_click_inside_the_zip_is_told_to_extract_it(start, capsys):
    Path("project/pyproject.toml").unlink()
    assert (start.main(), "Extract the whole zip" in capsys.readouterr().err) == (1, True)


def retried(error):
    return f"WARNING: Retrying (Retry(total=0)) after connection broken by '{error}': /simple/hatchling/\n"


NOT_FOUND = "ERROR: No matching distribution found for hatchling\n"
OS_ERROR = "ERROR: Could not install packages due to an OSError: "
SOURCE = "Downloading rustworkx-0.18.1.tar.gz\n  error: subprocess-exited-with-error\n"
NO_RUST = SOURCE + "error: can't find Rust compiler\n"


def told_after_pip_prints(printed, start, monkeypatch, capsys):
    Path("pip.txt").write_text(printed + "more\n" * 40)
    work, pip = start.work, "import sys; sys.exit(open('pip.txt').read())"
    monkeypatch.setattr(start, "passes", lambda _: True)
    monkeypatch.setattr(start, "work", lambda *given: work(*given[:3], sys.executable, "-S", "-c", pip))
    assert start.main() == 1
    return capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        (retried("NewConnectionError('[Errno 11001] getaddrinfo failed')") + NOT_FOUND, "needs the internet"),
        (retried("NewConnectionError('a new connection: [Errno 13] Permission denied')"), "needs the internet"),
        (SOURCE + retried("ReadTimeoutError()") + NOT_FOUND, "needs the internet"),
        (retried("SSLError(SSLCertVerificationError(1, 'CERTIFICATE_VERIFY_FAILED'))") + NOT_FOUND, "computer's date"),
        (retried("ProxyError('Cannot connect to proxy.', NewConnectionError())") + NOT_FOUND, "proxy"),
        ("the ssl module in Python is not available.\n" + retried("SSLError()"), "cannot make secure connections"),
        (retried("ReadTimeoutError()") + OS_ERROR + "[Errno 28] No space left on device", "disk is full"),
        (OS_ERROR + "[WinError 5] Access is denied", "could not be written"),
        (OS_ERROR + "[Errno 13] Permission denied", "could not be written"),
        (OS_ERROR + "[Errno 2]\nHINT: this system does not have Windows Long Path support enabled", "too long"),
        (NO_RUST, "ready-made"),
        (SOURCE, "ready-made"),
        (NOT_FOUND, "not offered for this Python"),
        ("ERROR: Failed building wheel for drawsheet", "lines above"),
    ],
)
def test_a_failure_of_pip_is_given_its_real_cause(start, monkeypatch, capsys, printed, cause):
    told = told_after_pip_prints(printed, start, monkeypatch, capsys)
    assert (cause in told, "internet" in told) == (True, "internet" in cause)


@pytest.mark.parametrize(("platform", "is_named"), [("win-arm64", True), ("win-amd64", False)])
def test_windows_on_arm_is_told_to_get_the_x64_python(start, monkeypatch, capsys, platform, is_named):
    monkeypatch.setattr(start.sysconfig, "get_platform", lambda: platform)
    assert ("x64 Python" in told_after_pip_prints(NO_RUST, start, monkeypatch, capsys)) == is_named


@pytest.mark.parametrize(
    ("is_same_python", "has_drawsheet", "is_remade"), [(False, False, True), (False, True, False), (True, False, False)]
)
def test_the_venv_of_a_python_that_failed_is_not_kept_for_the_next(start, is_same_python, has_drawsheet, is_remade):
    start.PYTHON, start.work = sys.executable, mock.Mock()
    start.has = lambda module: has_drawsheet or module == "pip.__main__"
    with mock.patch("sys.version", sys.version if is_same_python else "3.99"):
        start.install()
    commands = [call.args for call in start.work.call_args_list]
    assert ("--clear" in commands[0], "--prefer-binary" in commands[-1]) == (is_remade, True)
