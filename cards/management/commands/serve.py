import argparse
import ctypes
import errno
import gc
import ipaddress
import os
import platform
import signal
import socket
import sys
from contextlib import suppress

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from waitress.server import create_server
from waitress.wasyncore import ExitNow

from cards.engine import WarError
from cards.engine.errors import quoted, read_whole
from cards.limits import CONNECTIONS, IDLE_SECONDS, MAX_BODY, SERVER_THREADS, SMALL_ANSWER_BYTES
from cards.management.base import WarCommand, database
from cards.management.channel import Channel
from cards.site.background import start_background_work
from cards.site.network import bracketed, is_loopback, network_address

STOPS = (signal.SIGINT, signal.SIGTERM)
M_ARENA_MAX = -8  # From malloc.h.


class Command(WarCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 serves the whole network."
        )
        parser.add_argument("--port", default="8000", metavar="P", help="8000 unless given.")
        parser.add_argument(
            "--proxy",
            metavar="ADDRESS",
            help="Believe the X-Forwarded headers from this address: by default 127.0.0.1, "
            "and only when WAR_PUBLIC_URL is set.",
        )

    def run(self, options: argparse.Namespace) -> None:
        proxy = trusted_proxy(options.proxy)
        listener = listen(options.host, read_whole(str(options.port), 0, 65535, "The port"))
        drop_stalled_readers(listener)
        host, port = listener.getsockname()[:2]
        if not is_loopback(host):
            open_to_network()
        with database():
            connections.close_all()
        allow_open_files(2 * CONNECTIONS)
        share_one_heap()
        try:
            server = create_server(
                get_internal_wsgi_application(),
                sockets=[listener],
                threads=SERVER_THREADS,
                connection_limit=CONNECTIONS,
                channel_timeout=IDLE_SECONDS,
                max_request_body_size=MAX_BODY,
                outbuf_high_watermark=SMALL_ANSWER_BYTES,  # A reader must keep up to be sent more.
                asyncore_use_poll=True,
                log_socket_errors=False,  # A visitor who has gone is no fault of the site's.
                trusted_proxy=proxy,
                trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"} if proxy else set(),
            )
            start_background_work()
        except RuntimeError:
            raise WarError(
                f"The site needs {SERVER_THREADS} threads, and the system allows fewer; "
                "raise this user's limit on processes or memory."
            ) from None
        server.channel_class = Channel  # type: ignore[union-attr]
        # Django has made many objects that stay. Each full collection would look at them all, and
        # hold up every flip meanwhile.
        gc.freeze()
        with suppress(ExitNow):
            for stop in STOPS:
                signal.signal(stop, stop_at_once)
            announce(host, port)
            server.run()


def stop_at_once(*_: object) -> None:
    """After KeyboardInterrupt, waitress would wait five seconds for every room's long poll."""
    # Python would print a traceback for a signal that comes just as its handler is changed.
    sys.unraisablehook = lambda _: None
    for stop in STOPS:  # A second Ctrl-C would break into Python's own tidying up.
        signal.signal(stop, signal.SIG_IGN)
    raise ExitNow


def trusted_proxy(given: str | None) -> str | None:
    if given is None:
        return "127.0.0.1" if settings.WAR_PUBLIC_URL else None
    try:
        # waitress compares it as text with each connection's address, so a name would never match.
        return given if given == "*" else str(ipaddress.ip_address(given))
    except ValueError:
        raise WarError(f"The proxy must be an IP address or *, not {quoted(given, 80)}.") from None


def allow_open_files(count: int) -> None:
    """macOS starts a process with room for 256, which a class's phones would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


def share_one_heap() -> None:
    """glibc would keep freed memory in many heaps, for threads that run one at a time anyway."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # The same, for the workers.


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise WarError(f"Port {port} is already in use; choose another with --port.") from None
        if code == errno.EACCES:
            raise WarError(f"You may not use port {port}; choose another with --port.") from None
        raise WarError(f"{quoted(host, 80)} is not an address of this computer.") from None


def drop_stalled_readers(listener: socket.socket) -> None:
    """waitress closes an idle connection only once it can write to it, which may be never."""
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)


def open_to_network() -> None:
    settings.WAR_SERVED_TO_NETWORK = True
    # A school's network may know this computer by any name or address, so unless the host has
    # said which to expect, all are accepted. Nothing stored or sent to others comes from them.
    if not settings.WAR_ALLOWED_HOSTS and not settings.WAR_PUBLIC_URL:
        settings.ALLOWED_HOSTS = ["*"]


def announce(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    print(f"War is running at http://{'127.0.0.1' if everywhere else bracketed(host)}:{port}/")
    if settings.WAR_PUBLIC_URL:
        print(f"Give out this address: {settings.WAR_PUBLIC_URL}/")
    elif is_loopback(host):
        print("Only this computer can reach it. For a classroom, add --host 0.0.0.0")
    elif address := network_address() if everywhere else host:
        print(f"Give out this address: http://{bracketed(address)}:{port}/")
    else:
        print("This computer seems to be on no network, so there is no address to give out.")
    print("Press Ctrl-C to stop.", flush=True)
