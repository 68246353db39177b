import gzip
import re
import socket
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from drawsheet.live import addresses, connections, qr, server
from drawsheet.terminal import live_wall
from helpers import load, read, run, write

LONG = "0123456789" * 2_000_000
SITE = SimpleNamespace(files={"index.html": "<p>wall</p>", "long.js": LONG}, policy="default-src 'none'; img-src data:")


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setattr(connections, "_MOST_CONNECTIONS", 8)
    shelf = server.Shelf()
    shelf.put(SITE, {"stamp.js": "stamp"})
    running = server.Server(shelf, "127.0.0.1", 0)
    yield running.port
    running.stop()


def request(port, path="/", method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def test_pages_come_with_a_policy_gzip_and_an_etag(port):
    status, body, headers = request(port, Accept_Encoding="br, gzip")
    assert (status, gzip.decompress(body)) == (200, b"<p>wall</p>")
    assert (headers["Content-Security-Policy"], headers["X-Content-Type-Options"]) == (SITE.policy, "nosniff")
    assert request(port, If_None_Match=headers["ETag"])[:2] == (304, b"")
    assert request(port, "/stamp.js?123", Accept_Encoding="gzip;q=0")[:2] == (200, b"stamp")
    assert request(port, method="HEAD")[:2] == (200, b"")


def test_http_1_1_is_answered_in_kind_and_told_that_the_connection_closes(port):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        answer = connection.makefile("rb").read()
    assert (answer.split()[:2], b"\r\nConnection: close\r\n" in answer) == ([b"HTTP/1.1", b"200"], True)


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "/night.txt"), ("GET", "/../night.txt"), ("GET", "/%2e%2e/night.txt"), ("POST", "/"), ("DELETE", "/")],
)
def test_all_else_is_404(port, method, path):
    write("Ana\nBo\n")
    assert request(port, path, method)[0] == 404


def test_a_garbled_request_gets_a_plain_refusal(port):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"\x00\x03\x01 <b> x HTTP/1.0\r\n\r\n")
        answer = connection.makefile("rb").read()
    assert (answer.split()[1], b"nosniff" in answer, b"Python" in answer) == (b"400", True, False)


@pytest.mark.parametrize("said", [b"", b"GET / HT", b"GET /long.js HTTP/1.0\r\n\r\n"], ids=["idle", "slow", "deaf"])
def test_stalled_connections_give_way_to_a_phone(port, said, monkeypatch):
    monkeypatch.setattr(connections, "_PATIENCE_SECONDS", 999)
    with ExitStack() as stalled:
        for _ in range(30):
            stalled.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(said)
        assert request(port)[0] == 200


def test_a_phone_that_tries_https_first_is_not_kept_waiting(port, monkeypatch):
    monkeypatch.setattr(connections, "_PATIENCE_SECONDS", 999)
    phone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with (
        socket.create_connection(("127.0.0.1", port), timeout=20) as connection,
        pytest.raises((ssl.SSLEOFError, ssl.SSLZeroReturnError, ConnectionError)),
    ):
        phone.wrap_socket(connection, server_hostname="127.0.0.1")
    assert request(port)[0] == 200


