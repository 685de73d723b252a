"""Network addresses: visitors', by which places are shared out, and this computer's own."""

import ipaddress
import socket
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac


def address_key(address: str) -> str:
    """One key for each household or school, which does not give the address away."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        address = str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))
    return salted_hmac("cards.runs.address", address, algorithm="sha256").hexdigest()[:32]


def has_place(holders: QuerySet[Any], places: int, address: str) -> bool:
    """An address gets a place while more are free than it holds, so it never takes over half."""
    return places - holders.count() > holders.filter(address=address).count()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_address() -> str | None:
    """This computer's address on its local network, if it has one."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a UDP socket sends nothing: it only asks the routing table which of
            # our addresses faces outward. The far address is one kept for documentation.
            probe.connect(("192.0.2.1", 9))
            addresses = [probe.getsockname()[0]]
    except OSError:
        addresses = _addresses_by_name()
    return next((address for address in addresses if not is_loopback(address)), None)


def _addresses_by_name() -> list[str]:
    try:
        return socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return []
