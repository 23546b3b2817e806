"""How a server is set up. Time and secrets are among the options, so that tests neither wait nor guess."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Options:
    public_url: str | None = None
    on_the_network: bool = False  # listening on every address, not on one
    rate_limit: bool = True
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    legal: str | None = None  # the host's legal notice and privacy text
    site: Mapping[str, bytes | Path] | None = None  # with the app, by path, in place of the plain page
    pace: float = 1.0  # scales the pauses of bots, turn timers and the wait for a missing player
    clock: Callable[[], float] = time.time
    new_seed: Callable[[], str] = secrets.token_hex
