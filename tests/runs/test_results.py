import io
import re
import zlib
from xml.etree import ElementTree

import pandas
import pytest
from django.test import Client
from PIL import Image

from cards import limits
from cards.engine import Game, Rules, Setup
from cards.models import Run
from cards.simulation.reporting import wording
from cards.site import sharing
from cards.site.runs.views import downloads
from scripts.support.server import manage
from tests.pages import filled_in, links_in, stored_run, table_of, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]

ENDLESS = Setup(seed=1, hands=("2C 4C", "5C 3C"), rules=Rules(pickup="player1-first"))


def run_form(client, **data):
    return client.post("/simulate/", data, follow=True)


def test_the_seven_statistics_come_first(client):
    text = text_of(run_form(client, games="1k", seed="1"))
    assert re.search(
        "Classic rules Share Statistic .*? Average battles per game 279 264 to 293 "
        "Average wars per game 17.6 .* Average double wars per game 0.97 .* "
        "Most battles in a game 1,544 .* Fewest battles in a game 14 .* "
        "Most wars in a game 114 .* Fewest wars in a game 1 .* "
        "Half of all games end within 212 battles, about 11 minutes .* "
        "Player 1 wins 482 .* Seed: 1",
        text,
    )


def test_the_query_string_fills_the_form_and_starts_nothing(client):
    page = client.get("/simulate/?games=2.5M&seed=9&face-down=1&jokers=on&hand=AS&hand=2C&x=y")
    for filled in (
        b'value="2.5M"',
        b'value="9"',
        b'"1" selected',
        b'"on" selected',
        b"2C</textarea",
    ):
        assert filled in page.content
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    ("games", "message"),
    [("1.000", "ambiguous"), ("0", "at least 1"), ("", "Give a number"), ("2e9", "1,000,000,000")],
)
def test_a_wrong_number_keeps_the_other_fields(client, games, message):
    page = run_form(client, games=games, seed="42", short="lose")
    assert message in re.search(r'id="id_games_error">([^<]*)', page.content.decode())[1]
    assert b'value="42"' in page.content
    assert b'"lose" selected' in page.content


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_the_files_equal_those_of_the_command_on_the_page(client, kind):
    page = run_form(client, games="60", seed="5", preset="wild", hand_1="A K 2", hand_2="A 9 9")
    assert (
        "war simulate 60 --seed 5 --repeat-tie sudden-death --jokers --giant-killer "
        '--hands "AH KH 2H" "AS 9H 9S"'
    ) in text_of(page)
    command = manage(
        *("simulate", 60, "--seed", 5, "--preset", "wild", "--hands", "AH KH 2H", "AS 9H 9S"),
        *("--format", kind),
    )
    assert Client().get(f"/results/{Run.objects.get().id}.{kind}").text == command.stdout


@pytest.mark.parametrize("file", [".json", ".csv", "/games.csv", "/histograms.csv", "/wars.svg"])
def test_files_have_no_figures_until_the_run_has_ended(client, file):
    run = stored_run(10, state="running")
    reply = client.get(f"/results/{run.id}{file}")
    assert (reply.status_code, reply.json()) == (202, {"state": "running"})


def test_every_record_and_bar_opens_a_game_that_belongs_there(client):
    setup = Setup(seed=2, rules=Rules(face_down=1, deck=32))
    page = client.get(stored_run(2000, setup).get_absolute_url())
    bar = r'game=(\d+)[^>]*aria-label="([\d,]+)(?: to ([\d,]+))? (battle|flip|war)s?:'
    bars = re.findall(bar, page.text)
    assert len(bars) > 60
    for number, low, high, count in bars:
        game = Game(Setup(seed=2, rules=setup.rules, game=int(number))).play()
        low, high = (int(end.replace(",", "")) for end in (low, high or low))
        assert low <= getattr(game, f"{count}s") <= high
    for label, noun in [
        ("Most battles", "battle"),
        ("Fewest battles", "battle"),
        ("Most wars", "war"),
    ]:
        record = rf'(?s){label} in a game</th>.*?<b>([^<]*).*?href="([^"]*)"'
        value, link = re.search(record, page.text).groups()
        assert f"<b>{value} {noun}" in client.get(link.replace("&amp;", "&")).text


