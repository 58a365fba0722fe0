"""Where a game listens. Read from its settings, since those have the last word."""

import errno
import socket
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from click import ClickException


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_wildcard(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def name(self) -> str:
        """The host as someone would type it: a wildcard is not a place to connect to."""
        return socket.gethostname() if self.is_wildcard else self.host

    @property
    def url(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"http://{name}:{self.port}/"

    def probe(self) -> None:
        """Raise OSError if nothing could listen here."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        socket.create_server(self, family=family).close()


@dataclass(frozen=True)
class Addresses:
    base: list[Address]
    """Telnet's, even when it is switched off: --host and --port set these, and the rest follow."""
    telnet: list[Address]
    web: list[Address]
    others: list[Address]
    tls: list[Address]
    public_url: str
    """Where a proxy serves the pages, or nothing."""

    @classmethod
    def of(cls, settings: Any) -> Self:
        try:
            return cls._read(settings)
        except (AttributeError, TypeError, ValueError) as error:
            raise ClickException(f"The port settings are broken: {error}.") from error

    @classmethod
    def _read(cls, settings: Any) -> Self:
        hosts = settings.TELNET_INTERFACES
        base = [Address(host, port) for host in hosts for port in settings.TELNET_PORTS]
        telnet = base if settings.TELNET_ENABLED else []
        web, others = [], [Address(settings.AMP_INTERFACE, settings.AMP_PORT)]
        if settings.WEBSERVER_ENABLED:
            for public, internal in settings.WEBSERVER_PORTS:
                web += [Address(host, public) for host in settings.WEBSERVER_INTERFACES]
                others.append(Address("127.0.0.1", internal))
            if settings.WEBCLIENT_ENABLED and settings.WEBSOCKET_CLIENT_ENABLED:
                others.append(
                    Address(settings.WEBSOCKET_CLIENT_INTERFACE, settings.WEBSOCKET_CLIENT_PORT)
                )
        hosts = settings.SSL_INTERFACES if settings.SSL_ENABLED else []
        tls = [Address(host, port) for host in hosts for port in settings.SSL_PORTS]
        public_url = str(getattr(settings, "LAMUSH_PUBLIC_URL", "") or "").removesuffix("/")
        return cls(base, telnet, web, others, tls, public_url)

    def ways_in(self) -> list[str]:
        """One address of each kind, by the game's public name if it has one."""
        public = urlsplit(self.public_url).hostname
        ways = [
            f"{kind} {public if public and at.is_wildcard else at.name} {at.port}"
            for kind, addresses in (("telnet", self.telnet), ("telnet over TLS", self.tls))
            for at in addresses[:1]
        ]
        return ways + [f"open {self.public_url + '/' if public else at.url}" for at in self.web[:1]]

    def require(self, host: str | None, port: int | None) -> None:
        """Refuse to listen anywhere but where the command line asked."""
        if port and port not in (address.port for address in self.base):
            raise ClickException("This game's settings fix TELNET_PORTS. Leave out --port.")
        if host and host not in (address.host for address in self.base):
            raise ClickException("This game's settings fix TELNET_INTERFACES. Leave out --host.")

    def check_free(self) -> None:
        """Fail before the slow part of a boot, and before joining another game's Portal."""
        for address in self.telnet + self.web + self.others + self.tls:
            try:
                address.probe()
            except (OSError, OverflowError, TypeError) as error:
                if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                    raise ClickException(
                        f"Port {address.port} is already in use. "
                        "Stop whatever holds it, or choose another range with --port."
                    ) from error
                raise ClickException(
                    f"Cannot listen on {address.host} port {address.port}: {error}"
                ) from error
