from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from cards import limits
from cards.models import Run
from cards.site.refusals import Refusal
from cards.site.sessions import SessionStore
from scripts.support import costly
from tests.runs.site import HUGE, start

pytestmark = pytest.mark.django_db

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.mark.slow
def test_a_visitor_has_a_few_long_runs_at_a_time_and_any_short_ones():
    session = SessionStore()
    runs = [start(HUGE, session=session) for _ in range(limits.LONG_RUNS_PER_VISITOR)]
    with pytest.raises(Refusal, match="You already have"):
        start(HUGE, session=session)
    start(10**6, session=session)
    start(HUGE)
    runs[0].stop()
    start(HUGE, session=session)


@pytest.mark.django_db(transaction=True)
def test_the_site_admits_just_its_limit_of_long_runs_when_all_ask_at_once():
    def ask(number):
        try:
            return start(HUGE, address=f"192.0.2.{number}").state
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(ask, range(limits.LONG_RUNS_IN_ALL + 6)))
    assert answers.count("running") == Run.objects.count() == limits.LONG_RUNS_IN_ALL
    assert sum("full of long runs" in answer for answer in answers) == 6


@pytest.mark.slow
def test_an_address_leaves_places_for_others_however_many_cookies_it_has():
    def places_won(address):
        for count in range(limits.LONG_RUNS_IN_ALL):
            try:
                start(HUGE, address=address)
            except Refusal:
                return count
        return limits.LONG_RUNS_IN_ALL

    assert [places_won(f"192.0.2.{number}") for number in range(5)] == [5, 3, 1, 1, 0]


@pytest.mark.slow
def test_a_run_is_long_by_its_measured_work_and_not_its_games(kernel, client):
    replies = [client.post("/simulate/", costly.FORM | {"games": 100}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [302, 302, 429]
    assert "ask for at most 10 games" in replies[-1].text
    # One game was enough to tell.
    assert [run.games_played for run in Run.objects.running().long()] == [1, 1]


@pytest.mark.parametrize(
    "rules",
    [{"pickup": "winner-first", "seed": 1, "max-battles": 2000}, {"hand_1": "A K 7 2\n3 4 7 Q"}],
)
@pytest.mark.slow
def test_a_class_is_served_its_own_rules(kernel, rules):
    for pupil in [Client() for _ in range(30)]:
        for path in ("/simulate/", "/watch/", "/play/start/"):
            assert pupil.post(path, rules | {"games": 100}, follow=True).status_code == 200
    assert Run.objects.filter(state="done").count() == 30


def test_waiting_runs_of_any_size_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "RUNS_AT_ONCE", 1)
    start(500_000)
    with pytest.raises(Refusal, match="all the runs that it can play"):
        start(1)


@pytest.mark.slow
def test_a_class_of_thirty_behind_one_address_can_each_run_three_times():
    for pupil in [SessionStore() for _ in range(30)]:
        assert [start(1, session=pupil).state for _ in range(3)] == ["done"] * 3


def test_an_address_is_limited_by_the_minute_and_by_the_day(monkeypatch):
    monkeypatch.setattr(limits, "RUNS_PER_ADDRESS", {MINUTE: 1, DAY: 2})
    for advice, passed in [("in a minute", MINUTE), ("tomorrow", DAY)]:
        start(1)
        with pytest.raises(Refusal, match=advice):
            start(1)
        Run.objects.update(created=timezone.now() - 2 * passed)
    start(1)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
    ],
)
def test_a_household_counts_as_one_address_which_is_not_stored(one, other, same):
    keys = [start(1, address=address).address for address in (one, other)]
    assert (keys[0] == keys[1]) == same
    assert keys[0].isalnum()


def test_a_refusal_is_a_polite_page_that_keeps_the_form(client, monkeypatch):
    monkeypatch.setattr(limits, "LONG_RUNS_IN_ALL", 0)
    page = client.post("/simulate/", {"games": "5M", "seed": 4242})
    assert page.status_code == 429
    assert all(part in page.text for part in ("Please try later", 'value="5M"', 'value="4242"'))


def test_a_refusal_leaves_nothing_for_the_middleware_to_save_outside_the_lock(monkeypatch):
    monkeypatch.setattr(limits, "LONG_RUNS_IN_ALL", 0)
    session = SessionStore()
    with pytest.raises(Refusal):
        start(HUGE, session=session)
    assert not session.modified
