from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0005_kept_pages"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="host_seen",
            field=models.DateTimeField(null=True),
        ),
    ]
