"""The migrations keep up with the models."""

from django.core.management import call_command


def test_no_change_to_a_model_lacks_its_migration(db, settings):
    settings.MIGRATION_MODULES = {}  # the other tests run without any
    # This exits, after printing what is missing, if `makemigrations` would write a file.
    call_command("makemigrations", "lamush", check=True, dry_run=True)
