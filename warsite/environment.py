"""Settings from environment variables. A wrong one gets a sentence that names it."""

import os
import secrets
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from cards.engine import WarError
from cards.engine.errors import quoted

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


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
    """The scheme and host that others reach the site by, with no slash at the end."""
    given = text("WAR_PUBLIC_URL").rstrip("/")
    if not given:
        return ""
    try:
        url = urlsplit(given)
        is_site = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if is_site and not (url.path or url.query or url.fragment or url.username):
            return f"{url.scheme}://{url.netloc.lower()}"
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"WAR_PUBLIC_URL must be like https://war.example.org, with no path, "
        f"not {quoted(given, 80)}."
    )


def data_folder(default: Path) -> Path:
    folder = Path(text("WAR_DATA_DIR") or default).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    """WAR_SECRET_KEY, or else a key that is made once and kept in the data folder."""
    path = folder / "secret-key"
    try:
        if not text("WAR_SECRET_KEY") and not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = text("WAR_SECRET_KEY") or path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None
    if not key:
        raise ImproperlyConfigured(f"The key file {path} is empty: delete it to get a new one.")
    return key


def _write_once(path: Path, content: str) -> None:
    """Of several processes that start together, one writes the file, and all see it whole."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(content)
    try:
        os.link(draft.name, path)
    except OSError:  # Another was first, or this file system has no links.
        if not path.exists():
            Path(draft.name).replace(path)
    finally:
        Path(draft.name).unlink(missing_ok=True)


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be written ({error.strerror}); "
        "set WAR_DATA_DIR to one that can."
    )


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "war.sqlite3"}
    if url := text("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
    if config.get("ENGINE") == SQLITE and config["NAME"] != ":memory:":
        # IMMEDIATE takes the write lock at BEGIN, which stands in for SQLite's lack of row locks.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        }
    elif config.get("ENGINE") != POSTGRESQL:
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name or sqlite:///file."
        )
    elif not find_spec("psycopg"):
        raise ImproperlyConfigured('PostgreSQL needs the extra: run pip install ".[postgres]".')
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
