"""Where a server listens, and who may reach it."""

import hmac
import ipaddress
import re
from dataclasses import dataclass, field, replace

from ontostore.errors import InputError

SHORTEST_TOKEN = 16
_TOKEN = re.compile(rf"[A-Za-z0-9._~-]{{{SHORTEST_TOKEN},}}")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d+)?")
_MAKE_TOKEN = "set ONTOSTORE_TOKEN to a secret, such as the output of `openssl rand -hex 16`"


@dataclass(frozen=True)
class Access:
    """`names` are host names that lead here, as through a proxy. Being reachable by others takes a `token`."""

    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        address = _address(self.host)
        is_loopback = address.is_loopback if address else self.host == "localhost"
        if self.token is None and (self.names or not is_loopback):
            where = self.names[0] if is_loopback else self.host
            raise InputError(f"Other machines can reach {where!r}, so it needs a token; {_MAKE_TOKEN}.")
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError(
                f"A token needs {SHORTEST_TOKEN} or more letters, digits or hyphens; {_MAKE_TOKEN}."
            )

    def for_participants(self) -> "Access":
        """Their link holds a digest of the token, so it does not open a page that has the same one."""
        return replace(
            self, token=self.token and hmac.digest(self.token.encode(), b"study", "sha256")[:16].hex()
        )

    def answers_to(self, host_header: str) -> bool:
        """A stranger's page can point its own name at this machine, but it cannot do that with an address."""
        if not (found := _HOST.fullmatch(host_header.lower())):
            return False
        name = found[1] or found[2]
        return bool(_address(name)) or name in map(str.lower, ("localhost", self.host, *self.names))

    def url(self, port: int) -> str:
        address = _address(self.host)
        host = "localhost" if address and address.is_unspecified else self.host
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{port}/" + (f"?token={self.token}" if self.token else "")


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