def test_each_chart_downloads_as_an_svg_that_stands_alone(client):
    a = stored_run(300, Setup(seed=1, rules=Rules(pickup="high-first,shuffled")))
    page = a.get_absolute_url()
    files = [link for link in links_in(client.get(page), page) if ".svg" in link]
    assert {file.rpartition("/")[2].removesuffix(".svg") for file in files} == {
        *("battles", "battles-log", "flips", "flips-log", "wars", "wars-log"),
        *("aces", "strength", "wins", "running-average"),
    }
    for file in files:
        picture = ElementTree.fromstring(client.get(file).content)
        shapes = [*picture.findall(".//{*}svg/{*}rect"), *picture.findall(".//{*}svg/{*}polygon")]
        assert len(shapes) >= {"wins.svg": 2, "running-average.svg": 1}.get(file.split("/")[-1], 5)
        assert all(shape.get("fill") for shape in shapes)
    assert client.get(f"{page}nothing.svg").status_code == 404


def test_the_spreadsheets_agree_with_each_other(client):
    url = stored_run(500).get_absolute_url()
    games = pandas.read_csv(io.BytesIO(client.get(f"{url}games.csv").getvalue()))
    histograms = pandas.read_csv(io.StringIO(client.get(f"{url}histograms.csv").text))
    battles = histograms[histograms.statistic == "battles"].set_index("value").games
    assert list(games.game) == list(range(1, 501))
    assert games.battles.value_counts().to_dict() == battles.to_dict()
    flips = histograms[histograms.statistic == "flips"].set_index("value").games
    assert (games.battles + games.wars).value_counts().to_dict() == flips.to_dict()
    part = pandas.read_csv(io.BytesIO(client.get(f"{url}games.csv?from=77&to=80").getvalue()))
    assert part.equals(games[76:80].reset_index(drop=True))


@pytest.mark.parametrize("query", ["from=0", "from=5&to=4", "to=x", "to=100001", "from=100002"])
def test_a_range_outside_the_run_or_the_limit_is_refused(client, query):
    reply = client.get(f"{stored_run(100_001).get_absolute_url()}games.csv?{query}")
    assert reply.status_code == 400
    assert ("at most 100,000" if query == "to=100001" else "must be a whole") in text_of(reply)


def test_costly_games_lower_the_limit_on_rows(client, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_WORK", 3000)
    url = stored_run(500).get_absolute_url()
    assert "at most 10 games" in text_of(client.get(f"{url}games.csv?to=12"))


@pytest.mark.parametrize(
    ("games", "setup", "fields", "words"),
    [
        (1, Setup(seed=34), {}, "The one game took 33 battles"),
        (9, ENDLESS, {}, "can go only one way"),
        (9, ENDLESS, {}, "The one game never ends. So there are no"),
        (200, Setup(seed=1, rules=Rules(pickup="player1-first")), {}, "Endless games 81 watch one"),
        (200, Setup(seed=1, rules=Rules(pickup="player1-first")), {}, "% of games never end."),
        (5, Setup(seed=1, rules=Rules(face_down=0)), {}, "House rules (cards face down: no cards)"),
        (
            50,
            Setup(seed=1, hands=("AS", "2C")),
            {},
            "Half of these 50 games ended within 1 battle,",
        ),
        (50, Setup(seed=1, hands=("AS 2C", "KH 3D")), {}, "The hands were not shuffled"),
        (99, Setup(seed=1, rules=Rules.preset("sprint")), {}, "Most games took 25 battles"),
        (70, Setup(seed=1, hands=("AS", "AH")), {}, "All 70 games are draws"),
        (2, Setup(seed=1, rules=Rules(players=3)), {}, "Player 3 wins"),
        (40, None, {"games": 10**6, "state": "stopped"}, "exactly games 1 to 40 of the 1,000,000"),
    ],
)
def test_odd_runs_get_an_honest_page(client, games, setup, fields, words):
    run = stored_run(games, setup, **fields)
    page = client.get(run.get_absolute_url())
    assert words in text_of(page)
    assert not re.search(r"\b(None|nan|inf)\b", page.text)
    assert client.get(f"/results/{run.id}/preview.png").status_code == 200
    assert client.get(f"/results/{run.id}/samples/").status_code == 200
    assert client.get(f"/compare/{run.id}/{stored_run(20).id}/").status_code == 200


def test_a_run_stopped_before_its_first_game_gets_an_honest_page(client):
    run = Run.objects.create(saved_setup=Setup().save(), games=10**9, state="stopped")
    assert "No game was played" in text_of(client.get(run.get_absolute_url()))
    assert client.get(f"/results/{run.id}.json").json()["battles"]["mean"] is None
    assert "nothing to compare" in text_of(client.get(f"/compare/{run.id}/{run.id}/"))


def test_a_chat_gets_a_title_the_headline_and_a_picture(client, settings):
    settings.WAR_PUBLIC_URL = "https://war.example.org"
    run = stored_run(300)
    page = client.get(run.get_absolute_url())
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
    assert tags["title"] == "300 games of War, Classic rules"
    assert tags["description"].startswith("Half of all games end within")
    assert tags["url"] == f"https://war.example.org/results/{run.id}/"
    picture = client.get(tags["image"].removeprefix("https://war.example.org"))
    assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)
    assert "only on this computer" not in text_of(page)


