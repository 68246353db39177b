"""Which address the phones are given, on made-up networks. No server is started."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from drawsheet.terminal import live_wall
from helpers import read, run, write


@pytest.fixture
def serve_on(monkeypatch):
    def serve(ips, *options):
        entries = [SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip) for ip in ips]
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"en0": entries})
        monkeypatch.setattr(psutil, "net_if_stats", dict)
        monkeypatch.setattr(live_wall, "Server", lambda *_: SimpleNamespace(port=8770, stop=list))
        write("Ana\nBo\n")
        return run("run", "night.txt", "--serve", *options)

    return serve


@pytest.mark.parametrize("ip", ["192.0.0.2", "192.0.0.7", "198.18.0.1", "169.254.3.4", "0.0.0.0", "240.0.0.2"])
def test_an_address_that_no_phone_can_reach_is_never_offered(serve_on, ip):
    ran = serve_on([ip, "172.20.10.2"])
    assert ("Phones: http://172.20.10.2:8770/" in ran.out, ip in ran.out + read("output/index.html")) == (True, False)


@pytest.mark.parametrize("ip", ["10.0.0.2", "192.168.0.2", "100.64.3.4"])
def test_the_addresses_that_venues_give_out_are_offered(serve_on, ip):
    assert f"Phones: http://{ip}:8770/" in serve_on([ip]).out


@pytest.mark.parametrize("options", [[], ["--host", "0.0.0.0"]])
@pytest.mark.parametrize(
    ("ips", "cause"),
    [
        (["192.0.0.2", "fe80::1%en0"], "only IPv6"),
        (["2a00:1:2::3"], "only IPv6"),
        (["169.254.3.4", "fe80::1%en0", "::1"], "no network"),
    ],
)
def test_without_an_address_for_phones_it_says_why_and_draws_no_code(serve_on, ips, cause, options):
    ran = serve_on(ips, *options)
    assert (cause in ran.err, "Phones:" in ran.out) == (True, False)


def test_such_an_address_given_as_the_host_gets_a_warning(serve_on):
    assert "phones cannot reach it" in serve_on(["192.0.0.2"], "--host", "192.0.0.2").err
