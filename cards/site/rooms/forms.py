"""Taking a seat in a room."""

from cards.site.forms.fields import Form, name_field
from cards.site.play.seat_fields import avatar_field, read_other_name


class JoinForm(Form):
    name = name_field("Your name", read=read_other_name)
    avatar = avatar_field()

    def given(self) -> dict[str, str]:
        """A name can be cleared, but no face only means that none was picked."""
        return {field: text for field, text in self.cleaned_data.items() if text or field == "name"}