def test_a_link_uses_an_address_that_others_can_reach(client, settings, monkeypatch):
    url, local = stored_run(5).get_absolute_url(), {"Host": "localhost:8000"}
    assert "--host 0.0.0.0" in text_of(client.get(url, headers=local))
    settings.WAR_SERVED_TO_NETWORK = True
    monkeypatch.setattr(sharing, "network_address", lambda: "192.0.2.7")
    assert f'value="http://192.0.2.7:8000{url}"' in client.get(url, headers=local).text


def test_recent_runs_are_the_visitors_own(client):
    run_form(client, games="17")
    run_form(Client(), games="23")
    text = text_of(client.get("/simulate/"))
    assert "17 games of War" in text
    assert "23 games" not in text


def test_a_damaged_run_says_so_and_spares_the_list(client):
    run_form(client, games="17")
    Run.objects.update(saved_setup={"version": 1})
    assert "damaged" in text_of(client.get(Run.objects.get().get_absolute_url()))
    assert "17 games of War, Unreadable" in text_of(client.get("/simulate/"))


@pytest.mark.parametrize(
    "damage", [lambda packed: b"", lambda packed: packed[:40], lambda _: zlib.compress(b"[]")]
)
def test_a_damaged_tally_says_so_on_every_address_and_how_to_get_it_again(client, damage):
    run, other = stored_run(30), stored_run(30)
    Run.objects.filter(id=run.id).update(packed_tally=damage(run.packed_tally))
    ends = ("/", ".json", ".csv", "/histograms.csv", "/wars.svg", "/preview.png")
    paths = [f"/results/{run.id}{end}" for end in ends]
    paths += [f"/compare/{other.id}/{run.id}/{end}" for end in ("", "preview.png")]
    for path in paths:
        page = client.get(path)
        assert page.status_code == 410
        assert "this does it: war simulate 30 --seed 7" in text_of(page)
    assert client.get(f"/results/{run.id}/games.csv").getvalue().count(b"\n") == 31


def test_a_stopped_runs_note_has_its_rules(client):
    run = stored_run(40, Setup(seed=1, rules=Rules(jokers=True)), games=99, state="stopped")
    note = "the same as war simulate 40 --seed 1 --jokers gives"
    assert note in text_of(client.get(run.get_absolute_url()))


def test_a_comparison_leads_with_the_games_that_it_leaves_out(client):
    rules = Rules.preset("one-down", deck=36, pickup="player1-first")
    a, b = stored_run(300), stored_run(300, Setup(seed=1, rules=rules))
    page = client.get(f"/compare/{a.id}/{b.id}/")
    said = re.search(r'og:description" content="([^"]*)', page.text)[1]
    assert re.fullmatch(r"In run B, about \d\d% of games never end\. The runs differ.*", said)


def test_a_run_under_way_claims_no_games_in_its_pictures(client, monkeypatch):
    drawn = []
    monkeypatch.setattr(downloads, "preview_png", lambda *parts: drawn.append(parts) or b"")
    run, other = stored_run(30, games=20_000_000, state="running"), stored_run(30)
    comparison = f"/compare/{other.id}/{run.id}/"
    for page in (run.get_absolute_url(), comparison):
        assert client.get(f"{page}preview.png")["Cache-Control"] == "max-age=0"
    assert drawn[0][0] == "20,000,000 games of War under way, Classic rules"
    assert [parts[1:] for parts in drawn] == [(wording.UNDER_WAY, [])] * 2


