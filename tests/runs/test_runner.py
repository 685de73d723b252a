from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from cards import limits
from cards.engine import Rules, Setup
from cards.models import Run
from cards.simulation.execution import batch, cluster
from cards.site.background import tidy
from cards.site.runs.lease import Lease
from cards.site.runs.runner import BackgroundRunner, play_runs
from scripts.support import costly
from scripts.support.server import wait_until
from tests.commands.running import output, simulated
from tests.no_kernel import unload_kernel
from tests.runs.site import HUGE, fresh, is_undisturbed, start, stored
from tests.simulation.dask_cluster import DaskCluster, closed_port

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_chunks(kernel, monkeypatch, settings):
    monkeypatch.setattr(batch, "FAST_CHUNK_WORK", 5_000_000)
    monkeypatch.setattr("cards.site.runs.runner.LOOK_EVERY_SECONDS", 0)
    settings.WAR_THREADS, settings.WAR_CLUSTER = 2, ""


@pytest.fixture
def runner():
    with closing(BackgroundRunner()) as runner:
        yield runner


def play(runner, run, until=lambda run: not run.is_running):
    def step():
        runner.step()
        return until(fresh(run))

    wait_until(step)
    return fresh(run)


def begun(run):
    return run.leased_to and run.games_played > limits.SAMPLE_GAMES * 2


def post_run(client, games):
    url = client.post("/simulate/", {"games": games, "seed": 7}).url
    return Run.objects.get(id=url.split("/")[2])


@pytest.mark.slow
def test_a_small_run_is_done_at_once_and_its_files_are_the_commands(client):
    run = post_run(client, 200)
    assert run.state == "done"
    for kind in ("json", "csv"):
        command = output("simulate", 200, "--seed", 7, "--format", kind)
        assert client.get(f"/results/{run.id}.{kind}").text == command


@pytest.mark.slow
def test_a_long_run_shows_its_progress_at_the_link_that_it_keeps(client, runner):
    run = play(runner, post_run(client, HUGE), until=lambda run: run.games_per_second)
    page = client.get(run.get_absolute_url()).text
    assert all(part in page for part in (f"{run.games_played:,}", " left.", "Average battles"))
    assert client.get(f"/results/{run.id}.json").status_code == 202


def test_a_stopped_run_is_games_1_to_k_whatever_was_in_flight(client, runner):
    run = play(runner, post_run(client, HUGE), until=begun)
    client.post(f"/results/{run.id}/stop/")
    play(runner, stored(30_000))
    assert client.get(f"/results/{run.id}.json").json() == simulated(run.games_played, seed=7)
    assert "This run was stopped" in client.get(run.get_absolute_url()).text


def test_only_the_starter_can_stop_a_run(client):
    run, other = post_run(client, HUGE), Client()
    post_run(other, 1)
    for stranger in (Client(), other):
        assert stranger.post(f"/results/{run.id}/stop/").status_code == 403
    assert fresh(run).is_running


