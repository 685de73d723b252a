from django.db import migrations


class Migration(migrations.Migration):
    """Empty, since 0008 drops the table that older databases got here."""

    dependencies = [("cards", "0004_room_visitor")]
