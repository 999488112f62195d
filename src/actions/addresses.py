"""Classifies the IP addresses that the `webhook` action may connect to. Does no I/O."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address

# An explicit list, because `is_global` accepts some of these and varies between Python releases.
_NON_PUBLIC_NETWORKS = tuple(
    ip_network(network)
    for network in (
        "0.0.0.0/8",
        "10.0.0.0/8",
        "100.64.0.0/10",
        "127.0.0.0/8",
        "168.63.129.16/32",  # Azure's host agent
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.0.0.0/24",
        "192.0.2.0/24",
        "192.88.99.0/24",
        "192.168.0.0/16",
        "198.18.0.0/15",
        "198.51.100.0/24",
        "203.0.113.0/24",
        "224.0.0.0/3",  # multicast, reserved and broadcast
        "2001::/23",  # Teredo and other protocol assignments
        "2001:db8::/32",
        "2002::/16",  # 6to4
        "3fff::/20",
    )
)
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# The last label must not be numeric, so that a mistyped IP address is not parsed as a host name.
_HOST_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*|[a-z0-9_-]*[a-z][a-z0-9_-]*")


def is_public(address: Address) -> bool:
    address = unwrap_ipv4_mapped(address)
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            # NAT64 embeds the target IPv4 address in the last four bytes.
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    return not any(address in network for network in _NON_PUBLIC_NETWORKS)


def unwrap_ipv4_mapped(address: Address) -> Address:
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


@dataclass(frozen=True, slots=True)
class AllowList:
    """The non-public hosts and networks that WAYPOST_OUTBOUND_ALLOW permits."""

    hosts: frozenset[str]
    networks: tuple[IPv4Network | IPv6Network, ...]

    @classmethod
    def from_setting(cls, setting: str) -> AllowList:
        hosts, networks = set(), []
        for entry in setting.replace(",", " ").split():
            try:
                networks.append(ip_network(entry.strip("[]"), strict=False))
            except ValueError:
                hosts.add(_parse_host_name(entry))
        return cls(frozenset(hosts), tuple(networks))

    def has_host(self, host: str) -> bool:
        """Returns whether `host` is allowed by name, whatever address it resolves to."""
        return host.rstrip(".") in self.hosts

    def is_allowed(self, address: str) -> bool:
        try:
            parsed = unwrap_ipv4_mapped(ip_address(address))
        except ValueError:
            # The OS accepts shorthand such as 127.1, which `ip_address` cannot classify.
            return False
        return is_public(parsed) or any(parsed in network for network in self.networks)


def _parse_host_name(entry: str) -> str:
    name = entry.lower().rstrip(".")
    if not _HOST_NAME.fullmatch(name):
        raise ValueError(
            f"WAYPOST_OUTBOUND_ALLOW: {entry!r} is not a host name, an address or a network. "
            "Write erp.internal, 10.1.2.3 or 10.1.0.0/16, with no scheme, port or wildcard."
        )
    return name
