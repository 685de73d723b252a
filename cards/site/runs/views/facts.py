"""What is known about War. The figures stand in the template, and tests hold them to the engine."""

from django.http import HttpResponse, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cards.site.http import Request
from cards.site.runs.starting import render_with_ticket

# Clément Courbet's deal, from Delahaye and Mathieu's records at github.com/cristal-smac/bataille.
RECORD = (
    "8S 5S JS KS QS 10S 9S 2S 3S 7S AS 3H 7H 3D QH 7D 2H AH 2D QD 6S KH 6H KD 5H 8H",
    "10H 10D JH 8D 9H 5D 10C 7C JD JC 4S 4H 6D 4D 9D AD 4C QC 8C 3C 5C KC 2C 9C 6C AC",
)
RECORD_RULES = QueryDict("face-down=0&short=lose&pickup=latest-first")


@require_safe
@never_cache
def facts(request: Request) -> HttpResponse:
    context = {"record": RECORD, "record_rules": RECORD_RULES}
    return render_with_ticket(request, "runs/facts.html", context)
