"""What the forms hold when their pages open: the last choices, or else what a link says."""

from cards.site.forms.query import as_form_data
from cards.site.http import Request
from cards.site.play.choices import last_choices, last_name_and_avatar
from cards.site.play.seats import COMPUTERS
from cards.site.play.slots import DEVICE_SLOT, SOLO_SLOT

from .forms import RULE_FIELDS


def with_link(request: Request, remembered: dict[str, str]) -> dict[str, str]:
    """A link that gives any rule means a whole game, so no remembered rule is mixed into it."""
    linked = as_form_data(request.GET)
    if any(linked.get(field) for field in RULE_FIELDS):
        remembered = without_rules(remembered)
    return remembered | linked


def without_rules(choices: dict[str, str]) -> dict[str, str]:
    return {field: text for field, text in choices.items() if field not in RULE_FIELDS}


def solo_choices(request: Request) -> dict[str, str]:
    if remembered := last_choices(request.session, "solo"):
        return remembered | last_name_and_avatar(request.session)
    return last_name_and_avatar(request.session) | _names_at_solo_table(request)


def together_choices(request: Request) -> dict[str, str]:
    if remembered := last_choices(request.session, "together"):
        return remembered | last_name_and_avatar(request.session)
    return own_choices(request) | _company_at_device_table(request)


def own_choices(request: Request) -> dict[str, str]:
    name = _names_at_solo_table(request).get("name", "")
    return {"name": name} | last_name_and_avatar(request.session)


# Earlier releases remembered no choices, but their stored games have the players' names.


def _names_at_solo_table(request: Request) -> dict[str, str]:
    table = SOLO_SLOT.load(request.session)
    if not table:
        return {}
    names = {"name": table.seats[0].name, "computer": table.seats[1].name}
    unnamed = ("You", "Computer", *COMPUTERS.values())
    return {field: name for field, name in names.items() if name not in unnamed}


def _company_at_device_table(request: Request) -> dict[str, str]:
    table, data = DEVICE_SLOT.load(request.session), {}
    for number, seat in enumerate(table.seats if table else (), 1):
        data["players"] = str(number)
        if seat.is_computer:
            data[f"computer_{number}"] = "on"
        elif seat.name != f"Player {number}":
            data["name" if number == 1 else f"name_{number}"] = seat.name
    return data
