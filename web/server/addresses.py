"""Which of this machine's addresses the page is served on."""

from ipaddress import AddressValueError, IPv4Address, IPv4Network

import ifaddr

from petrograd.envs.core.errors import InputError

LOOPBACK = "127.0.0.1"
# Routers mostly deal out the first, and containers and tunnels the others.
_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_ANY = ("auto", "0.0.0.0")


def home_address(typed: str) -> str:
    """One address on a private network. The page is plain HTTP, so it never takes a public one."""
    if typed in _ANY:
        return _find_home_address()
    try:
        address = IPv4Address(LOOPBACK if typed == "localhost" else typed)
    except AddressValueError:
        raise InputError(f"--host takes an address such as 192.168.1.20, not {typed!r}") from None
    if address.is_global:
        raise InputError(f"{address} is a public address, and --host serves only a home network")
    return str(address)


def _find_home_address() -> str:
    own = [IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    private = [ip for ip in own if any(ip in network for network in _HOME_NETWORKS)]
    likely = [ip for ip in private if ip in _HOME_NETWORKS[0]] or private
    if len(likely) == 1:
        return str(likely[0])
    if not likely:
        raise InputError("this machine is on no home network")
    listed = " or ".join(f"--host {ip}" for ip in likely)
    raise InputError(f"this machine is on several networks; choose one with {listed}")
