import pytest
from pydantic import ValidationError

from waypost.settings import Settings


@pytest.mark.parametrize(
    ("name", "value", "expected_field"),
    [
        ("public_url", "waypost.example.com", "public_url"),
        ("public_url", "https://waypost.example.com ", "public_url"),
        ("oidc_issuer", "id.example.com", "oidc_issuer"),
        ("oidc_issuer", "https://id.example.com", "oidc_client_id"),
        ("clamd_address", "clamd", "clamd_address"),
        ("clamd_address", "tcp://clamd:3310", "clamd_address"),
        ("clamd_address", "unix:/run/clamd.ctl", "clamd_address"),
    ],
)
def test_invalid_address_reports_setting_name(name, value, expected_field):
    with pytest.raises(ValidationError) as raised:
        Settings(**{name: value})
    assert [error["loc"] for error in raised.value.errors()] == [(expected_field,)]


@pytest.mark.parametrize("address", ["clamd:3310", "[::1]:3310", "/run/clamd.ctl", "./clamd"])
def test_clamd_address_accepts_host_port_or_path(address):
    assert Settings(clamd_address=address).clamd_address == address
