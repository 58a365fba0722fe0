"""The bundled game's telnet protocol."""

from django.conf import settings

from lamush.conf import nodelay


class TelnetProtocol(nodelay.TelnetProtocol):
    def connectionMade(self) -> None:
        super().connectionMade()
        if not settings.MXP_ENABLED:
            # Evennia waits for an answer about MXP even when it did not ask, and so would tell the
            # Server the client's width and screen reader only after a two-second timeout.
            self.handshake_done()
