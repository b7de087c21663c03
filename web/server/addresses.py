"""Which of this machine's addresses the page is served on."""

from ipaddress import AddressValueError, IPv4Address

import ifaddr

from petrograd.envs.core.errors import InputError

LOOPBACK = "127.0.0.1"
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
    private = [ip for ip in own if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    # Routers mostly deal out 192.168, and containers and tunnels the other ranges.
    likely = [ip for ip in private if ip.packed[0] == 192] or private
    if len(likely) == 1:
        return str(likely[0])
    if not likely:
        raise InputError("this machine is on no home network")
    listed = " or ".join(f"--host {ip}" for ip in likely)
    raise InputError(f"this machine is on several networks; choose one with {listed}")
