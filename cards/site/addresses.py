"""Visitors' network addresses, by which places are shared out."""

import ipaddress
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
