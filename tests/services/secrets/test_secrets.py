"""Secrets, and the key that they are encrypted with."""

import pytest
from pydantic import SecretStr

from support.harness import assert_ok, get_error_codes
from support.templates import build_action
from waypost.services.secrets.keys import get_key_path
from waypost.services.secrets.rotation import rotate_key
from waypost.settings import SetupError
from waypost.store.models import AuditEntry, Secret

OLD_KEY, NEW_KEY = "o" * 32, "n" * 32


def set_secret(app, value, name="ERP"):
    return app.execute_mutation("secretSet", input={"name": name, "value": value})


def start_call(app):
    return app.run_template(
        app.receiver.build_call("erp", {"key": "{{ secrets.ERP }}"}), by="admin"
    )


async def get_sent_secret(app):
    await (await start_call(app)).wait_for_status()
    return app.receiver.calls[-1].body["key"]


async def restart_with_key(app, key):
    app.settings.secret_key = key and SecretStr(key)
    await app.restart_server()


@pytest.mark.settings(debug=True)
async def test_debug_log_has_step_data_but_no_secret(bare_app, caplog):
    caplog.set_level("DEBUG", "waypost")
    assert_ok(await set_secret(bare_app, "hush-hush"))
    assert await get_sent_secret(bare_app) == "hush-hush"
    (message,) = [message for message in caplog.messages if message.startswith("erp took")]
    assert '"status":200' in message and bare_app.receiver.url in message
    assert "STEP_COMPLETED erp" in caplog.messages and "hush" not in caplog.text


@pytest.mark.parametrize(
    ("name", "value"),
    [("my key", "x"), ("1st", "x"), ("ERP", ""), ("ERP", "x" * 65_537)],
    ids=["space_in_name", "leading_digit", "empty_value", "long_value"],
)
async def test_invalid_name_or_value_is_rejected(bare_app, name, value):
    assert get_error_codes(await set_secret(bare_app, value, name)) == ["INVALID_INPUT"]


async def test_secret_reaches_action_and_is_never_stored_in_plaintext(bare_app):
    app = bare_app
    for value in ("first-välue", " second-value "):
        assert_ok(await set_secret(app, value))
        assert await get_sent_secret(app) == value
    stored = str([await Secret.all().values(), await AuditEntry.all().values()])
    assert "first-v" not in stored and "second-v" not in stored
    assert await app.execute_query("{ secrets { nodes { name } } }") == {"nodes": [{"name": "ERP"}]}

    assert_ok(await app.execute_mutation("secretDelete", name="ERP"))
    assert get_error_codes(await app.execute_mutation("secretDelete", name="ERP")) == ["NOT_FOUND"]
    instance = await start_call(app)
    await instance.wait_for_status("FAILED", "EXPRESSION_FAILED")
    assert "secrets.ERP" in (await instance.read_state())["errorMessage"]


async def test_generated_key_file_is_private_and_rotates_without_restart(bare_app):
    app, key_path = bare_app, get_key_path(bare_app.settings)
    assert_ok(await set_secret(app, "s3cr3t"))
    old_contents = key_path.read_text()
    assert await rotate_key(app.runtime) == 1
    assert key_path.stat().st_mode & 0o777 == 0o600
    assert await get_sent_secret(app) == "s3cr3t"

    new_contents = key_path.read_text()
    key_path.write_text(old_contents)
    with pytest.raises(SetupError, match="doesn't hold the key"):
        await app.restart_server()
    key_path.unlink()
    with pytest.raises(SetupError, match="Set WAYPOST_SECRET_KEY"):
        await app.restart_server()
    assert not key_path.exists()
    await restart_with_key(app, new_contents.split(",")[0])
    assert await get_sent_secret(app) == "s3cr3t"


@pytest.mark.settings(secret_key=OLD_KEY)
async def test_configured_key_rotates_without_downtime(bare_app):
    app = bare_app
    with pytest.raises(SetupError, match="NEW,OLD"):
        await rotate_key(app.runtime)
    with pytest.raises(SetupError, match="generate-key"):
        await restart_with_key(app, "short")
    with pytest.raises(SetupError, match="doesn't hold the key"):
        await restart_with_key(app, NEW_KEY)

    await restart_with_key(app, f"{NEW_KEY}, {OLD_KEY}")
    assert_ok(await set_secret(app, "s3cr3t"))
    await restart_with_key(app, OLD_KEY)
    assert await get_sent_secret(app) == "s3cr3t"

    await restart_with_key(app, f"{NEW_KEY},{OLD_KEY}")
    await rotate_key(app.runtime)
    with pytest.raises(SetupError, match="doesn't hold the key"):
        await restart_with_key(app, OLD_KEY)
    await restart_with_key(app, NEW_KEY)
    assert await get_sent_secret(app) == "s3cr3t"
    assert not get_key_path(app.settings).exists()


@pytest.mark.parametrize(
    ("headers", "is_rejected"),
    [
        ({"host": "{{ trigger.site }}"}, True),
        ("{{ trigger.headers }}", True),
        ({"Host": "{{ secrets.SITE }}", "X-Site": "{{ trigger.site }}"}, False),
    ],
)
async def test_instance_data_cannot_set_host_header_of_request_with_secret(
    bare_app, headers, is_rejected
):
    call = {"url": "https://erp.example/", "headers": headers, "body": "{{ secrets.ERP }}"}
    definition = {"name": "Order", "steps": [build_action("erp", "webhook", call)]}
    saved = await bare_app.execute_mutation("templateCreate", input={"definition": definition})
    assert get_error_codes(saved) == (["INVALID_TEMPLATE"] if is_rejected else [])
