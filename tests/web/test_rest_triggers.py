"""The webhook and the API trigger."""

import asyncio
import base64
import gzip
import hmac
import json
import zlib

import aiohttp
import pytest

from support.harness import InstanceHandle, assert_ok
from support.templates import build_update
from support.triggers import list_instances

JSON_TYPE = "application/json"
FORM_TYPE = "application/x-www-form-urlencoded"
MULTIPART_TYPE = "multipart/form-data; boundary=b"


async def publish_webhook_template(app, options=None, **trigger):
    triggers = [{"type": "WEBHOOK", **trigger}]
    id = await app.publish_template(build_update("a"), triggers=triggers, **(options or {}))
    return id, await get_webhook_url(app, id)


async def get_webhook_url(app, id):
    query = "query($id: ID!) { template(id: $id) { webhookUrl } }"
    return (await app.execute_query(query, id=id))["webhookUrl"]


async def post_body(app, url, body=b"{}", content_type=JSON_TYPE, headers=None):
    headers = ({"Content-Type": content_type} if content_type else {}) | (headers or {})
    async with app.http.post(
        url, data=body, headers=headers, skip_auto_headers=["Content-Type"]
    ) as response:
        return response.status, await response.json(), response.headers


async def post_for_status(app, url, *request, **options):
    status, response, _ = await post_body(app, url, *request, **options)
    return status, response.get("errorCode")


async def post_for_trigger_data(app, url, *request, **options):
    status, response, _ = await post_body(app, url, *request, **options)
    assert status == 202, (request, response)
    return (await InstanceHandle(app, response["data"]["execution_id"]).wait_for_status())[
        "trigger"
    ]


async def create_api_key_headers(app, role="member"):
    payload = await app.execute_mutation(
        "apiKeyCreate", returning="secret", input={"role": role, "name": "k"}
    )
    return {"X-API-Key": assert_ok(payload)["secret"]}


def build_multipart(*fields):
    head = b"--b\r\nContent-Disposition: form-data; "
    return b"".join(head + field + b"\r\n" for field in fields) + b"--b--\r\n"


async def test_webhook_body_is_parsed_by_content_type(bare_app):
    _, url = await publish_webhook_template(bare_app)
    cases = [
        (b"", None, {}),
        (b"", JSON_TYPE, {}),
        (b"", MULTIPART_TYPE, {}),
        (b'{"z": %d, "a": "\\u0000"}' % 3**90, JSON_TYPE, {"z": 3**90, "a": "\0"}),
        (b'\xef\xbb\xbf{"a": 1}', "Application/Vnd.Api+JSON", {"a": 1}),
        ('{"a": "é"}'.encode("utf-16"), f"{JSON_TYPE}; charset=UTF-16", {"a": "é"}),
        (b'{"a": "\xe9"}', f'{JSON_TYPE}; charset="iso-8859-1"', {"a": "é"}),
        (b"null", JSON_TYPE, {"body": None}),
        (b"[1, 2]", JSON_TYPE, {"body": [1, 2]}),
        (b'{"a": 1}', None, {"a": 1}),
        (b'{"a": "x=y&z"}', FORM_TYPE, {"a": "x=y&z"}),
        (b'payload={"a": 1}', FORM_TYPE, {"payload": '{"a": 1}'}),
        (b"hello", None, {"body": "hello"}),
        (b" 42\r\n\0", "text/plain", {"body": " 42\r\n\0"}),
        (b"\x80 5", "text/plain; charset=windows-1252", {"body": "€ 5"}),
        (b"<a/>", "application/xml", {"body": "<a/>"}),
        (b"t=a&n=007&t=b+c", FORM_TYPE, {"t": ["a", "b c"], "n": "007"}),
        (b"e=&u=%C3%A9%00", FORM_TYPE, {"e": "", "u": "é\0"}),
        (b"u=%E9", f"{FORM_TYPE}; charset=latin1", {"u": "é"}),
        (build_multipart(), MULTIPART_TYPE, {}),
        (
            build_multipart(
                b'name="t"\r\n\r\na\r\nb\n',
                'name="größe"\r\n\r\né\0'.encode(),
                b'name="t"\r\nContent-Type: text/plain; charset=latin1\r\n\r\n\xe9',
                b'name="e"\r\n\r\n',
                b'name="f"; filename="a.png"\r\nContent-Type: image/png\r\n\r\n\xff\r\x00\n',
            ),
            MULTIPART_TYPE,
            {
                "t": ["a\r\nb\n", "é"],
                "größe": "é\0",
                "e": "",
                "f": {"filename": "a.png", "contentType": "image/png", "base64": "/w0ACg=="},
            },
        ),
    ]
    for body, content_type, expected in cases:
        assert json.dumps(
            await post_for_trigger_data(bare_app, url, body, content_type)
        ) == json.dumps(expected)
    form = aiohttp.FormData({"name": "Zoë", "note": "--\r\nx"}, default_to_multipart=True)
    async with bare_app.http.post(url, data=form) as response:
        instance = InstanceHandle(bare_app, (await response.json())["data"]["execution_id"])
    assert (await instance.wait_for_status())["trigger"] == {"name": "Zoë", "note": "--\r\nx"}


