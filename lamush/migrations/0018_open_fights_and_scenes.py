"""Find the open fights and scene of a room or a storyteller without reading the finished ones."""

from django.db import migrations, models


def _index(model, column, name):
    return migrations.AddIndex(model, models.Index(fields=[column, "over"], name=name))


class Migration(migrations.Migration):
    dependencies = [("lamush", "0017_paths_and_forms")]

    operations = [
        _index("scene", "room", "lamush_scenes_in"),
        _index("fight", "room", "lamush_fights_in"),
        _index("fight", "storyteller", "lamush_fights_told"),
    ]
