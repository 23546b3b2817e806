from types import SimpleNamespace

import pytest

from dicecup.server import addresses

VIRTUAL = [
    "Hyper-V Virtual Ethernet Adapter #2",
    "VirtualBox Host-Only Ethernet Adapter",
    "VMware Virtual Ethernet Adapter for VMnet8",
    "Microsoft Wi-Fi Direct Virtual Adapter",
    "TAP-Windows Adapter V9",
    "WireGuard Tunnel",
    "Tailscale Tunnel",
    "vEthernet (WSL)",
    "bridge100",
    "vboxnet0",
    "lxdbr0",
    "utun4",
]


@pytest.fixture
def ranked(monkeypatch):
    def rank(*adapters):
        found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
        return addresses.lan_addresses()

    return rank


@pytest.mark.parametrize("real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "en0"])
@pytest.mark.parametrize("virtual", VIRTUAL)
def test_a_virtual_adapter_comes_after_a_real_one(ranked, real, virtual):
    assert ranked((virtual, "172.20.0.7"), (real, "192.168.1.5")) == ["192.168.1.5", "172.20.0.7"]


def test_wifi_comes_before_a_cable(ranked):
    assert ranked(("enp3s0", "10.0.0.9"), ("wlp2s0", "192.168.43.17"))[0] == "192.168.43.17"


def test_of_two_alike_the_machines_own_network_comes_last(ranked):
    switches = ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"), ("Hyper-V Virtual Ethernet Adapter #2", "10.0.0.9")
    assert ranked(*switches)[0] == "10.0.0.9"
