"""Determines a request's client address from the peer address and `X-Forwarded-For`."""

import re
from ipaddress import IPv6Address, IPv6Network, ip_address

from aiohttp import web

from waypost.actions.addresses import Address, is_public, unwrap_ipv4_mapped

# Some load balancers add the client's port.
_ADDRESS_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def get_client_address(request: web.Request) -> str | None:
    """Returns the nearest public address. Only a private hop is trusted to name the previous hop.

    Returns None for a private peer without `X-Forwarded-For`, which may be a shared proxy.
    """
    forwarded_for = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    client = None
    for hop_index, text in enumerate([request.remote or "", *reversed(forwarded_for)]):
        if (address := _parse_address(text)) is None:
            break
        if is_public(address):
            return _get_client_network(address)
        client = _get_client_network(address) if hop_index else None
    return client


def _parse_address(text: str) -> Address | None:
    text = text.strip()
    match = _ADDRESS_WITH_PORT.fullmatch(text)
    try:
        return unwrap_ipv4_mapped(ip_address((match[1] or match[2]) if match else text))
    except ValueError:
        return None


def _get_client_network(address: Address) -> str:
    """Returns the /64 network for IPv6, because one client can use any address in it."""
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)
