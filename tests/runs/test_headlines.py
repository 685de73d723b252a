"""Few buttons, and answers that leave nothing out, wherever they stand."""

import html
import re

import pytest
from django.test import Client

from cards import limits
from cards.engine import Rules, Setup
from cards.models import Run
from cards.simulation.ranking import changes
from cards.simulation.reporting.report import text_report
from cards.site.runs.forms import STARTERS
from cards.site.runs.views import downloads, ranking
from tests.pages import filled_in, links_in, stored_run, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch, settings):
    monkeypatch.setattr(limits, "RANKING_GAMES", 100)
    settings.WAR_MAX_GAMES = 200


def chat_tag(page, name):
    return html.unescape(re.search(f'og:{name}" content="([^"]*)', page.text)[1])


def ranking_of(client, setup):
    return client.get(f"/compare/{stored_run(1, setup).id}/all/?answer")


@pytest.mark.parametrize("name", STARTERS)
def test_a_question_runs_at_one_tap_and_its_link_opens_at_that_question(client, name):
    page = client.post("/simulate/", {"starter": name}, follow=True)
    opened = Client().get(chat_tag(page, "url"))
    assert f"<h1>{STARTERS[name].question}</h1>" in opened.text
    assert chat_tag(opened, "title") == STARTERS[name].question


def test_a_changed_run_no_longer_claims_to_answer_the_question(client):
    page = client.post("/simulate/", {"starter": "endless"}, follow=True)
    form = filled_in(client.get(links_in(page, "/simulate/?")[0])) | {"jokers": "on"}
    assert "for ever?" not in text_of(client.post("/simulate/", form, follow=True))


def test_the_rankings_question_plays_no_long_run(client, settings):
    settings.WAR_MAX_GAMES = 10**9
    client.post("/simulate/", {"starter": "ranking", "games": "1e9"})
    assert Run.objects.get().games == 1000


def test_an_address_starts_no_question(client):
    assert client.get("/simulate/?starter=four&question=four").status_code == 200
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    "path", ["/results/A/", "/results/A/samples/", "/compare/A/A/", "/compare/A/all/"]
)
def test_a_result_has_one_share_a_qr_code_and_at_most_three_other_actions(client, path):
    path = path.replace("A", stored_run(99, Setup(seed=1, rules=Rules(pickup="as-played"))).id)
    page = client.get(path)
    main = page.text.partition("<main")[2]
    assert (main.count("data-share"), main.count('class="qr"')) == (1, 1)
    assert len(re.findall('<button|class="button', main)) <= 4
    assert path in chat_tag(page, "url")


@pytest.mark.parametrize(
    ("rules", "hands", "words"),
    [
        ({"players": 4, "short": "draw"}, None, r"[78]\d% of games are draws"),
        ({"short": "draw", "pickup": "high-first,shuffled"}, None, r"\d\d% of games are draws"),
        ({"short": "draw"}, ("A K 2 2", "5 6 7"), r"\d\d% of games are draws"),
        ({"short": "draw", "pickup": "player1-first"}, None, "never end, and about .*? are draws"),
    ],
)
def test_no_headline_leaves_out_the_games_with_no_winner(client, monkeypatch, rules, hands, words):
    setup = Setup(seed=1, rules=Rules(**rules), hands=hands)
    run, other = stored_run(200, setup), stored_run(200, setup)
    pages = [run.get_absolute_url(), f"/compare/{run.id}/{other.id}/"]
    said = [chat_tag(client.get(page), "description") for page in (*pages, f"{pages[0]}samples/")]
    said += [ranking_of(client, setup).context["headline"], text_report(run.results())]
    for view in (downloads, ranking):
        monkeypatch.setattr(view, "preview_png", lambda _, line, __: said.append(line) or b"")
    for page in (*pages, f"/compare/{run.id}/all/"):
        client.get(f"{page}preview.png")
    assert [bool(re.search(words, " ".join(each.split()))) for each in said] == [True] * 8


def test_a_ranking_names_its_rules_and_the_draws_of_a_change_that_it_names(client):
    page = ranking_of(client, Setup(seed=1, rules=Rules(players=4)))
    assert page.context["headline"].startswith("Under Classic rules for 4,")
    assert re.search(r"It is a draw About [78]\d% of games are draws", text_of(page))
    assert re.search(r"\(\d+ battles, but about \d+% of games are draws", page.context["headline"])
    assert "Classic rules for 4" in chat_tag(page, "description")


@pytest.mark.parametrize("hands", [None, ("A K", "3 4"), ("A A A A", "the rest")])
def test_a_ranking_plays_each_change_or_says_why_not(client, hands):
    setup = Setup(seed=1, rules=Rules(pickup="high-first,shuffled"), hands=hands)
    page = ranking_of(client, setup)
    played = [row.label for row in page.context["rows"] if row.label != "No change"]
    not_tried = re.findall("“(.*?)”, because", text_of(page).partition("Not tried")[2])
    assert sorted(played + not_tried) == sorted(change.label for change in changes(setup))
    assert ("Jokers: Two jokers" in not_tried) == bool(hands)
    assert ("Giant-killer: Lowest beats highest" in not_tried) == (hands == ("A K", "3 4"))


@pytest.mark.parametrize("rule", [{"jokers": True}, {"giant_killer": True}, {"deck": 32}])
def test_a_rule_that_cannot_act_is_told_with_every_result(client, rule):
    plain = stored_run(50, Setup(seed=1, hands=("A 8 9", "K 10 9")))
    run = stored_run(50, Setup(seed=2, hands=plain.setup.hands, rules=Rules(**rule)))
    said = [text_of(client.get(run.get_absolute_url())), text_report(run.results())]
    for a, b in ((plain, run), (run, plain)):
        said.append(chat_tag(client.get(f"/compare/{a.id}/{b.id}/"), "description"))
    assert all("changes nothing here, because" in " ".join(each.split()) for each in said)


def test_jokers_that_join_the_rest_are_the_one_cause_of_a_difference(client):
    a, b = (
        stored_run(200, Setup(seed=1, hands=("A A A A", "the rest"), rules=Rules(jokers=jokers)))
        for jokers in (False, True)
    )
    said = chat_tag(client.get(f"/compare/{a.id}/{b.id}/"), "description")
    assert said.startswith("Player 1’s wins fall")
    assert not re.search("changes nothing|The runs differ", said)
