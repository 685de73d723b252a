"""One game with no human: setting it up, replaying it, and its trace. Nothing here is stored."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from cards.engine.card import ACE
from cards.engine.describing import idle_rules, rules_in_words
from cards.engine.notation import write_cards
from cards.inputs.setups import deal_warnings
from cards.narration import trace
from cards.narration.pickup_note import chance_note
from cards.narration.sentences import Narrator, war_name
from cards.site import links
from cards.site.errors import TEXT
from cards.site.forms import as_form_data, note_what_is_ignored
from cards.site.http import CSV, Request, download
from cards.site.links import Link, read_link
from cards.site.play.scene import stacks, war_scene
from cards.site.play.seats import Seat
from cards.site.play.table import WarTable
from cards.site.play.timeline import Timeline, require_playable, timeline_of
from cards.site.sharing import public_link

from .forms import WatchForm
from .lead_chart import lead_chart

MOST_MARKS = 500  # Clicks on the chart snap to this many wars, which keeps the page small.


@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: Request) -> HttpResponse:
    if request.method != "POST":
        form = WatchForm(as_form_data(request.GET))
        note_what_is_ignored(request, form)
    elif (form := WatchForm(request.POST)).is_valid():
        return redirect(links.replay_url(form.setup, form.names(), form.typed.notes, flip="end"))
    return render(request, "replay/watch.html", {"form": form})


def flip_context(link: Link) -> dict[str, Any]:
    """The part of the page that shows the flip which the link leads to."""
    timeline = timeline_of(link.setup)
    number = _flip_number(link, timeline)
    game, flip = timeline.at(number, link.names)
    scene = war_scene(WarTable("", game, [Seat(each.name) for each in game.players], flip))
    view = [("flip", str(number))]
    if link.stacks:
        view.append(("stacks", "on"))
    return {
        "flip_number": number,
        "flip_url": f"{reverse('replay')}?{urlencode(link.query + view)}",
        "scene": scene,
        "said": scene.said if flip else Narrator(game).deal(),
        "stacks": stacks(game, flip) if link.stacks else None,
    }


def _flip_number(link: Link, timeline: Timeline) -> int:
    """The flip that a link names, after any step that it asks for. Too far is the end."""
    if link.battle is not None:
        return timeline.opening_of(link.battle)
    now = min(link.flip, timeline.flips)
    steps = {
        "start": 0,
        "back": max(now - 1, 0),
        "forward": min(now + 1, timeline.flips),
        "war": now + 1 if timeline.is_in_war(now) else timeline.war_after(now),
        "end": timeline.flips,
    }
    return steps.get(link.go, now)


@require_safe
def replay(request: Request) -> HttpResponse:
    if not request.GET:
        return redirect("watch")
    link = read_link(request.GET)
    setup, timeline = link.setup, timeline_of(link.setup)
    ended, last = timeline.at(timeline.flips, link.names)
    assert last, "every game has a flip"
    names = [player.name for player in ended.players]
    dealt = replace(setup, hands=setup.deal(), shuffle_hands=False, swapped=False)
    # A result is kept from whoever gets the link, but a loop is shared for its result.
    opens_at = [("flip", "end")] if ended.loop else []
    context = flip_context(link) | {
        "game_link": link,
        "ended": ended,
        "is_at_end": _flip_number(link, timeline) == timeline.flips,
        "narrator": Narrator(ended),
        "reason": Narrator(ended).reason(last),
        "chart": lead_chart(timeline.held(), timeline.war_battles, names, ended.loop),
        "war_battles": ",".join(map(str, timeline.war_battles[:MOST_MARKS])),
        "trace_query": urlencode(link.query),
        "form_url": links.form_url("watch", setup, link.names, game=str(setup.game)),
        "hands": "\n".join(map(write_cards, setup.deal())),
        "hands_url": links.form_url("watch", dealt, link.names, game=str(setup.game)),
        "rules": rules_in_words(setup),
        "notes": [*link.deal_notes.sentences, *deal_warnings(setup), *idle_rules(setup)],
        "chance_note": chance_note(setup),
        "share": public_link(request, f"{request.path}?{urlencode(link.query + opens_at)}"),
    }
    return render(request, "replay/page.html", context)


@require_safe
def step(request: Request) -> HttpResponse:
    context = flip_context(read_link(request.GET))
    if not request.htmx:
        return redirect(context["flip_url"])
    return render(request, "replay/page.html#step", context)


@require_safe
def story(request: Request) -> HttpResponse:
    """How a game went. It is played again for this, so a table's ending comes first and asks."""
    link = read_link(request.GET)
    timeline = timeline_of(link.setup)
    game, _ = timeline.at(timeline.flips, link.names)
    if not request.htmx:
        link.envelope.show_notes(request)
    numbers = {str(player.number): player.number for player in game.players}
    you = numbers.get(request.GET.get("you", ""))
    names = [player.name for player in game.players]
    context = {
        "game": game,
        "chart": lead_chart(timeline.held(), timeline.war_battles, names, game.loop),
        "biggest_war": _biggest_war(timeline, Narrator(game, you)),
    }
    if link.setup.rules.ranking == "ace-high":
        aces = [[card for card in hand if card.value == ACE] for hand in game.deal]
        context["aces_dealt"] = list(zip(names, aces, strict=True))
    template = "replay/story.html#story" if request.htmx else "replay/story.html"
    return render(request, template, context)


def _biggest_war(timeline: Timeline, narrator: Narrator) -> str:
    war = timeline.biggest_war
    if not war:
        return "There was no war in this game."
    taken = f"{narrator.does(war.taker, 'take')} them" if war.taker else "Nobody takes them"
    kind = f", a {war_name(war.depth).lower()}" if 1 < war.depth < 5 else ""
    return f"{war.on_table} cards in battle {war.battle:,}{kind}. {taken}."


@require_safe
def trace_file(request: Request, kind: str) -> HttpResponse:
    link = read_link(request.GET)
    link.envelope.require_exact()
    setup = link.setup
    write, content_type = (trace.as_csv, CSV) if kind == "csv" else (trace.as_text, TEXT)
    require_playable(setup)
    response = HttpResponse(write(setup, link.names), content_type)
    return download(response, f"war-seed-{setup.seed}-game-{setup.game}.{kind}")
