"""What the hosting tests do to a command or a site, whichever way it was started."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

from scripts.support.server import ROOT, Visitor, environment, wait_until


def war_after(preparation=""):
    """The `war` command, in a process that first runs some Python."""
    lines = ["import sys", f"sys.path.insert(0, {str(ROOT)!r})", preparation]
    return [sys.executable, "-c", "\n".join([*lines, "from warsite.cli import main", "main()"])]


def war_and_its_workers_after(folder, preparation):
    """The same from a script, which each worker process runs again as it starts."""
    *start, _ = war_after(preparation)[-1].splitlines()
    script = folder / "prepared_war.py"
    script.write_text("\n".join([*start, "if __name__ == '__main__': main()"]))
    return [sys.executable, str(script)]


def run(command, *arguments, cwd=None, **settings):
    return subprocess.run(
        [*map(str, [*command, *arguments])],
        cwd=cwd,
        env=environment(**settings),
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )


def refusal(result):
    """The one sentence that a command failed with."""
    assert result.returncode != 0
    assert result.stdout == ""
    assert re.fullmatch(r"[A-Z][^\n]*\.\n", result.stderr), result.stderr
    return result.stderr


def flip(visitor):
    """Flip once, in a new game if there is none, and return the reply."""
    if 'name="turn"' not in visitor.get("/play/").text:
        visitor.post("/play/start/", {"name": "Ada"})
    return visitor.post("/play/flip/", {"turn": turn(visitor)})


def turn(visitor):
    return visitor.get("/play/").field("turn")


def start_run(visitor, games=10):
    reply = visitor.post("/simulate/", {"games": games, "seed": 7})
    assert reply.path.startswith("/results/"), reply.status
    return reply.path


def figures(url, path):
    """A run's results, as a stranger with its link gets them once it has ended."""
    address = path.removesuffix("/") + ".json"
    wait_until(lambda: Visitor(url).get(address).status != 202)
    return json.loads(Visitor(url).get(address).text)


def check_site(url, games):
    """A visitor can flip and simulate, and gets every static file that the pages name."""
    visitor = Visitor(url)
    first, second = flip(visitor), flip(visitor)
    assert first.field("turn") != second.field("turn")

    path = start_run(visitor, games)
    assert figures(url, path)["games"] == games

    files = set(re.findall(r'"(/static/[^"#]+)', second.text + visitor.get(path).text))
    assert {"css", "js", "svg"} <= {file.partition("?")[0].rpartition(".")[2] for file in files}
    assert [file for file in files if visitor.get(file).status != 200] == []


def check_room(hosts_url, friends_url):
    """A friend who is waiting for news gets the host's card, and then the flip is played."""
    ann, bob = Visitor(hosts_url), Visitor(friends_url)
    room = ann.post("/together/invite/", {"name": "Ann"}).path
    bob.post(f"{room}join/", {"name": "Bob"})
    turn = {"turn": ann.post(f"{room}start/").field("turn")}
    page = bob.get(room)
    seen = re.search(r'data-seen="(\d+)"', page.text)[1]
    with ThreadPoolExecutor(1) as pool:
        address = f"{room}news/?stage={page.field('stage')}&seen={seen}"
        news = pool.submit(bob.get, address, **{"HX-Request": "true"})
        assert not wait([news], timeout=0.5).done  # It is kept waiting, and holds up nobody.
        ann.post(f"{room}flip/", turn)
        assert "Waiting for you" in news.result().text
    assert bob.post(f"{room}flip/", turn).field("turn").endswith(".1")
