"""Which of this computer's addresses other people can reach."""

import ipaddress
import socket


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
