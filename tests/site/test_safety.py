import gzip
import re

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client

from cards.models import Run
from cards.site.play.slots import Slot
from tests.pages import HTMX, links_in, stored_run, text_of

pytestmark = pytest.mark.django_db

CHANGES = [f"/play/{name}/" for name in ("start", "flip", "next-war", "finish", "rematch")]
CHANGES += ["/together/table/flip/", "/tactics/play/", "/room/ABCDEF/flip/", "/room/ABCDEF/join/"]


def readable_pages():
    run = stored_run(30).id
    return [
        *("/together/", "/tactics/", "/tactics/replay/?seed=1"),
        *("/", "/play/", "/play/chance/", "/watch/", "/replay/?seed=1", "/simulate/?games=5"),
        *("/rules/", f"/results/{run}/", f"/compare/{run}/", f"/compare/{run}/{run}/", "/healthz"),
    ]


def test_a_visitor_who_only_reads_stores_nothing(client):
    for page in readable_pages():
        assert client.get(page, follow=True).status_code == 200
    assert not Session.objects.exists()
    assert Run.objects.count() == 1


def test_every_page_has_a_strict_policy_and_nothing_that_needs_a_looser_one(client):
    for page in [*readable_pages(), "/nowhere"]:
        reply = client.get(page)
        assert "default-src 'self'" in reply["Content-Security-Policy"]
        assert "unsafe" not in reply["Content-Security-Policy"]
        assert not re.search(r'<style| style=|<script>| on\w+="', reply.text)


def test_every_change_needs_a_post_and_its_token():
    run, strict = stored_run(1, state="running").id, Client(enforce_csrf_checks=True)
    for path in [*CHANGES, f"/results/{run}/stop/"]:
        assert strict.get(path).status_code == 302
    assert not Session.objects.exists()
    for path in [*CHANGES, f"/results/{run}/stop/", "/simulate/", f"/compare/{run}/"]:
        reply = strict.post(path, {"games": "5"})
        assert reply.status_code == 403
        assert "/simulate/" in links_in(reply, "/")


@pytest.mark.parametrize("path", ["/nowhere", "/results/aaaaaaaaaaaa/", "/results/%00/"])
def test_the_404_page_is_ours(client, path):
    reply = client.get(path)
    assert reply.status_code == 404
    assert "No such page" in text_of(reply)


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_a_fault_gets_our_500_page_and_reaches_the_log(monkeypatch, caplog):
    monkeypatch.setattr(Slot, "load", failing(ZeroDivisionError("the cause")))
    reply = Client(raise_request_exception=False).get("/")
    assert reply.status_code == 500
    assert "Something went wrong" in text_of(reply)
    assert "the cause" in caplog.text
    assert "the cause" not in reply.text


@pytest.mark.parametrize("error", [OperationalError("database or disk is full"), UpdateError()])
def test_htmx_gets_a_refusal_as_plain_text(client, monkeypatch, error):
    monkeypatch.setattr(Slot, "load", failing(error))
    reply = client.post("/play/flip/", headers=HTMX)
    assert (reply.status_code, reply["Content-Type"]) == (503, "text/plain; charset=utf-8")
    assert "disk is full" in reply.text


def test_an_enormous_form_is_refused_with_the_limit(client):
    reply = client.post("/watch/", {"hand_1": "A " * 400_000})
    assert reply.status_code == 400
    assert "64 KB" in text_of(reply)


def test_crawlers_are_kept_out_of_replays_and_exports(client):
    rules = client.get("/robots.txt").text.splitlines()
    assert {"Disallow: /replay/", "Disallow: /results/*.csv"} <= set(rules)


def test_static_files_are_compressed_and_their_addresses_carry_a_version(client):
    (sheet,) = links_in(client.get("/rules/"), "/static/css/")
    assert re.fullmatch(r"/static/css/site\.css\?v=\w{8}", sheet)
    reply = client.get(sheet, headers={"Accept-Encoding": "gzip"})
    assert b":root" in gzip.decompress(reply.getvalue())


SHEET, GZIP = "/static/css/site.css", {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("encoding", [GZIP, {}])
def test_a_static_file_that_the_browser_has_is_not_sent_again(client, encoding):
    whole = client.get(SHEET, headers=encoding)
    assert int(whole["Content-Length"]) == len(whole.content)
    for asking in ({"If-None-Match": whole["ETag"]}, {"If-Modified-Since": whole["Last-Modified"]}):
        reply = client.get(SHEET, headers=encoding | asking)
        assert (reply.status_code, reply.content) == (304, b"")
        assert (reply["ETag"], reply["Vary"]) == (whole["ETag"], "Accept-Encoding")
        assert not {"Content-Type", "Content-Encoding"} & set(reply.headers)
    assert client.get(SHEET, headers=encoding | {"If-None-Match": 'W/"old"'}).status_code == 200


def test_a_range_of_a_static_file_is_those_bytes(client):
    plain = client.get(SHEET).content
    reply = client.get(SHEET, headers=GZIP | {"Range": "bytes=100-999"})
    assert (reply.status_code, reply.content) == (206, plain[100:1000])
    assert reply["Content-Range"] == f"bytes 100-999/{len(plain)}"
    assert client.get(SHEET, headers=GZIP | {"Range": f"bytes={len(plain)}-"}).status_code == 416


def test_a_compressed_download_is_not_resumed_with_plain_bytes(client):
    resuming = {"Range": "bytes=100-", "If-Range": client.get(SHEET, headers=GZIP)["Last-Modified"]}
    reply = client.get(SHEET, headers=GZIP | resuming)
    assert (reply.status_code, gzip.decompress(reply.content)) == (200, client.get(SHEET).content)
