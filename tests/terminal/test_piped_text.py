import io

import pytest

from drawsheet.terminal import asking


@pytest.mark.parametrize(("own", "line"), [("cp1252", "Jörg 3–1 Zoë"), ("cp1251", "add Иван"), ("cp932", "add 山田")])
@pytest.mark.parametrize("piped", ["utf-8", "utf-8-sig", None])
def test_a_script_may_pipe_utf_8_or_the_computers_own_encoding(monkeypatch, own, line, piped):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{line}\r\n".encode(piped or own))))
    assert asking.ask_plainly("> ") == line
