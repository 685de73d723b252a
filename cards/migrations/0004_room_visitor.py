from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0003_room"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="visitor",
            field=models.CharField(db_default="", max_length=32),
        ),
    ]