@pytest.mark.settings(max_data_bytes=20_000)
async def test_invalid_body_returns_error_and_starts_no_instance(bare_app):
    id, url = await publish_webhook_template(bare_app)
    cases = [
        (b'{"a": ', JSON_TYPE, 400, "JSON"),
        (b'{"a": ', FORM_TYPE, 400, "JSON"),
        (b'[{"a": 1},', FORM_TYPE, 400, "JSON"),
        (b'// exported\n{"a": 1}', FORM_TYPE, 400, "JSON"),
        (b'{"a": NaN}', JSON_TYPE, 400, "JSON"),
        (b'{"a": 1e999}', JSON_TYPE, 400, "JSON"),
        (b'"\\ud800"', JSON_TYPE, 400, "JSON"),
        (b"caf\xe9", "text/plain", 400, "charset"),
        (b"a=caf%E9", FORM_TYPE, 400, "charset"),
        (b"a", "text/plain; charset=klingon", 400, "klingon"),
        (b"a", "text/plain; charset=punycode", 400, "punycode"),
        (b"a", "text/plain; charset=hex", 400, "hex"),
        (b"+2AA-", "text/plain; charset=utf-7", 400, "not valid"),
        (build_multipart(b'name="a"\r\n\r\n\xe9'), MULTIPART_TYPE, 400, "charset"),
        (build_multipart(b'name="a"\r\n\r\n1')[:-8], MULTIPART_TYPE, 400, "truncated"),
        (build_multipart(b'nome="a"\r\n\r\n1'), MULTIPART_TYPE, 400, "`name`"),
        (b"a", "multipart/form-data", 400, "boundary"),
        (b"[" * 65 + b"]" * 65, JSON_TYPE, 413, "WAYPOST_MAX_NESTING"),
        (b"x" * 20_001, "text/plain", 413, "WAYPOST_MAX_DATA_BYTES"),
        (b"x" * 80_001, "text/plain", 413, "WAYPOST_MAX_DATA_BYTES"),
        (b"a&" * 10_001, FORM_TYPE, 413, "fields"),
    ]
    for body, content_type, expected, cause in cases:
        status, response, _ = await post_body(bare_app, url, body, content_type)
        assert (status, response["statusCode"]) == (expected, expected), (body[:40], response)
        assert cause in response["message"] and response["error"] and response["errorCode"]
    gzip_headers = {"Content-Encoding": "gzip"}
    bomb = gzip.compress(b" " * 10**7)
    assert await post_for_status(bare_app, url, bomb, headers=gzip_headers) == (
        413,
        "DATA_TOO_LARGE",
    )
    assert await list_instances(bare_app, id) == []


