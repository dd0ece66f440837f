"""Addresses that other phones can reach."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest


def network_addresses() -> list[str]:
    """This machine's own, likeliest first: home routers hand out 192.168, and VPNs seldom do."""
    found = [
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def shareable(request: HttpRequest, path: str) -> str:
    """The full address of `path`. It says localhost only when the machine is on no network."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    url = urlsplit(request.build_absolute_uri(path))
    if is_this_machine(url.hostname or "") and (addresses := network_addresses()):
        url = url._replace(netloc=f"{addresses[0]}:{url.port}" if url.port else addresses[0])
    return url.geturl()
