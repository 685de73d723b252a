import html

import pytest

from scripts.support.student import Program
from tests.checker.test_one_deal import played
from tests.pages import filled_in, links_in, text_of

PRINTED = "For 1000 games:\nAverage battles: 190.30\nAverage wars: 13.31\nMost wars: 90"


def test_pasted_statistics_lead_to_a_link_that_holds_the_question(client):
    page = client.post("/check/", {"statistics": PRINTED, "face-down": "3"}, follow=True)
    ((link, _),) = page.redirect_chain
    assert link.endswith("&games=1000&battles=190.30&wars=13.31&most-wars=90&face-down=3&v=1")
    assert (
        "Picked out of your text: 1000 games, 190.30 battles, 13.31 wars, 90 most wars."
        in text_of(page)
    )
    assert "do not agree with classic War" in text_of(page) and "incomplete" not in text_of(page)
    assert client.post("/check/", filled_in(page)).url == link


def test_a_doubtful_figure_is_left_to_be_typed(client):
    page = client.post("/check/", {"statistics": f"{PRINTED}\nAverage wars: 15"}, follow=True)
    assert "may type them below: wars, double wars," in text_of(page)
    assert 'left out numbers in "Average wars: 13.31" and "Average wars: 15"' in text_of(page)
    assert not filled_in(page).get("wars")


def test_an_answer_leads_to_the_referee_for_the_rules_that_were_meant(client):
    page = client.get("/check/?games=1000&battles=94.91&wars=5.84&short=lose")
    assert "bug" not in text_of(page)
    assert client.get(links_in(page, "/check/log/?short=lose")[0]).status_code == 200


def test_a_way_of_counting_that_was_meant_is_kept_in_the_link(client):
    typed = {"games": "9000", "battles": "287", "wars": "16.9", "count-battles": "flips"}
    link = client.post("/check/", typed).url
    page = client.get(link)
    assert "These averages agree with your rules" in text_of(page)
    assert links_in(page, "/check/log/?counting=flips")
    assert client.post("/check/", filled_in(page)).url == link


def test_a_typed_figure_goes_before_a_pasted_one(client):
    assert "games=50&" in client.post("/check/", {"statistics": PRINTED, "games": "50"}).url


@pytest.mark.parametrize(
    ("path", "typed", "message"),
    [
        ("/check/", {}, "Give how many games"),
        ("/check/", {"statistics": "Average battles: 190"}, "could not tell how many games"),
        ("/check/", {"statistics": "9 games, -4.5 battles"}, "cannot be negative"),
        ("/check/", {"statistics": "x" * 10_001}, "over 10,000 characters"),
        ("/check/", {"games": "9", "battles": "<b>"}, 'not "<b>"'),
        ("/check/", {"games": "9", "battles": "0"}, "at least 1 battle"),
        ("/check/", {"games": "9", "battles": "9", "wars": "0", "double_wars": "1"}, "swapped"),
        ("/check/", {"games": "9", "battles": "9", "pickup": "as-played"}, "never end"),
        ("/check/", {"games": "9", "battles": "9", "preset": "quick"}, "with goal 40"),
        ("/check/deal/", {"battles": "9"}, "Give the hands"),
        ("/check/deal/", {"hand_1": "A 2", "hand_2": "3 K", "battles": "9.5"}, "whole number"),
        ("/check/deal/", {"hand_1": "A", "hand_2": "3", "battles": "1", "winner": "4"}, "cannot"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(client, path, typed, message):
    page = client.post(path, typed)
    assert message in text_of(page)
    kept = {name: html.unescape(value) for name, value in filled_in(page).items()}
    assert kept.items() >= typed.items()


@pytest.mark.slow
def test_a_link_cut_anywhere_says_so_and_a_full_stop_does_no_harm(client):
    link = client.post("/check/", {"statistics": PRINTED}).url
    for length in range(len("/check/?check="), len(link), 3):
        page = client.get(link[:length])
        assert "looks incomplete" in text_of(page) and "Send this" not in text_of(page)
    assert "Send this to your teacher" in text_of(client.get(f"{link})."))
    assert client.get(link.replace("v=1", "v=2")).status_code == 400


def test_a_query_with_no_figures_only_fills_the_form_in(client):
    page = client.get("/check/?games=500&short=lose")
    assert filled_in(page).items() >= {"games": "500", "short": "lose"}.items()
    assert "Please check" not in text_of(page)


def test_the_rules_are_folded_away_until_one_is_chosen(client):
    assert '<details class="fold" open>' not in client.get("/check/").text
    assert '<details class="fold" open>' in client.get("/check/?counting=flips").text


def asked_about(client, seed):
    hands, score = played(Program(pickup="winner-first", short="lose"), seed)
    typed = {"hand_1": hands[0], "hand_2": hands[1], **score._asdict()}
    return client.post("/check/deal/", typed).url, score


@pytest.mark.slow
def test_one_deal_links_to_the_replay_and_trace_of_the_students_game(client):
    link, score = asked_about(client, 1)
    page = client.get(link)
    assert client.get(links_in(page, "/replay/?")[0]).status_code == 200
    trace = b"".join(client.get(links_in(page, "/replay/trace.txt")[0])).decode()
    assert f"Battle {score.battles} " in trace and f"Battle {score.battles + 1}" not in trace
    assert client.post("/check/deal/", filled_in(page)).url == link


def test_the_test_deals_download_for_the_rules_chosen(client):
    assert links_in(client.get("/check/"), "/check/cases/")
    query = "preset=one-down&pickup=winner-first"
    page = client.get(f"/check/cases/?{query}")
    text, data = (client.get(f"/check/cases.{kind}?{query}") for kind in ("txt", "json"))
    assert text["Content-Disposition"].startswith("attachment")
    for case in data.json():
        assert case["tests"] in text.text and case["tests"] in text_of(page)
        assert (case["rules"]["face_down"], case["rules"]["pickup"]) == (1, "winner-first")
    assert client.get("/check/cases.txt?face-down=9").status_code == 400


def test_the_deal_is_shown_as_cards_with_each_top_marked(client):
    page = client.get("/check/deal/?hand=A+K&hand=7+8&battles=2&deck=36")
    assert page.content.count(b"<b>Top</b>") == 2
    assert "is as you gave it, or as in" in text_of(page)