def test_a_skipped_line_is_still_told_when_a_long_run_has_ended(client):
    run_form(client, games="1e9", hand_1="Try QH\nA K\n2 3")
    (run,) = Run.objects.all()
    run.stop()
    assert "Not played" in text_of(client.get(run.get_absolute_url()))


def test_a_skipped_line_is_told_with_the_results(client):
    assert "Not played" in text_of(run_form(client, games=5, hand_1="Try QH\nA K\n2 3"))


@pytest.mark.parametrize("state", ["done", "running"])
def test_results_lead_to_a_form_that_plays_the_same_games(client, state):
    setup = Setup(seed=4, rules=Rules(face_down=1), hands=("AS 2C", "KH 3D"), shuffle_hands=True)
    page = client.get(stored_run(9, setup, state=state).get_absolute_url())
    (form,) = links_in(page, "/simulate/?")
    client.post("/simulate/", filled_in(client.get(form)))
    assert [(run.games, run.setup) for run in Run.objects.all()] == [(9, setup)] * 2


def test_play_these_rules_keeps_the_rules(client):
    rules = Rules(face_down=2, jokers=True, goal=30)
    page = client.get(stored_run(20, Setup(seed=1, rules=rules)).get_absolute_url())
    ((action, form),) = re.findall(
        r'(?s)<form method="post" action="([^"]*)">(.*?)</form>', page.text
    )
    client.post(action, dict(re.findall(r'name="([^"]*)" value="([^"]*)"', form)))
    assert table_of(client).game.setup.rules == rules


def test_comparing_runs_a_second_batch_and_gives_a_link_of_its_own(client):
    first = stored_run(20_000)
    data = {"games": "20k", "seed": "2", "face-down": "1"}
    link = client.post(f"/compare/{first.id}/", data).url
    text = text_of(Client().get(link))
    assert re.search(r"“Cards face down” to “1 card” makes games 6\d% longer", text)
    assert re.search(r"\+1\d\d \+1\d\d to \+1\d\d more in B", text)
    assert "Cards face down 3 cards 1 card" in text
    assert Image.open(io.BytesIO(client.get(f"{link}preview.png").content)).size == (1200, 630)


def test_stopping_from_a_comparison_comes_back_to_it(client):
    link = client.post(f"/compare/{stored_run(5).id}/", {"games": "1e9", "jokers": "on"}).url
    stop = f"/results/{link.split('/')[3]}/stop/"
    assert client.post(stop, {"back": link}).url == link
    assert client.post(stop, {"back": "//example.org/"}).url.startswith("/results/")


@pytest.mark.parametrize(
    ("first", "query", "changed", "second"),
    [
        (Rules(), "", {"jokers": "on"}, Rules(jokers=True)),
        (Rules(jokers=True), "?preset=classic", {}, Rules()),
        (Rules.preset("quick"), "", {"goal": "all"}, Rules()),
        (Rules.preset("pyanitsa"), "", {"deck": "32"}, Rules.preset("pyanitsa", deck=32)),
        (Rules(players=3), "?preset=quick", {}, Rules.preset("quick", players=3)),
        (Rules(pickup="high-first,shuffled"), "", {"pickup-2": ""}, Rules(pickup="high-first")),
    ],
)
def test_a_comparison_plays_just_the_rules_that_its_form_shows(
    client, first, query, changed, second
):
    url = f"/compare/{stored_run(5, Setup(seed=1, rules=first)).id}/"
    shown = filled_in(client.get(url + query))
    client.post(url, shown | changed)
    assert Run.objects.latest("created").setup.rules == second


def test_a_comparison_with_the_same_rules_says_so(client):
    url = f"/compare/{stored_run(5, Setup(rules=Rules.preset('quick'))).id}/"
    page = client.post(url, filled_in(client.get(url)), follow=True)
    assert "The rules are the same" in text_of(page)


