"""A form that is filled from a run holds what its author typed."""

import re

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from cards.engine import Rules, Setup
from cards.engine.card import RANKS
from cards.engine.options import OPTIONS, PRESETS, spell
from cards.models import Run
from tests.pages import filled_in, links_in, stored_run, text_of
from tests.strategies import examples

pytestmark = pytest.mark.django_db

RED = " ".join(rank + suit for rank in RANKS.values() for suit in "HD" if rank != "JOKER")
HIGHEST = " ".join(
    [rank + suit for rank in ["9", "10", "J", "Q", "K", "A"] for suit in "HSCD"] + ["8H 8S"]
)
DEALS = [
    {},
    {"hand_1": "A A A A", "hand_2": "the rest", "shuffle_hands": "on"},
    {"hand_1": "The Rest", "hand_2": "ks, 9d,  7c"},
    {"hand_1": "Ann: AS 9H 7C\r\nBob: KD 8S 7D"},
    {"hand_1": "[14, 9]", "hand_2": "[13, 10]", "top_last": "on"},
    {"hand_1": "AS 9H 7C KD", "split": "halves"},
]
rules = {each.name: st.sampled_from([spell(c.value) for c in each.choices]) for each in OPTIONS}
rules |= {"goal": st.just("all"), "max-battles": st.sampled_from(["none", "1,000", "7"])}
rules |= {"pickup-2": rules["pickup"], "seed": st.sampled_from(["0", "007", "12345"])}
del rules["players"]
forms = st.fixed_dictionaries(
    {"games": st.sampled_from(["1", "12", "0.02k"]), "preset": st.sampled_from(list(PRESETS))},
    optional=rules,
)


def without_tokens(form):
    return {k: text for k, text in form.items() if k not in ("csrfmiddlewaretoken", "ticket")}


def send(client, address, **changes):
    """Open a form, change it and send it. The answer has not been followed."""
    return client.post(address.partition("?")[0], filled_in(client.get(address)) | changes)


def change_and_run(client, results):
    (address,) = set(links_in(client.get(results), "/simulate/?"))
    return address


@pytest.mark.slow
@settings(examples(40), suppress_health_check=list(HealthCheck))
@given(forms, st.sampled_from(DEALS))
def test_any_form_comes_back_from_its_run_as_it_was_sent(client, chosen, deal):
    sent = filled_in(client.get("/simulate/")) | chosen | deal
    answer = client.post("/simulate/", sent)
    assume(answer.status_code == 302)
    again = filled_in(client.get(change_and_run(client, answer.url)))
    assert without_tokens(again) == without_tokens(sent)


@pytest.mark.slow
@pytest.mark.parametrize(("hand", "before", "after"), [(RED, 49, 33), (HIGHEST, 99, 55)])
def test_jokers_join_the_hand_that_was_typed_as_the_rest(client, kernel, hand, before, after):
    deal = {"hand_1": hand, "hand_2": "the rest", "shuffle_hands": "on"}
    first = send(client, "/simulate/", games="400", seed="1", **deal).url
    both = send(client, first.replace("results", "compare"), jokers="on", seed="2").url
    one, two = Run.objects.latest("created").setup.hands
    assert (len(one), len(two)) == (26, 28)
    fall = re.search(
        r"Player 1’s wins fall from ([\d.]+)% in A to ([\d.]+)%", text_of(client.get(both))
    )
    assert list(map(float, fall.groups())) == pytest.approx([before, after], abs=6)


def test_the_games_asked_for_are_kept_though_a_one_way_deal_is_played_once(client):
    deal = {"hand_1": "A K", "hand_2": "2 3", "pickup": "winner-first"}
    results = send(client, "/simulate/", games="10,000", **deal).url
    assert Run.objects.get().games_played == 1
    assert filled_in(client.get(change_and_run(client, results)))["games"] == "10,000"


@pytest.mark.parametrize("way", ["change and run", "compare"])
def test_quick_stays_quick_with_another_deck(client, way):
    results = send(client, "/simulate/", games="5", preset="quick", deck="36").url
    form = results.replace("results", "compare")
    send(client, form if way == "compare" else change_and_run(client, results), deck="52")
    assert Run.objects.latest("created").setup.rules == Rules.preset("quick")


def test_a_run_that_kept_no_form_shows_its_cards(client):
    run = stored_run(3, Setup(seed=1, hands=(RED, RED.replace("H", "S").replace("D", "C"))))
    form = filled_in(client.get(change_and_run(client, run.get_absolute_url())))
    assert [len(form[hand].split()) for hand in ("hand_1", "hand_2")] == [26, 26]


@pytest.mark.parametrize("named", ["", "abcdefghjkmn", "%00"])
def test_a_form_from_no_run_is_not_found(client, named):
    assert client.get(f"/simulate/?from={named}").status_code == 404


def test_a_comparison_says_once_what_holds_for_both_runs(client):
    first = send(client, "/simulate/", games="50", hand_1="2 5 9", hand_2="K 3 4").url
    second = send(client, first.replace("results", "compare"), jokers="on").url
    text = text_of(client.get(second))
    assert text.count("The hands were not shuffled") == 1
    assert "Run B: “Jokers: Two jokers” changes nothing" in text
