"""Who a request comes from, and the address under which other phones reach this server."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import ifaddr
from aiohttp import web

from dicecup.server.options import Options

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
        for hop in reversed(",".join(request.headers.getall("X-Forwarded-For", [])).split(",")):
            address = _parse(hop) or address
            if not _parse(hop) or not _is_proxy(address, options):
                break
    # One household or phone holds a whole /64.
    return str(IPv6Network((int(address), 64), strict=False)) if isinstance(address, IPv6Address) else str(address)


def base_url(request: web.Request, options: Options) -> str | None:
    """The address to put in links, or None where the one that the page was opened under will do."""
    if options.public_url:
        return options.public_url
    served = request.get_extra_info("sockname")
    on_this_machine = served and (address := _parse(served[0])) and address.is_loopback
    if on_this_machine and not _is_proxy(_parse(request.remote or ""), options) and options.on_the_network:
        return next((url_of(address, served[1]) for address in lan_addresses()), None)
    return None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on a network, the likeliest to be the room's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower(), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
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


def _is_proxy(address: IPv4Address | IPv6Address | None, options: Options) -> bool:
    return address is not None and any(address in network for network in options.trusted_proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
