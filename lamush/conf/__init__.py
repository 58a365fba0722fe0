"""Settings. A game imports this while Django is still unconfigured, so it imports no Django."""

from lamush.conf.installer import install

__all__ = ["install"]
