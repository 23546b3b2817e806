"""Who a request comes from, and the address under which other phones reach this server."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import ifaddr
from aiohttp import web

from dicecup.server.options import Options

# Containers and tunnels have addresses too, but no phone in the room can reach them.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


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
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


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
