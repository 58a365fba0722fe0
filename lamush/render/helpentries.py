"""The module that `install` adds to FILE_HELP_ENTRY_MODULES. Evennia imports it as it starts."""

from lamush.combat import rulesfile
from lamush.conf import options
from lamush.render.helpfiles import entries

try:
    _rules = options.unchecked_rules()
except rulesfile.RulesError:
    # Raising here would break Evennia's start, before anything could report the rules file.
    _rules = rulesfile.defaults()

HELP_ENTRY_DICTS = entries(_rules)
