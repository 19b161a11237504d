"""`--lan` on made-up interfaces. The socket is put on loopback."""

import subprocess
import sys

import httpx

from numgame.server.lan import qr_code

SCRIPT = """
import ifaddr, socket
from numgame.cli import main
found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.0.9", "wlan0": "192.168.1.7"}
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()
]
listen = socket.create_server
def on_loopback(address, **options):
    print(address[0])
    return listen(("127.0.0.1", 0), **options)
socket.create_server = on_loopback
main()
"""


def test_the_address_its_qr_code_and_a_warning_are_printed():
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT, "serve", "--database", ":memory:"]
    with subprocess.Popen([*command, "--lan"], stdout=-1, encoding="utf-8") as server:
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
    assert (host, statuses) == ("192.168.1.7", [200, 403])
    assert table["address"] == url
    assert printed.startswith(qr_code(url))
    assert "Anyone on this network" in printed
