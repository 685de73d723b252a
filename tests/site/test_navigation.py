"""What the server does so that Back and reload work. tests/browser/ has the script's part."""

import pytest
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from cards.engine import Setup
from tests.pages import filled_in, sit_down, stored_run, table_of

pytestmark = pytest.mark.django_db

FORM = {"HX-Request": "form"}


def test_a_refused_form_is_answered_with_its_page(client):
    assert filled_in(client.post("/simulate/", {"games": "lots"}, headers=FORM))["games"] == "lots"


def test_a_redirect_is_left_for_the_browser_to_follow_with_its_cookies(client):
    reply = client.post("/play/start/", {"name": "Ann"}, headers=FORM)
    assert (reply.status_code, reply["HX-Redirect"]) == (200, "/play/")
    assert settings.SESSION_COOKIE_NAME in reply.cookies


def test_a_plain_form_gets_no_fragment_of_a_table(client):
    sit_down(client, Setup(seed=1))
    reply = client.post("/play/finish/", {"turn": table_of(client).turn}, headers=FORM)
    assert (reply["HX-Redirect"], reply.content) == ("/play/", b"")
    assert table_of(client).is_over


def test_an_error_comes_as_a_sentence_so_that_the_form_can_stay(client):
    stop = f"/results/{stored_run(1, state='running', visitor='another').id}/stop/"
    reply = client.post(stop, headers=FORM)
    assert reply.status_code == 403
    assert reply.text == "Only the browser that started a run can stop it."


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_drops_the_pages_that_an_earlier_release_kept():
    MigrationExecutor(connection).migrate([("cards", "0007_run_saved_notes")])
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE cards_kept_page (value text)")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert "cards_kept_page" not in connection.introspection.table_names()


@pytest.mark.parametrize(
    ("page", "action"),
    [
        ("/play/", "flip/"),
        ("/together/table/", "again/"),
        ("/tactics/", "play/"),
        ("/room/ABCDEF/", "join/"),
        ("/results/aaaaaaaaaaaa/", "stop/"),
    ],
)
def test_opening_an_actions_address_leads_to_its_page(client, page, action):
    assert client.get(page + action).url == page
