"""Addresses that other phones can reach."""

import re
from enum import StrEnum, auto
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# The address that the server is bound to. `serve` sets it, because a request does not show it.
listening_on = ""

ADDRESS_COOKIE = "share_address"  # which of this machine's addresses its user picked for links
# Adapters of virtual machines, containers and VPNs: Linux's and macOS's names, then Windows's.
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|ppp|ipsec|tap|tun|utun|vboxnet|veth|virbr|vmnet|vnic|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|wireguard|zerotier|anyconnect|nordlynx|pangp",
    re.IGNORECASE,
)


class Reach(StrEnum):
    """Who can open a shared address."""

    ANYWHERE = auto()
    THIS_WIFI = auto()
    NO_NETWORK = auto()
    LOOPBACK = auto()  # the server was told to answer this machine alone


def network_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be its Wi-Fi's first."""
    ranks = {
        ip.ip: (
            bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)),
            ip.ip.endswith(".1"),  # on a real network, that is the router
            not ip.ip.startswith("192.168."),  # home routers use it, and VPNs seldom do
            not ip.ip.startswith("10."),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = [
        ip for ip in ranks if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return sorted(usable, key=lambda ip: ranks[ip])


def address_choices(request: HttpRequest) -> list[str]:
    """What can replace localhost in a link, the one in use first. Empty if it is not localhost."""
    if not is_this_machine(urlsplit(_origin(request)).hostname or ""):
        return []
    picked = request.COOKIES.get(ADDRESS_COOKIE)
    return sorted(network_addresses(), key=lambda ip: ip != picked)


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def shareable(request: HttpRequest, path: str) -> str:
    """The full address of `path`. It says localhost only when the machine is on no network."""
    url = urlsplit(f"{_origin(request)}{path}")
    if addresses := address_choices(request):
        url = url._replace(netloc=f"{addresses[0]}:{url.port}" if url.port else addresses[0])
    return url.geturl()


def reach(request: HttpRequest) -> Reach:
    host = urlsplit(_origin(request)).hostname or ""
    if is_this_machine(host):
        if listening_on and ip_address(listening_on).is_loopback:
            return Reach.LOOPBACK
        return Reach.THIS_WIFI if network_addresses() else Reach.NO_NETWORK
    try:
        public = ip_address(host).is_global
    except ValueError:
        at_home = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
        public = not at_home and bool(settings.PUBLIC_URL or request.is_secure())
    return Reach.ANYWHERE if public else Reach.THIS_WIFI


def _origin(request: HttpRequest) -> str:
    return str(settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}")
