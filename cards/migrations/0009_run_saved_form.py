from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cards", "0008_drop_kept_pages")]
    operations = [migrations.AddField("run", "saved_form", models.JSONField(null=True))]
