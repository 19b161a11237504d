"""This machine's addresses on the local network, as its interfaces give them."""

import io
import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
import psutil
import segno

from dice.support.checks import shown
from dice.support.errors import InputValueError

# By an interface's name on Linux and macOS, and by its name or description on Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|lx[cd]br|incusbr|cni|flannel|cali|podman|u?tun|tap|wg|zt|ppp|ipsec"
    r"|feth|vnic|vbox|vmnet|nordlynx|ham\d)"
    r"|docker|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|pangp|loopback|bluetooth",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(en|eth|wl)|ethernet|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_HOME = IPv4Network("192.168.0.0/16")


class LanAddress(NamedTuple):
    address: str
    adapter: str


def lan_addresses() -> list[LanAddress]:
    """The likeliest first: a home network's, on a physical adapter that is connected."""
    states, found = psutil.net_if_stats(), []
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if not own.is_IPv4 or (address := IPv4Address(own.ip)).is_loopback:
                continue
            names, state = (own.nice_name, adapter.nice_name), states.get(own.nice_name)
            is_tunnel = own.network_prefix > 30 or (state and "pointopoint" in state.flags)
            doubts = (
                bool(state and not state.isup),
                bool(is_tunnel) or any(map(_VIRTUAL.search, names)),
                address.is_link_local,
                not any(map(_PHYSICAL.search, names)),
                not address.is_private,
                address not in _HOME,
            )
            found.append((doubts, LanAddress(str(address), own.nice_name)))
    return [address for _, address in sorted(found)]


def chosen_first(addresses: list[LanAddress], choice: str | None) -> list[LanAddress]:
    """`choice` is an address, or an adapter's name."""
    if not addresses:
        raise InputValueError("this machine is on no network: connect it, or leave out --lan")
    if choice is None:
        return addresses
    wanted = choice.strip().casefold()
    chosen = [each for each in addresses if wanted in (each.address, each.adapter.casefold())]
    if not chosen:
        listed = ", ".join(f"{each.address} ({each.adapter})" for each in addresses)
        raise InputValueError(
            f"--lan-address {shown(choice)} is no address or adapter of this machine; "
            f"it has {listed}"
        )
    return chosen + [each for each in addresses if each not in chosen]


def qr_code(text: str) -> str:
    drawn = io.StringIO()
    segno.make(text, micro=False).terminal(drawn, border=2, compact=True)
    return drawn.getvalue()


def qr_picture(text: str) -> bytes:
    """An SVG that fills whatever room it is given."""
    drawn = io.BytesIO()
    segno.make(text, micro=False).save(drawn, kind="svg", light="white", omitsize=True)
    return drawn.getvalue()
