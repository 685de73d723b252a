"""Filling a form in from a query string."""

from django.http import QueryDict

from .deal import HANDS, NAMES, STYLE
from .rules import as_shown


def as_form_data(query: QueryDict, **defaults: str) -> dict[str, str]:
    """A query string, which is spelled as on the command line, as the data of a deal form."""
    data = defaults | {name: str(query[name]) for name in query}
    data |= zip(HANDS, query.getlist("hand"), strict=False)
    data |= zip(NAMES, query.getlist("name"), strict=False)
    if len(query.getlist("hand")) > 2:
        data.setdefault("players", str(len(query.getlist("hand"))))
    for switch in ("shuffle-hands", "swapped", "top-last"):
        if switch in query:
            data[switch.replace("-", "_")] = "on" if str(query[switch]).lower() == "on" else ""
    return as_shown(data | {name: data[name].lower() for name in STYLE if name in data})
