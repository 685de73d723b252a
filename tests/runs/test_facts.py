"""Every figure of /facts/ is the engine's, and its button leads to a page that shows it."""

import html
import re
import shlex
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from cards.engine import Deck, Game, Rules, Setup
from cards.engine.notation import write_cards
from cards.models import Run
from cards.simulation import Simulation
from cards.site.runs.views.simulate import RECORD
from tests.commands.running import manage
from tests.pages import markup_of, text_of

pytestmark = pytest.mark.django_db

RECORD_RULES = Rules(face_down=0, short="lose", pickup="latest-first")


def section(client, name):
    return re.search(rf'id="{name}">(.*?)</section>', markup_of(client.get("/facts/")))[1]


def figures(markup):
    """Those in bold in the sentences."""
    return re.findall(r"<b>(\d.*?)</b>", markup)


def cards(markup):
    return " ".join(re.findall(r'cards\.svg[^#"]*#(\w+)"', markup))


def tap(client, markup):
    if "<form" in markup:
        fields = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', markup))
        page = client.post("/simulate/", fields, follow=True)
        if part := fields.get("opens_at"):
            assert page.redirect_chain[-1][0].endswith(f"#{part}")
            assert f'id="{part}"' in page.text
        return page
    return client.get(html.unescape(re.search(r'href="(/replay/[^"]*)"', markup)[1]))


def shows(page, figure):
    return re.search(rf"(?<![\d.,]){re.escape(figure)}(?![.,]?\d)", text_of(page))


def test_the_page_plays_and_stores_nothing(client, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(Setup, "__post_init__", None)
    with django_assert_num_queries(0):
        assert client.get("/facts/").status_code == 200


@pytest.mark.parametrize("path", ["/", "/rules/", "/simulate/"])
def test_the_ways_in(client, path):
    assert 'href="/facts/"' in client.get(path).text


@pytest.mark.slow
def test_ties(client, kernel):
    ties = [first.value == second.value for first, second in permutations(Deck(), 2)]
    assert Fraction(sum(ties), len(ties)) == Fraction(1, 17)
    markup = section(client, "ties")
    page, setup = tap(client, markup), Run.objects.get().setup
    deals = (Setup(**vars(setup) | {"game": game}).deal() for game in range(1, 17_001))
    seen = f"{sum(first[0].value == second[0].value for first, second in deals):,}"
    assert [len(hand) for hand in setup.hands] == [1, 51]
    assert figures(markup) == ["1 in 17", seen]
    assert f"Draws {seen}" in text_of(page)


@pytest.mark.slow
def test_lengths(client, kernel):
    markup, simulation = section(client, "length"), Simulation(10_000, Setup(seed=1))
    lengths = Counter(battles // 50 for battles in simulation.games()["battles"])
    bars = [(str(50 * bar + 25), str(lengths[bar])) for bar in range(20)]
    assert re.findall(r"M(\d+) 0V(\d+)", markup) == bars
    found = simulation.calculate()["battles"]
    mean, median, fewest, most = (
        f"{found[each]:,.0f}" for each in ("mean", "median", "min", "max")
    )
    minutes = f"{found['median'] * 3 / 60:.0f} minutes"
    assert figures(markup) == [mean, median, minutes, fewest, most]
    assert f"about {mean} battles" in markup
    page = tap(client, markup)
    assert [figure for figure in figures(markup) if not shows(page, figure)] == []


@pytest.mark.slow
def test_wins_by_aces(client, kernel):
    by_aces = Simulation(10_000, Setup(seed=1)).calculate()["by_aces_of_player_1"]
    shares = [f"{each['wins'][0] / each['games']:.0%}" for each in by_aces.values()]
    markup = section(client, "aces")
    rows = re.findall(r"<li>(.*?)</svg> ([\d.]+%) </li>", markup)
    assert [(cards(row).count("A"), share) for row, share in rows] == list(enumerate(shares))
    assert figures(markup) == [shares[0], shares[4]]
    page = tap(client, markup)
    shown = re.findall(r"\d aces?: ([\d.]+)% won", page.text)  # Some have a decimal place.
    assert [f"{float(share):.0f}%" for share in shown] == shares


def test_the_loop(client):
    markup = section(client, "loop")
    stacks = [cards(each) for each in re.findall(r'"Player \d">(.*?)</div>', markup)]
    game = Game(Setup(rules=Rules(pickup="player1-first"), hands=stacks[:2]))
    assert stacks[2:] == [write_cards(player.stack) for _ in game for player in game.players]
    assert (game.loop.start, figures(markup)) == (0, [f"{game.loop.length} battles"])
    page = tap(client, markup)
    assert page.context["ended"].deal == game.deal
    assert "loop of 4 battles" in text_of(page)


@pytest.mark.slow
def test_the_record(client):
    markup, game = section(client, "record"), Game(Setup(rules=RECORD_RULES, hands=RECORD)).play()
    assert Counter(game.deal[0] + game.deal[1]) == Counter(Deck())
    assert figures(markup) == [f"{game.battles:,}"] == ["5,610"]
    assert "5,610 battles" in text_of(tap(client, markup))


@pytest.mark.slow
def test_the_open_question_and_its_command(client, kernel):
    markup, setup = section(client, "open"), Setup(rules=RECORD_RULES, seed=1)
    assert figures(markup) == [str(Simulation(10_000, setup).calculate()["endless"])]
    assert "Endless games 0" in text_of(tap(client, markup))
    assert Run.objects.get().setup == setup
    _, command, _, *flags = shlex.split(re.search("<code>(.*)</code>", markup)[1])
    assert " ".join(flags) in manage(command, "1", *flags).stdout


def test_a_war_with_one_card_down(client):
    markup = section(client, "names")
    page = tap(client, markup)
    game = Game(page.context["ended"].setup)
    _, war = game.flip(), game.flip()
    assert [len(laid) for laid in war.table[1]] == [2, 2]
    assert cards(markup) == f"{war.table[0][0][0]} back {war.cards[0]}"
    assert cards(markup_of(page)).count(str(war.cards[1]))