def test_a_link_typed_in_capitals_opens(client):
    assert client.get(f"/results/{stored_run(5).id.upper()}/").status_code == 200


def test_any_two_stored_runs_can_be_compared(client):
    a, b = stored_run(300), stored_run(300, Setup(seed=8))
    pasted = {"with": f"https://war.example.org/results/{b.id}/".upper()}
    assert "no clear difference" in text_of(client.get(f"/compare/{a.id}/", pasted, follow=True))
    assert "no other results at that link" in text_of(
        client.get(f"/compare/{a.id}/", {"with": "x\0"})
    )


def test_a_form_sent_twice_starts_one_run_which_its_sender_can_stop(client):
    form = filled_in(client.get("/simulate/?games=1e9"))
    same_browser = Client()
    same_browser.cookies.update(client.cookies)
    lost = same_browser.post("/simulate/", form)  # Its reply, and any cookie in it, never arrived.
    assert client.post("/simulate/", form).url == lost.url
    assert client.post(f"{lost.url}stop/").status_code == 302
    client.post("/simulate/", filled_in(client.get("/simulate/?games=1e9")))
    assert Run.objects.count() == 2


def test_another_browser_that_sends_the_very_same_form_gets_nothing_of_the_firsts(client):
    room = client.post("/together/invite/").url
    form = filled_in(client.get("/simulate/?games=1e9"))
    run, stranger = client.post("/simulate/", form).url, Client()
    stranger.get("/simulate/")
    assert stranger.post("/simulate/", form).url != run
    assert Client().post("/simulate/", form).url != run
    assert stranger.post(f"{run}stop/").status_code == 403
    assert "invites you to play" in text_of(stranger.get(room))
    assert stranger.session["visitor"] != client.session["visitor"]


def test_a_run_stays_in_the_list_for_as_long_as_it_goes(client):
    run_form(client, games="1e9")
    for _ in range(11):
        run_form(client, games="2")
    assert "1,000,000,000 games of War under way" in text_of(client.get("/simulate/"))


def test_json_is_saved_as_a_file(client):
    run = stored_run(5)
    saved_as = client.get(f"/results/{run.id}.json")["Content-Disposition"]
    assert saved_as == f'attachment; filename="war-{run.id}.json"'


def test_a_range_of_rows_may_have_commas_and_extra_columns(client):
    url = stored_run(1200).get_absolute_url()
    rows = client.get(f"{url}games.csv?from=1,100&to=1,101&extra=on").getvalue().split()
    assert rows[0].endswith(b"double_wars,flips,aces_1,strength_1")
    assert [row.split(b",")[0] for row in rows[1:]] == [b"1100", b"1101"]


def test_what_we_print_or_people_plainly_mean_is_accepted(client):
    form = filled_in(client.get("/simulate/?games=1 thousand&seed=1,234&jokers=ON&preset=QUICK"))
    run_form(client, **form)
    setup = Setup(seed=1234, rules=Rules.preset("quick", jokers=True))
    assert [(run.games, run.setup) for run in Run.objects.all()] == [(1000, setup)]
    assert "6 battles" in text_of(client.get("/replay/?seed=1&game=81,336&flip=end"))


def test_a_bar_of_one_war_says_war(client):
    page = client.get(stored_run(99, Setup(seed=1, rules=Rules(max_battles=25))).get_absolute_url())
    assert ("1 war:" in page.text, ">1 wars" in page.text) == (True, False)


def test_the_rest_follows_a_change_to_the_other_hand(client):
    page = run_form(client, games="5", hand_1="A A A A", hand_2="the rest", shuffle_hands="on")
    form = filled_in(client.get(links_in(page, "/simulate/?")[0]))
    assert form["hand_2"] == "the rest"
    client.post("/simulate/", form | {"hand_1": "K K K K"})
    kings, rest = Run.objects.latest("created").setup.hands
    assert len({*kings, *rest}) == 52


@pytest.mark.parametrize("host", ["localhost", "testserver"])
def test_a_link_is_said_to_be_for_anyone_or_for_this_computer_and_never_both(client, host):
    text = text_of(client.get(stored_run(5).get_absolute_url(), headers={"Host": host}))
    assert ("Anyone can open" in text) != ("only on this computer" in text)
    assert ("Anyone can open" in text) == (host == "testserver")
