"""Who a request comes from, whether it came safely, and the address under which other phones reach this server."""

import re
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

import ifaddr
from aiohttp import web

from dicecup.server.options import Options

# Not Python's `is_private`, which takes in 6to4, Teredo and more, and leaves out the range that Tailscale uses.
_PRIVATE = [
    ip_network(network)
    for network in (
        "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10",
        "::1", "fc00::/7", "fe80::/10",
    )
]  # fmt: skip
_WITH_PORT = re.compile(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$")
# Containers, virtual machines and tunnels have addresses too, but no phone in the room can reach them.
# Linux and macOS give an adapter a short name, known by how it starts; Windows describes it in words.
_VIRTUAL_NAMES = (
    "docker", "br-", "veth", "virbr", "lxc", "lxd", "incus", "podman", "cni", "flannel", "bridge", "vmnet", "vmenet",
    "vboxnet", "vnic", "feth", "tun", "tap", "utun", "ppp", "ipsec", "wg", "zt",
)  # fmt: skip
_VIRTUAL_WORDS = (
    "virtual", "hyper-v", "vmware", "parallels", "loopback", "bluetooth", "vpn", "tunnel", "wintun", "wireguard",
    "tailscale", "zerotier", "hamachi", "anyconnect", "nordlynx",
)  # fmt: skip
_WIRELESS_WORDS = ("wi-fi", "wifi", "wireless", "wlan", "802.11")


def client_of(request: web.Request, options: Options) -> str:
    """The nearest address that is not a configured proxy; what lies beyond it is the client's own say."""
    address = _parse(request.remote or "")
    if _is_proxy(address, options):
        for hop in reversed(_listed(request, "X-Forwarded-For")):
            address = _parse(hop) or address
            if not _parse(hop) or not _is_proxy(address, options):
                break
    # One household or phone holds a whole /64.
    return str(IPv6Network((int(address), 64), strict=False)) if isinstance(address, IPv6Address) else str(address)


def came_safely(request: web.Request, options: Options) -> bool:
    """False if it crossed the internet as plain http. No header makes up for a connection that comes from there."""
    peer = _parse(request.remote or "")
    is_proxy = _is_proxy(peer, options)
    if not is_proxy and (peer is None or _is_public(peer)):
        return False
    schemes = _schemes(request)
    if is_proxy and not schemes and options.public_url:
        schemes = {options.public_url.partition(":")[0]}
    # A tunnel on this machine need not be named. Any other private address may only be passing a stranger's words on.
    if (is_proxy or (peer and peer.is_loopback)) and schemes and schemes <= {"https", "wss"}:
        return True
    # Docker's published port and an ssh tunnel hide the visitor, but not the address that the visitor asked for.
    seen = [peer, *map(_parse, [*_visitors(request), request.headers.get("Host", "")])]
    return not any(address and not address.is_unspecified and _is_public(address) for address in seen)


def base_url(request: web.Request, options: Options) -> str | None:
    """The address to put in links, or None where the one that the page was opened under will do."""
    if options.public_url:
        return options.public_url
    host, port, *_ = request.get_extra_info("sockname") or ("", 0)
    # A tunnel or a proxy also connects on loopback, but under an address that everyone can reach.
    is_direct = request.host.endswith(f":{port}") and not (_schemes(request) or _visitors(request))
    if options.on_the_network and (address := _parse(host)) and address.is_loopback and is_direct:
        return next((url_of(address, port) for address in lan_addresses()), None)
    return None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on private networks, the likeliest to be the room's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower(), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local or _is_public(address))
    ]
    return [str(address) for _, address in sorted(found, key=lambda each: _doubts(*each))]


def _doubts(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """What speaks against an address being the room's, the weightiest first."""
    is_virtual = adapter.startswith(_VIRTUAL_NAMES) or any(word in adapter for word in _VIRTUAL_WORDS)
    is_wireless = adapter.startswith("wl") or any(word in adapter for word in _WIRELESS_WORDS)
    # A machine takes the first address of a network that it has made up itself, whatever the adapter is called.
    is_own_network = address.packed[-1] == 1
    return is_virtual, not address.is_private, not is_wireless, is_own_network


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listed(request: web.Request, header: str) -> list[str]:
    return [item.strip() for line in request.headers.getall(header, []) for item in line.split(",")]


def _visitors(request: web.Request) -> list[str]:
    """Whom proxies say that they forward for."""
    standard = [hop["for"] for hop in request.forwarded if "for" in hop]
    return _listed(request, "X-Forwarded-For") + _listed(request, "X-Real-IP") + standard


def _schemes(request: web.Request) -> set[str]:
    """How proxies say that they were reached."""
    standard = [hop["proto"] for hop in request.forwarded if "proto" in hop]
    return {scheme.lower() for scheme in _listed(request, "X-Forwarded-Proto") + standard}


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    return not any(address in network for network in _PRIVATE)


def _is_proxy(address: IPv4Address | IPv6Address | None, options: Options) -> bool:
    return address is not None and any(address in network for network in options.trusted_proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(_WITH_PORT.sub(r"\1\2", text))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
