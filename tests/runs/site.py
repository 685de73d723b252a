"""Starting runs, in this process and on real servers that share the test database."""

from urllib.parse import quote, urlencode

from django.db import connection

from cards.engine import Setup
from cards.models import Run
from cards.simulation import Simulation
from cards.site.runs.starting import start_run
from cards.site.sessions import SessionStore
from scripts.support.server import wait_until

HUGE = 10**9


def database_url():
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(config['NAME']))}"
    where = {name.lower(): config[name] for name in ("HOST", "PORT", "USER", "PASSWORD")}
    query = urlencode({name: value for name, value in where.items() if value})
    return f"postgres:///{quote(config['NAME'])}?{query}"


def start(games, *, seed=7, session=None, address="127.0.0.1"):
    return fresh(start_run(Setup(seed=seed), games, session or SessionStore(), address))


def stored(games, *, seed=7, **fields):
    """A run that nobody has admitted or begun."""
    return Run.objects.create(**{"saved_setup": Setup(seed=seed).save(), "games": games} | fields)


def fresh(run):
    return Run.objects.get(id=run.id)


def ended(run):
    wait_until(lambda: not fresh(run).is_running)
    return fresh(run)


def is_undisturbed(run):
    """Whether the run holds just what `simulate K` gives, K being the games that it played."""
    return run.tally() == Simulation(run.games_played, run.setup).simulate().tally