async def test_compressed_body_is_accepted_only_if_complete(bare_app):
    app, text = bare_app, " ".join(map(str, range(1000))).encode()
    id, url = await publish_webhook_template(app)
    api_template_id = await app.publish_template(build_update("a"), triggerType="API")
    api_url = f"{app.url}/api/workflow/api/trigger/{api_template_id}"
    complete_bodies = [
        ("gzip", gzip.compress(text)),
        ("X-GZip", gzip.compress(text[:100]) + gzip.compress(text[100:])),
        ("deflate", zlib.compress(text)),
        ("deflate", zlib.compress(text, wbits=-15)),
    ]
    for name, compressed in complete_bodies:
        for invalid_body in (
            compressed[:1],
            compressed[: len(compressed) // 2],
            compressed[:-1],
            compressed + b"more",
        ):
            rejection = await post_for_status(
                app, url, invalid_body, "text/plain", {"Content-Encoding": name}
            )
            assert rejection == (400, "INVALID_INPUT"), (name, len(invalid_body))
    for name in ("br", "gzip, gzip"):
        rejection = await post_for_status(app, url, text, "text/plain", {"Content-Encoding": name})
        assert rejection == (415, "UNSUPPORTED_MEDIA_TYPE")
    # Only the checksum is missing, so the JSON would parse.
    without_checksum = gzip.compress(b"{}")[:-8]
    headers = app.get_auth_headers() | {"Content-Encoding": "gzip"}
    for route in (url, api_url, f"{app.url}/graphql", f"{app.url}/api/auth/sign-in"):
        status, response, _ = await post_body(app, route, without_checksum, headers=headers)
        assert status == 400 and "truncated" in str(response), route
    assert await list_instances(app, id) == []

    for name, compressed in [*complete_bodies, ("identity", text), ("UTF-8", text)]:
        trigger = await post_for_trigger_data(
            app, url, compressed, "text/plain", {"Content-Encoding": name}
        )
        assert trigger == {"body": text.decode()}


async def test_webhook_url_requires_current_token_and_active_trigger(bare_app):
    app = bare_app
    id, url = await publish_webhook_template(
        app, {"triggerSchema": {"n": {"type": "number", "required": True}}}
    )
    status, response, _ = await post_body(app, url, b"n=+5+", FORM_TYPE)
    (instance,) = await list_instances(app, id)
    assert (status, instance["triggerType"], instance["data"]["trigger"]) == (
        202,
        "WEBHOOK",
        {"n": 5},
    )
    assert response == {
        "success": True,
        "message": "Workflow execution started",
        "data": {"execution_id": instance["id"], "status": "pending"},
    }
    assert await post_for_status(app, url) == (400, "FORM_VALIDATION_FAILED")

    assert_ok(await app.execute_mutation("templateRotateWebhook", id=id))
    assert await post_for_status(app, url) == (404, "NOT_FOUND")
    url = await get_webhook_url(app, id)
    assert await post_for_status(app, url, b'{"n": 1}') == (202, None)
    assert_ok(await app.execute_mutation("templateDeactivate", id=id))
    assert await post_for_status(app, url) == (409, "TEMPLATE_NOT_AVAILABLE")
    assert_ok(await app.execute_mutation("templateActivate", id=id))
    await app.publish_new_version(id, build_update("a"))
    assert await post_for_status(app, url) == (400, "INVALID_TRIGGER_TYPE")


async def test_hex_signature_is_verified_and_missing_secret_rejects_all(bare_app):
    app, body, rejection = bare_app, b'{"a":  1}', (401, "INVALID_SIGNATURE")
    _, url = await publish_webhook_template(app, signatureSecret="HOOK")

    async def post_signed(signature):
        return await post_for_status(app, url, body, headers={"x-webhook-signature": signature})

    assert await post_signed(hmac.digest(b"", body, "sha256").hex()) == rejection
    assert_ok(await app.execute_mutation("secretSet", input={"name": "HOOK", "value": "sésame"}))
    valid_signature = hmac.digest("sésame".encode(), body, "sha256").hex()
    for signature in (valid_signature, f"sha256={valid_signature}", valid_signature.upper()):
        assert await post_signed(signature) == (202, None)
    for signature in ("", "sha256=", valid_signature[:-1], "é" * 64, f"sha1={valid_signature}"):
        assert await post_signed(signature) == rejection
    assert await post_for_status(app, url, b"{") == rejection


async def test_standard_webhook_checks_timestamp_signature_and_duplicates(bare_app):
    app, key, now = bare_app, b"k" * 24, int(bare_app.clock.now().timestamp())
    secret = f"whsec_{base64.b64encode(key).decode()}"
    assert_ok(await app.execute_mutation("secretSet", input={"name": "HOOK", "value": secret}))
    id, url = await publish_webhook_template(
        app, signatureSecret="HOOK", signatureScheme="standard"
    )

    async def send_delivery(message, sent_at, signed_as=None):
        digest = hmac.digest(key, f"{signed_as or message}.{sent_at}.{{}}".encode(), "sha256")
        signatures = f"v1,b2xk v1,{base64.b64encode(digest).decode()}"
        headers = {"webhook-id": message, "webhook-timestamp": str(sent_at)}
        return (await post_body(app, url, headers=headers | {"webhook-signature": signatures}))[0]

    assert [
        await send_delivery("m1", now),
        await send_delivery("m1", now - 300),
        await send_delivery("m2", now),
    ] == [202] * 3
    for sent_at in (now - 301, now + 301, "soon"):
        assert await send_delivery("m3", sent_at) == 401
    assert await send_delivery("m3", now, signed_as="m1") == 401
    instances = await list_instances(app, id)
    assert [instance["metadata"]["deliveryId"] for instance in instances] == ["m1", "m2"]


async def test_repeated_delivery_id_or_idempotency_key_starts_one_instance(bare_app):
    app = bare_app
    id, url = await publish_webhook_template(app, deliveryIdHeader="X-GitHub-Delivery")
    delivery, key = {"X-GitHub-Delivery": "d1"}, {"Idempotency-Key": "k1"}
    requests = [post_body(app, url, b'{"try": %d}' % n, headers=delivery) for n in range(10)]
    assert (
        len(
            {response["data"]["execution_id"] for _, response, _ in await asyncio.gather(*requests)}
        )
        == 1
    )
    assert await post_for_status(app, url, b'{"a": 1, "b": 2}', headers=key) == (202, None)
    assert await post_for_status(app, url, b'{"b": 2, "a": 1}', headers=key) == (202, None)
    assert await post_for_status(app, url, b'{"a": true}', headers=key) == (
        409,
        "IDEMPOTENCY_CONFLICT",
    )
    assert len(await list_instances(app, id)) == 2


async def test_api_trigger_records_caller_and_enforces_start_rules(bare_app):
    app = bare_app
    id = await app.publish_template(
        build_update("a"), name="Order", triggerType="API", allowedRoles=["operator"]
    )
    url = f"{app.url}/api/workflow/api/trigger/{id}"
    key = await create_api_key_headers(app, "operator") | {"Idempotency-Key": "k"}
    metadata = {"source": "SAP", "correlationId": "c-1"}
    body = json.dumps({"data": {"n": 1}, "metadata": metadata})

    status, response, _ = await post_body(app, url, body, headers=key)
    assert (await post_body(app, url, body, headers=key))[1] == response
    (instance,) = await list_instances(app, id, correlationId="c-1")
    assert (status, response["templateId"], response["templateName"]) == (202, id, "Order")
    assert (response["instanceId"], instance["metadata"]) == (instance["id"], metadata)
    assert instance["triggerType"] == "API" and instance["startedBy"]

    other = await create_api_key_headers(app, "operator") | {"Idempotency-Key": "k"}
    assert await post_for_status(app, url, b"", headers=other) == (202, None)
    assert await post_for_status(app, url, headers=key) == (409, "IDEMPOTENCY_CONFLICT")
    assert await post_for_status(app, url, headers=await create_api_key_headers(app)) == (
        403,
        "FORBIDDEN",
    )
    assert await post_for_status(app, url) == (401, "UNAUTHENTICATED")
    assert await post_for_status(app, f"{url}0", headers=key) == (404, "NOT_FOUND")
    del key["Idempotency-Key"]
    for invalid_body in (
        [],
        {"n": 1},
        {"data": 1},
        {"metadata": 1},
        {"metadata": {"correlationId": 1}},
    ):
        assert await post_for_status(app, url, json.dumps(invalid_body), headers=key) == (
            400,
            "INVALID_INPUT",
        )


@pytest.mark.settings(max_triggers_per_minute=2)
async def test_rate_limit_is_per_webhook_url_and_api_key(bare_app):
    app = bare_app
    (_, limited_url), (_, other_url) = (
        await publish_webhook_template(app),
        await publish_webhook_template(app),
    )
    api_template_id = await app.publish_template(build_update("a"), triggerType="API")
    api_url = f"{app.url}/api/workflow/api/trigger/{api_template_id}"
    for url, headers in ((limited_url, None), (api_url, await create_api_key_headers(app))):
        responses = [await post_body(app, url, headers=headers) for _ in range(3)]
        assert [status for status, _, _ in responses] == [202, 202, 429]
        assert (responses[2][1]["errorCode"], responses[2][2]["Retry-After"]) == (
            "RATE_LIMITED",
            "30",
        )
    assert await post_for_status(app, other_url) == (202, None)
    assert await post_for_status(app, api_url, headers=await create_api_key_headers(app)) == (
        202,
        None,
    )
    await app.advance_clock(seconds=30)
    assert [(await post_for_status(app, limited_url))[0] for _ in range(2)] == [202, 429]
