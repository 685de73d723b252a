from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("cards", "0007_run_saved_notes")]
    operations = [migrations.RunSQL("DROP TABLE IF EXISTS cards_kept_page", migrations.RunSQL.noop)]
