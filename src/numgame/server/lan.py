"""This machine's addresses on the local network, as its interfaces give them."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale", "vmnet")


def lan_addresses() -> list[str]:
    """The likeliest first: a home network's, on an interface that is no bridge or tunnel."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(own.ip) for own in adapter.ips if own.is_IPv4):
            if not address.is_loopback:
                is_virtual = adapter.nice_name.startswith(_VIRTUAL)
                found.append(
                    (is_virtual, address.is_link_local, not address.is_private, str(address))
                )
    return [address for *_, address in sorted(found)]


def qr_code(text: str) -> str:
    drawn = io.StringIO()
    segno.make(text, micro=False).terminal(drawn, border=2, compact=True)
    return drawn.getvalue()


def qr_picture(text: str) -> bytes:
    """An SVG that fills whatever room it is given."""
    drawn = io.BytesIO()
    segno.make(text, micro=False).save(drawn, kind="svg", light="white", omitsize=True)
    return drawn.getvalue()
