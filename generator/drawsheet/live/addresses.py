"""Finds which of this computer's addresses the phones in the room are most likely to reach."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple

import psutil

_VIRTUAL = re.compile(
    r"^(?:docker|br-|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|tun|tap|utun|wg|zt|ppp|bridge|awdl|llw|vnic|feth|ipsec)"
    r"|tailscale|virtual|vmware|hyper-v|wsl|vpn|wireguard|zerotier|bluetooth|nordlynx|mullvad|warp|hamachi",
    re.I,
)
# On Windows, VirtualBox's adapter has a name like any other, such as "Ethernet 2".
_VIRTUALBOX = "192.168.56.1"
# On a network with only IPv6, a computer gives itself one of these for its own programs to use (464XLAT).
_IPV4_OVER_IPV6 = IPv4Network("192.0.0.0/29")
_OUT_OF_REACH = (
    _IPV4_OVER_IPV6,
    IPv4Network("0.0.0.0/8"),  # The adapter has no address yet.
    IPv4Network("127.0.0.0/8"),  # These lead back to the computer itself.
    IPv4Network("169.254.0.0/16"),  # The adapter has found no network, and made up an address.
    IPv4Network("198.18.0.0/15"),  # Proxy programs give these to their tunnels, under any name.
    IPv4Network("224.0.0.0/3"),  # These are for multicast, or reserved.
)


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_public(self) -> bool:
        return IPv4Address(self.ip).is_global

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.adapter)) or self.ip == _VIRTUALBOX


def addresses() -> list[Address]:
    """List the addresses, best first: private on a real adapter, private on a virtual one, and then public."""
    found = [Address(ip, adapter) for ip, adapter in _in_use(socket.AF_INET) if not is_out_of_reach(ip)]
    return sorted(found, key=lambda address: (address.is_public, address.is_virtual))


def is_out_of_reach(ip: str) -> bool:
    return any(ip_address(ip) in network for network in _OUT_OF_REACH)


def has_ipv6_network() -> bool:
    """Say whether this is an IPv6 network. None is served by default, since it is open to the whole internet."""
    is_translating = any(ip_address(ip) in _IPV4_OVER_IPV6 for ip, _ in _in_use(socket.AF_INET))
    return is_translating or any(ip_address(ip).is_global for ip, _ in _in_use(socket.AF_INET6))


def _in_use(family: socket.AddressFamily) -> list[tuple[str, str]]:
    """List each address of that family with the name of its adapter."""
    try:
        down = {adapter for adapter, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        # One odd adapter makes psutil give up on them all.
        down = set()
    return [
        (each.address, adapter)
        for adapter, entries in psutil.net_if_addrs().items()
        if adapter not in down
        for each in entries
        if each.family == family
    ]