def test_a_silent_connection_is_dropped(port, monkeypatch):
    monkeypatch.setattr(connections, "_PATIENCE_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        assert connection.recv(1) == b""


def test_a_request_in_bits_gets_the_whole_of_a_long_page(port):
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        for bit in (b"GET /long", b".js HTTP/1.1\r\nHost: x\r\n\r", b"\n"):
            connection.sendall(bit)
            assert request(port)[0] == 200
        assert connection.makefile("rb").read().partition(b"\r\n\r\n")[2] == LONG.encode()


def test_it_listens_on_loopback_besides_the_chosen_address_and_frees_both_when_it_stops(monkeypatch):
    asked, listen = [], server._listen
    monkeypatch.setattr(server, "LOOPBACK", "the other one")
    monkeypatch.setattr(server, "_listen", lambda *where: asked.append(where) or listen("127.0.0.1", 0))
    running = server.Server(server.Shelf(), "127.0.0.1", 0)
    assert request(running.port)[0] == 404
    running.stop()
    assert asked == [("127.0.0.1", 0), ("the other one", running.port)]
    listen("127.0.0.1", running.port).close()


def test_a_taken_port_is_named_while_the_prompt_and_wall_go_on(port):
    write("Ana\nBo\n")
    ran = run("run", "night.txt", "--serve", "--host", "127.0.0.1", "--port", port, keys=["M1 1-0"])
    assert (ran.status, f"Port {port} is taken" in ran.err, load()["champion"]) == (0, True, "Ana")
    assert "Champion" in read("output/index.html")


def test_with_no_network_it_says_so_and_draws_no_code(monkeypatch):
    monkeypatch.setattr(live_wall, "addresses", list)
    monkeypatch.setattr(live_wall, "has_ipv6_network", lambda: False)
    write("Ana\nBo\n")
    ran = run("run", "night.txt", "--serve", "--port", "0")
    assert ("no network" in ran.err, "Phones:" in ran.out) == (True, False)


def test_it_serves_the_best_address_lists_the_others_and_warns_of_a_public_one(monkeypatch):
    bound = []
    known = [addresses.Address("8.8.4.4", "eth0"), addresses.Address("8.8.8.8", "eth1")]
    monkeypatch.setattr(live_wall, "addresses", lambda: known)
    monkeypatch.setattr(
        live_wall, "Server", lambda _, *where: bound.append(where) or SimpleNamespace(port=8770, stop=list)
    )
    write("Ana\nBo\n")
    ran = run("run", "night.txt", keys=["qr", "serve", "serve off"])
    assert bound == [("8.8.4.4", 8770)]
    assert all(said in ran.out for said in ("http://8.8.4.4:8770/", "8.8.8.8 (eth1)", "firewall"))
    assert all(said in ran.err for said in ("Nothing is being served", "public address"))


def test_serve_typed_again_follows_the_computer_to_another_network(monkeypatch):
    bound = []
    networks = iter([[], *[[addresses.Address(ip, "Wi-Fi")] for ip in ("10.0.0.2", "10.0.0.2", "172.20.10.2")]])
    monkeypatch.setattr(live_wall, "addresses", lambda: next(networks))
    monkeypatch.setattr(
        live_wall, "Server", lambda _, host, port: bound.append(host) or SimpleNamespace(port=port, stop=list)
    )
    write("Ana\nBo\n")
    run("run", "night.txt", keys=["serve"] * 4)
    assert bound == ["127.0.0.1", "10.0.0.2", "172.20.10.2"]
    assert "172.20.10.2:8770" in read("output/index.html")


def test_a_host_that_is_no_address_is_refused_plainly():
    write("Ana\nBo\n")
    ran = run("run", "night.txt", "--serve", "--host", "é..é")
    assert (ran.status, "Give --host one of" in ran.err) == (0, True)


def test_private_addresses_on_real_adapters_come_first(monkeypatch):
    adapters = {
        "eth0": "8.8.8.8", "vEthernet (WSL)": "172.20.0.1", "docker0": "172.17.0.1", "lo": "127.0.0.1",
        "eth1": "169.254.3.4", "unplugged": "10.0.0.9", "Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.1.20",
    }  # fmt: skip
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    )
    best_first = ["Wi-Fi", "vEthernet (WSL)", "docker0", "Ethernet 2", "eth0"]
    assert [each.adapter for each in addresses.addresses()] == best_first
    monkeypatch.setattr(psutil, "net_if_stats", mock.Mock(side_effect=OSError))
    assert "Wi-Fi" in [each.adapter for each in addresses.addresses()]


def test_the_terminal_code_scans():
    import zxingcpp
    from PIL import Image

    rows = (
        qr.as_text("http://127.0.0.1:8770/", colour=True, blocks=True)
        .replace("\x1b[30;107m", "")
        .replace("\x1b[0m", "")
    )
    halves = [[0 if cell in dark else 255 for cell in row] for row in rows.split("\n") for dark in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(halves[0]), len(halves)), bytes(cell for row in halves for cell in row))
    assert zxingcpp.read_barcode(image.resize((290, 300), Image.Resampling.NEAREST)).text == "http://127.0.0.1:8770/"


def test_the_walls_qr_code_has_the_squares_of_the_terminals():
    url = "http://127.0.0.1:8770/"
    rows = re.findall(r"M0 \d+\.5([^M\"]+)", qr.as_svg(url))
    runs = (re.findall(r"([hm])(\d+)", row) for row in rows)
    drawn = ["".join(("  " if kind == "h" else "##") * int(length) for kind, length in row) for row in runs]
    assert drawn == qr.as_text(url, colour=False, blocks=False).split("\n")
