"""Evennia's protocols with TCP_NODELAY, which `install(tune=True)` selects.

Without it, the second of two small writes waits some 40 ms for the first to be acknowledged, on
each hop from Server to Portal to player. Autobahn already sets it for websockets.
"""

from typing import Any

from evennia.server import amp_client
from evennia.server.portal import amp_server, telnet


class _NoDelay:
    def makeConnection(self, transport: Any) -> None:
        transport.setTcpNoDelay(True)
        super().makeConnection(transport)  # type: ignore[misc]


class TelnetProtocol(_NoDelay, telnet.TelnetProtocol):
    """The Portal's end of a player's connection."""


class AMPServerProtocol(_NoDelay, amp_server.AMPServerProtocol):
    """The Portal's end of the link to the Server."""


class AMPServerClientProtocol(_NoDelay, amp_client.AMPServerClientProtocol):
    """The Server's end of the link to the Portal."""


class _AMPClientFactory(amp_client.AMPClientFactory):
    """Evennia's factory reads AMP_CLIENT_PROTOCOL_CLASS, then builds its own class regardless."""

    def buildProtocol(self, addr: Any) -> Any:
        self.resetDelay()
        self.server.amp_protocol = self.protocol()
        self.server.amp_protocol.factory = self
        return self.server.amp_protocol


def start_plugin_services(server: Any) -> None:
    """Evennia's hook for Server plugins. It runs before the link to the Portal is opened."""
    host, port, _ = server.amp_service.args
    server.amp_service.args = (host, port, _AMPClientFactory(server))
