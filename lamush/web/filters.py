"""Filters that every template of ours can use."""

from django.template import Library

from lamush.combat.rulesets import RULESETS

register = Library()


@register.filter
def ruleset_title(name: str) -> str:
    return RULESETS[name].title
