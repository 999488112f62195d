"""Address classification and the allow list. These tests open no connections."""

import pytest

from waypost.actions.addresses import AllowList

EMPTY_ALLOW_LIST = AllowList.from_setting("")


@pytest.mark.parametrize(
    "address",
    """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.1 169.254.169.254 172.31.255.255 192.0.0.8
    192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::8.8.8.8
    ::ffff:100.64.0.1 ::ffff:7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2002:7f00:1:: fc00::1
    fe80::1%eth0 fec0::1 ff0e::1 127.1 2130706433 0x7f.0.0.1 010.0.0.1""".split(),  # noqa: SIM905
)
def test_non_public_address_is_blocked(address):
    assert not EMPTY_ALLOW_LIST.is_allowed(address)


@pytest.mark.parametrize(
    "address",
    [
        "8.8.8.8",
        "172.32.0.1",
        "100.128.0.1",
        "2606:4700::1111",
        "::ffff:8.8.8.8",
        "64:ff9b::808:808",
    ],
)
def test_public_address_is_allowed(address):
    assert EMPTY_ALLOW_LIST.is_allowed(address)


def test_allow_list_matches_only_listed_hosts_and_networks():
    allow_list = AllowList.from_setting(" ERP.internal. , 10.1.2.3/16,[fd00::1] 192.168.0.5,")

    assert all(
        map(allow_list.is_allowed, ["10.1.9.9", "::ffff:10.1.0.1", "fd00::1", "192.168.0.5"])
    )
    assert not any(map(allow_list.is_allowed, ["10.2.0.1", "fd00::2", "192.168.0.6"]))
    assert allow_list.has_host("erp.internal") and allow_list.has_host("erp.internal.")
    assert not any(
        map(allow_list.has_host, ["a.erp.internal", "erp.internal.example.com", "internal"])
    )


@pytest.mark.parametrize("entry", ["http://erp", "erp:8080", "*.corp", "10.0.0.300", "10.0.0.0/33"])
def test_invalid_allow_list_entry_is_reported(entry):
    with pytest.raises(ValueError, match="WAYPOST_OUTBOUND_ALLOW") as raised:
        AllowList.from_setting(entry)
    assert entry in str(raised.value)
