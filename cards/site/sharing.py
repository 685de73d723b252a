"""Addresses that other people can open."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from .network import is_loopback, network_address


@dataclass(frozen=True)
class PublicLink:
    site: str  # The scheme and host.
    path: str
    only_this_computer: bool

    @property
    def url(self) -> str:
        return self.site + self.path

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.url)


def public_link(request: HttpRequest, path: str) -> PublicLink:
    if settings.WAR_PUBLIC_URL:
        return PublicLink(settings.WAR_PUBLIC_URL, path, only_this_computer=False)
    host = request.get_host()
    domain, port = split_domain_port(host)
    local = is_loopback(domain) or domain in ("0.0.0.0", "[::]")
    # A teacher who serves the room may still have opened the page at localhost.
    if local and settings.WAR_SERVED_TO_NETWORK and (address := network_address()):
        host, local = f"{address}:{port}" if port else address, False
    return PublicLink(f"{request.scheme}://{host}", path, only_this_computer=local)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
