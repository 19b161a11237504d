"""`--lan` on made-up interfaces. The socket is put on loopback."""

import subprocess
import sys
from types import SimpleNamespace

import httpx
import ifaddr
import psutil
import pytest

from numgame.server.lan import chosen_first, lan_addresses, qr_code

SCRIPT = """
import ifaddr, psutil, socket
from numgame.cli import main
found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.0.9", "wlan0": "192.168.1.7"}
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()
]
psutil.net_if_stats = dict
listen = socket.create_server
def on_loopback(address, **options):
    print(address[0])
    return listen(("127.0.0.1", 0), **options)
socket.create_server = on_loopback
main()
"""


@pytest.mark.parametrize(
    ("flag", "address", "other"),
    [
        ("--lan", "192.168.1.7", "docker0"),
        ("--lan-address=docker0", "172.17.0.1", "wlan0"),
    ],
)
def test_the_address_its_qr_code_and_a_warning_are_printed(flag, address, other):
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT, "serve", "--database", ":memory:"]
    with subprocess.Popen([*command, flag], stdout=-1, encoding="utf-8") as server:
        try:
            assert server.stdout.readline() == "0.0.0.0\n"
            url = server.stdout.readline().split()[2]
            host, port = url.removeprefix("http://").split(":")
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
                statuses = [
                    client.get("/", headers={"Host": name}, timeout=60).status_code
                    for name in (f"{host}:{port}", "elsewhere.example")
                ]
                table = client.post("/tables", json={"game": "farkle", "open_seats": 1}).json()
        finally:
            server.terminate()
        printed = server.stdout.read()
    assert (host, statuses) == (address, [200, 403])
    assert table["address"] == url
    assert printed.startswith(qr_code(url))
    assert "Anyone on this network" in printed
    assert f":{port} ({other})" in printed


@pytest.fixture
def connect(monkeypatch):
    """Adds an adapter. Only on Windows does its description differ from its name."""
    adapters, states = [], {}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    def connect(name, address, description=None, prefix=24, isup=True, flags=""):
        own = ifaddr.IP(address, prefix, name)
        adapters.append(ifaddr.Adapter(name, description or name, [own]))
        states[name] = SimpleNamespace(isup=isup, flags=flags)

    return connect


@pytest.mark.parametrize("real", ["192.168.1.7", "10.200.0.7", "172.20.10.2"])
@pytest.mark.parametrize(
    ("name", "details"),
    [
        *((name, {}) for name in ("wg0", "tun0", "utun3", "cni0", "podman0", "lxdbr0", "ztabc")),
        ("office", {}),
        ("bridge100", {}),
        ("en7", {"flags": "up,pointopoint"}),
        ("en7", {"prefix": 32}),
        ("eth0", {"isup": False}),
        ("vEthernet (WSL)", {"description": "Hyper-V Virtual Ethernet Adapter"}),
        ("Ethernet 2", {"description": "TAP-Windows Adapter V9"}),
        ("Ethernet 3", {"description": "VirtualBox Host-Only Ethernet Adapter"}),
        ("Ethernet 4", {"description": "Fortinet SSL VPN Adapter"}),
    ],
    ids=str,
)
def test_a_physical_adapter_comes_first(connect, real, name, details):
    connect(name, "10.0.0.2", **details)
    connect("Wi-Fi", real, "Intel(R) Wireless-AC 9560")
    assert lan_addresses() == [(real, "Wi-Fi"), ("10.0.0.2", name)]


def test_an_address_or_an_adapter_can_be_chosen(connect, run):
    assert "no network" in run("serve", "--lan", status=2).stderr
    connect("wlan0", "192.168.1.7")
    connect("wg0", "10.8.0.2")
    for choice in ("10.8.0.2", "WG0"):
        assert [each.adapter for each in chosen_first(lan_addresses(), choice)] == ["wg0", "wlan0"]
    refused = run("serve", "--lan-address", "10.8.0.3", status=2).stderr
    assert "it has 192.168.1.7 (wlan0), 10.8.0.2 (wg0)" in refused
