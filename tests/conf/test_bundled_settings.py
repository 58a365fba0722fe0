"""The bundled game's settings, as the other tests use them."""

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string
from evennia.objects.models import ObjectDB
from evennia.utils.create import create_object


@pytest.mark.parametrize("name", ["Mara", "Dom"])
def test_each_test_has_its_own_objects(db, name):
    character = create_object(settings.BASE_CHARACTER_TYPECLASS, key=name)
    assert isinstance(character, import_string(settings.BASE_CHARACTER_TYPECLASS))
    assert [each.key for each in ObjectDB.objects.all()] == [name]
    assert ObjectDB.get_all_cached_instances() == [character]


def test_the_migrations_match_the_models(db, settings, capsys):
    settings.MIGRATION_MODULES = {}
    call_command("makemigrations", "lamush", dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
