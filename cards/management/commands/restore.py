import argparse
import os
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from cards.engine import WarError
from cards.engine.errors import quoted
from cards.management import backups
from cards.management.base import WarCommand, database
from cards.management.files import database_files, draft_in, publish
from cards.management.locks import sole_use


class Command(WarCommand):
    help = "Put back what backup saved, and move what was there aside. The site must be stopped."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def run(self, options: argparse.Namespace) -> None:
        target, file = backups.site_database("pg_restore"), Path(options.file)
        name = quoted(options.file, 200)
        if not file.is_file():
            raise WarError(f"There is no file {name}.")
        if backups.is_site_file(file, target):
            raise WarError(f"A restore would replace {name} itself; use a copy of it.")
        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with sole_use(target):
                has_key = _restore(file, target)
        except OSError as error:
            raise WarError(f"Cannot restore {name}: {error.strerror or error}.") from None
        except (backups.BadBackup, sqlite3.Error) as error:
            raise WarError(f"Cannot restore {name}: {error}. Nothing was changed.") from None
        with database():  # A backup from an earlier release needs migrating.
            print(f"Restored {name} to {target}.")
        if not has_key:
            print(
                "This backup holds no secret key. Links will open, but visitors find their games "
                "only if the site has the key that it had then. If that has changed, copy the old "
                f"secret-key file to {backups.key_file()}, or set WAR_SECRET_KEY as it was."
            )


def _restore(file: Path, target: Path) -> bool:
    """Return whether the backup had a key. Nothing is moved until all is ready to go in."""
    with draft_in(target.parent) as new_database, draft_in(settings.WAR_DATA_DIR) as new_key:
        _copy_database(file, new_database)
        key = backups.unpack(new_database)
        _refuse_another_key(key)
        if key:
            new_key.write_text(key, encoding="utf-8")
        _move_aside(target)
        if key:
            backups.key_file().unlink(missing_ok=True)  # A copy of it was set aside.
            publish(new_key, backups.key_file())
        publish(new_database, target)
    return key is not None


def _copy_database(file: Path, copy: Path) -> None:
    shutil.copyfile(file, copy)
    # A database that was moved aside may still have its latest changes in its log.
    if Path(f"{file}-wal").exists():
        shutil.copyfile(f"{file}-wal", f"{copy}-wal")


def _refuse_another_key(key: str | None) -> None:
    """WAR_SECRET_KEY would win over the restored key file."""
    if key and os.environ.get("WAR_SECRET_KEY", "").strip() not in ("", key):
        raise WarError(
            "WAR_SECRET_KEY is not the key in this backup, so visitors would lose their games; "
            "unset it, for this command and for the site."
        )


def _move_aside(target: Path) -> None:
    """The key is only copied, since the site goes on using it if the backup has none."""
    old_files = [file for file in database_files(target) if file.exists()]
    if not old_files and not backups.key_file().exists():
        return
    folder = target.parent / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
    folder.mkdir(mode=0o700)
    if backups.key_file().exists():
        shutil.copy(backups.key_file(), folder)
    for file in old_files:
        file.rename(folder / file.name)
    print(f"What was there is now in {folder}.")
