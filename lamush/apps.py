"""The Django app."""

from django.apps import AppConfig


class LamushConfig(AppConfig):
    name = "lamush"
    verbose_name = "Combat"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from lamush.typeclasses import watch

        watch.connect()
