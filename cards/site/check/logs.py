"""A program's log before the referee. It is never stored: a link holds only its faulty battle."""

from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from cards.checker.judging import Fault, judge
from cards.checker.log import Held, Position
from cards.engine import Card
from cards.engine.describing import rules_in_brief
from cards.limits import MAX_LOG_BYTES
from cards.site.envelope import ASK_AGAIN, BrokenLink
from cards.site.forms.query import as_form_data, envelope_for
from cards.site.http import Request
from cards.site.jobs.middleware import LOG_TOO_LARGE
from cards.site.sharing import public_link

from .addresses import BATTLE_NAMES, VERSION, battle_query, read_battle
from .forms import LogForm


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Request) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": MAX_LOG_BYTES, "too_large": LOG_TOO_LARGE}
    if request.method == "POST":
        form = LogForm(request.POST.dict(), request.FILES)
        if form.is_valid():
            context |= _ruling_shown(request, form)
    else:
        form = LogForm(as_form_data(request.GET))
        context |= _link_shown(request, form)
    return render(request, "check/log.html", context | {"form": form})


def _ruling_shown(request: Request, form: LogForm) -> dict[str, Any]:
    ruling = form.ruling
    verdict, *remarks = ruling.answer
    shown = {
        "answer": {"headline": verdict, "remarks": remarks, "is_good": ruling.verdict == "right"},
        "rules": ruling.rules,
        "first": _hands(ruling.first_position),
    }
    if fault := ruling.fault:
        shown |= _fault_shown(fault)
        # A link cannot show what takes more than one battle to see, such as the same deal twice.
        if judge(fault.step, ruling.rules, ruling.counting):
            query = battle_query(fault.step, ruling.rules, ruling.counting)
            shown["share"] = public_link(request, f"{request.path}?{urlencode(query)}")
    return shown


def _link_shown(request: Request, form: LogForm) -> dict[str, Any]:
    envelope = envelope_for(form, request.GET, checked_names=BATTLE_NAMES, version=VERSION)
    if not request.GET.keys() & {"check", "before"}:
        return {"doubt": " ".join(envelope.notes)}
    envelope.require_exact()  # A hand that was cut short would look like cards that vanished.
    if not form.is_valid():
        raise BrokenLink(f"The rules in this link are wrong. {ASK_AGAIN}")
    rules = form.setup.rules
    step = envelope.read(lambda opened: read_battle(opened.given))
    fault = judge(step, rules, form.counting)
    if not fault:
        return {"answer": {"headline": "The battle in this link is right.", "is_good": True}}
    answer = {
        "asked": f"From a program’s log. {rules_in_brief(rules)}.",
        "headline": fault.headline,
        "remarks": fault.facts,
    }
    return {"answer": answer, "rules": rules, **_fault_shown(fault)}


def _fault_shown(fault: Fault) -> dict[str, Any]:
    step = fault.step
    return {
        "step": step,
        "before": _hands(step.before),
        "expected": fault.expected and _hands(fault.expected, step.after),
        "after": step.after and _hands(step.after, fault.expected),
    }


def _hands(position: Position, other: Position | None = None) -> list[dict[str, Any]]:
    return [_hand(*pair) for pair in zip(position, other or position, strict=True)]


def _hand(held: Held, other: Held) -> dict[str, Any]:
    """The stack and the pile, with a mark on each card that the other hand lacks."""
    left = Counter(other.cards)

    def is_marked(card: Card) -> bool:
        left[card] -= 1
        return left[card] < 0

    parts = [[(card, is_marked(card)) for card in part] for part in held]
    return {"count": len(held.cards), "parts": parts, "has_marks": bool(-left)}
