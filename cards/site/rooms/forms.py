"""Taking a seat in a room."""

from cards.site.forms.fields import Form, name_field, read_other_name


class JoinForm(Form):
    name = name_field("Your name", read=read_other_name)
