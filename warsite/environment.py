"""Settings from environment variables. A wrong one gets a sentence that names it."""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management.files import draft_in, publish

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"

POOL = {
    # A web process may fill its pool. A worker holds one for its job, and may hold one for runs.
    "min_size": 1,
    "max_size": 16,
    "max_idle": 60,
    "timeout": 10,  # How long a request waits while all are in use.
    "reconnect_timeout": 0,  # The next request tries again, sooner than the pool's back-off would.
}

_HOST = r"[a-z0-9.-]+|\[[a-f0-9:.]+\]"  # What Django accepts in a Host header.
_USUAL_PORTS = {"http": "80", "https": "443"}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {quoted(value)}.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int, read: Callable[[str], int]) -> int:
    try:
        return read(text(name)) if text(name) else default
    except WarError as error:
        raise ImproperlyConfigured(f"{name} is wrong: {error}") from None


def public_url() -> str:
    """The scheme and host that others reach the site by, spelled as a browser would send them."""
    given = text("WAR_PUBLIC_URL")
    if not given:
        return ""
    url = re.fullmatch(rf"(https?)://({_HOST})(?::(\d{{1,5}}))?/*", given.lower())
    if not url or not 0 < int(url[3] or 1) < 2**16:
        raise ImproperlyConfigured(
            f"WAR_PUBLIC_URL must be like https://war.example.org, with no path, "
            f"not {quoted(given, 80)}."
        )
    scheme, host, port = url.groups()
    is_usual = port in (None, _USUAL_PORTS[scheme])
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"


def allowed_hosts() -> list[str]:
    hosts = text("WAR_ALLOWED_HOSTS").lower().replace(",", " ").split()
    for host in hosts:
        if not re.fullmatch(rf"\*|{_HOST}", host):
            raise ImproperlyConfigured(
                f"WAR_ALLOWED_HOSTS must list names like war.example.org, with no scheme or port, "
                f"not {quoted(host, 80)}."
            )
    return hosts


def cluster() -> str:
    address = text("WAR_CLUSTER")
    if address and not find_spec("distributed"):
        raise ImproperlyConfigured('WAR_CLUSTER needs the extra: run pip install ".[cluster]".')
    return address


def data_folder(default: Path) -> Path:
    # Path.expanduser() would raise at the home of a user who does not exist.
    folder = Path(os.path.expanduser(text("WAR_DATA_DIR") or default)).absolute()  # noqa: PTH111
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise _unwritable(folder, "It is a file") from None
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None
    # Asked, not tried: a site whose disk is full must still start, to show its old links.
    if not os.access(folder, os.W_OK | os.X_OK):
        raise _unwritable(folder, "Permission denied")
    return folder


def secret_key(folder: Path) -> str:
    """WAR_SECRET_KEY, or else a key that is made once and kept in the data folder."""
    if key := text("WAR_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
    except OSError as error:
        raise _unwritable(folder, error.strerror) from None
    try:
        key = path.read_text(encoding="utf-8-sig", errors="ignore").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The key file {path} cannot be read ({error.strerror})."
        ) from None
    if not key:
        raise ImproperlyConfigured(f"The key file {path} is empty: delete it to get a new one.")
    return key


def _write_once(path: Path, content: str) -> None:
    """Of several processes that start together, one writes the file, and all see it whole."""
    with draft_in(path.parent) as draft, suppress(FileExistsError):
        draft.write_text(content, encoding="utf-8")
        publish(draft, path)


def _unwritable(folder: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be written ({cause}); set WAR_DATA_DIR to one that can."
    )


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "war.sqlite3"}
    if url := text("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
    engine = config.get("ENGINE")
    if engine not in (SQLITE, POSTGRESQL) or config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name or sqlite:///file."
        )
    return config | (_sqlite(config["NAME"]) if engine == SQLITE else _postgresql(config))


def _sqlite(file: str | Path) -> dict[str, Any]:
    # SQLite would open it for reading without a word, and the first visitor would find out.
    if os.access(file, os.F_OK) and not os.access(file, os.W_OK):
        raise ImproperlyConfigured(f"The database {file} cannot be written by this user.")
    return {
        "ENGINE": "warsite.sqlite",
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        # IMMEDIATE takes the write lock at BEGIN, which stands in for SQLite's lack of row locks.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20},
    }


def _postgresql(config: dict[str, Any]) -> dict[str, Any]:
    if not find_spec("psycopg") or not find_spec("psycopg_pool"):
        raise ImproperlyConfigured('PostgreSQL needs the extra: run pip install ".[postgres]".')
    return {
        "ENGINE": "warsite.postgresql",
        "CONN_MAX_AGE": 0,  # Closing a connection is what hands it back to the pool.
        "CONN_HEALTH_CHECKS": False,  # Our backend makes its own.
        "OPTIONS": {"connect_timeout": 5} | config.get("OPTIONS", {}) | {"pool": POOL},
    }