def test_a_run_ends_at_the_limit_on_battles(runner, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BATTLES", 3_000_000)
    run = play(runner, start(HUGE))
    assert run.state == "capped"
    assert is_undisturbed(run)


def test_a_small_run_that_outlasts_its_request_is_finished_by_the_runner(runner, monkeypatch):
    monkeypatch.setattr(limits, "INSTANT_SECONDS", -1)
    run = start(5000)
    assert 0 < run.games_played < 5000
    assert run.leased_until is None
    run = play(runner, run)
    assert run.games_played == 5000
    assert is_undisturbed(run)


def test_runs_take_turns_so_a_small_one_does_not_wait_for_huge_ones(runner):
    huge = [start(HUGE, seed=seed) for seed in range(3)]
    for run in huge:
        play(runner, run, until=begun)
    assert play(runner, stored(20_000)).state == "done"
    assert all(fresh(run).is_running for run in huge)


def test_a_small_run_goes_before_a_crowd_of_new_and_costly_ones(runner):
    looping = Setup(rules=Rules(pickup="player1-first")).save()
    crowd = [stored(10**6, saved_setup=looping) for _ in range(8)]
    assert play(runner, stored(20_000)).state == "done"
    assert sum(fresh(run).games_played for run in crowd) <= 64


@pytest.mark.slow
def test_a_costly_run_is_played_a_game_or_so_at_a_time(runner):
    slow = stored(1000, saved_setup=costly.SETUP.save())
    slow = play(runner, slow, until=lambda run: run.games_played)
    assert slow.games_played <= 2
    assert slow.work > limits.LONG_RUN_WORK
    assert play(runner, stored(20_000)).state == "done"
    assert fresh(slow).games_played < 10


@pytest.mark.slow
def test_turns_go_round_the_addresses_and_not_the_runs(runner):
    crowd = [stored(HUGE, address="crowd", seed=seed) for seed in range(8)]
    lone = stored(2 * HUGE, address="lone")
    lone = play(runner, lone, until=lambda run: run.games_played > 400_000)
    _nearest_its_end, *others = sorted((fresh(run).games_played for run in crowd), reverse=True)
    assert max(others) < lone.games_played / 2


@pytest.mark.slow
def test_before_the_kernel_has_loaded_no_time_is_promised(runner, kernel, monkeypatch):
    with monkeypatch.context() as starting_up:
        unload_kernel(starting_up)
        starting_up.setattr(type(kernel), "loading", True)
        run = play(runner, stored(HUGE), until=lambda run: run.games_played > 1000)
        assert run.games_per_second == 0
    assert play(runner, run, until=lambda run: run.games_per_second).is_running


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_runner_ends_as_soon_as_no_run_is_left():
    run = stored(30_000)
    play_runs()
    assert fresh(run).state == "done"


def test_a_clock_that_was_set_back_strands_no_run(runner):
    tomorrow = timezone.now() + timedelta(days=1)
    run = stored(1000, leased_to="a process that has died", leased_until=tomorrow)
    assert play(runner, run).state == "done"


def test_a_failing_run_says_so_and_harms_no_other(client, runner, kernel, monkeypatch):
    def failing(chunk, works=kernel.play):
        return 1 / 0 if chunk.setup.seed == 13 else works(chunk)

    good, bad = stored(30_000), start(HUGE, seed=13)
    monkeypatch.setattr(kernel, "play", failing)
    assert play(runner, bad).state == "failed"
    assert play(runner, good).games_played == 30_000
    monkeypatch.delattr(kernel, "play")
    assert "This run failed. Something went wrong" in client.get(bad.get_absolute_url()).text


def test_a_run_that_cannot_be_read_fails_alone_and_blames_no_cluster(runner):
    bad, good = stored(100, saved_setup=Setup().save() | {"version": 99}), stored(100)
    assert play(runner, good).state == "done"
    assert fresh(bad).failure == "Something went wrong on our side."


def test_a_deleted_run_is_forgotten(runner):
    play(runner, start(HUGE), until=begun).delete()
    play(runner, stored(30_000))
    assert Run.objects.count() == 1


def test_a_save_that_the_database_refuses_neither_fails_the_run_nor_loses_games(runner):
    def refuse(_):
        raise OperationalError("the disk is full")

    run = stored(30_000)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(Lease, "save", refuse)
        play(runner, run)
    run = play(runner, run)
    assert run.state == "done"
    assert is_undisturbed(run)


@pytest.mark.slow
def test_a_runner_that_stalled_past_its_lease_counts_no_game_twice(runner):
    run = play(runner, stored(200_000), until=begun)
    with closing(BackgroundRunner()) as other:
        Run.objects.update(leased_until=timezone.now() - timedelta(minutes=1))
        assert play(other, run, until=lambda now: now.games_played > run.games_played).is_running
        run = play(other, run, until=lambda now: runner.step() or not now.is_running)
    assert run.games_played == 200_000
    assert is_undisturbed(run)


@pytest.mark.slow
def test_an_unreachable_cluster_fails_the_run_and_keeps_its_address_private(
    client, runner, settings, monkeypatch, caplog
):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with closed_port() as settings.WAR_CLUSTER:
        run = play(runner, start(HUGE))
    page = client.get(run.get_absolute_url()).text
    assert "The computers that play the games could not be used" in page
    assert settings.WAR_CLUSTER not in page
    assert settings.WAR_CLUSTER in caplog.text


@pytest.mark.slow
def test_the_site_plays_on_a_cluster_and_fails_a_run_when_that_is_lost(runner, settings, tmp_path):
    with DaskCluster(tmp_path) as dask:
        dask.add_workers()
        settings.WAR_CLUSTER = dask.address
        whole = play(runner, stored(150_000))
        cut_short = play(runner, start(HUGE), until=begun)
        dask.scheduler.kill()
        cut_short = play(runner, cut_short)
    assert (whole.state, cut_short.state) == ("done", "failed")
    assert "could not be used" in cut_short.failure
    assert is_undisturbed(whole)
    assert is_undisturbed(cut_short)


def test_tidying_clears_expired_sessions_and_old_address_keys_but_no_run():
    now, day = timezone.now(), timedelta(days=1)
    for key, expiry in [("expired", now - day), ("live", now + day)]:
        Session.objects.create(session_key=key, expire_date=expiry)
    old, new = stored(1, address="key"), stored(1, address="key")
    Run.objects.filter(id=old.id).update(created=now - 2 * day)
    tidy()
    assert [session.pk for session in Session.objects.all()] == ["live"]
    assert (fresh(old).address, fresh(new).address) == ("", "key")
