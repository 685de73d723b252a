from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0006_room_host_seen"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="saved_notes",
            field=models.JSONField(default=dict),
        ),
    ]
