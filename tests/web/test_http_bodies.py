"""The encoding of the `webhook` action's request and response bodies, and of inbound bodies."""

import base64
from codecs import BOM_UTF8
from dataclasses import dataclass, field

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from support.harness import InstanceHandle, assert_ok
from support.templates import build_action, build_update

FORM_TYPE = "application/x-www-form-urlencoded"
XML_TYPE = "application/xml"
MULTIPART_TYPE = "multipart/form-data; boundary=--=_b"
PDF_CONTENT = b"%PDF-1.7\n\xe2\xe3\xcf\xd3\xff\xfe"
SPECIAL_TEXT = "A&B <c> ]]> d=e"


def build_xml(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?><city>Köln</city>'


def build_file(content, content_type):
    return {"base64": base64.b64encode(content).decode(), "contentType": content_type}


def build_multipart(headers, content):
    head = f"----=_b\r\nContent-Disposition: form-data; {headers}\r\n\r\n"
    return head.encode() + content + b"\r\n----=_b--\r\n"


@dataclass
class HttpServer:
    url: str = ""
    request_bodies: list[bytes] = field(default_factory=list)
    response_options: dict = field(default_factory=dict)

    async def handle_request(self, request):
        self.request_bodies.append(await request.read())
        return web.Response(**self.response_options)


@pytest.fixture
async def http_server():
    server = HttpServer()
    async with RawTestServer(server.handle_request, host="127.0.0.1") as listener:
        server.url = f"http://127.0.0.1:{listener.port}/"
        yield server


async def start_call(app, http_server, **config):
    step = build_action("call", "webhook", {"url": http_server.url, **config})
    data = {"text": SPECIAL_TEXT, "document": "<a>&amp;</a>"}
    return await app.run_template(step, data=data, by="admin")


async def post_webhook(app, content_type, body):
    template_id = await app.publish_template(build_update("record"), triggers=[{"type": "WEBHOOK"}])
    query = "query($id: ID!) { template(id: $id) { webhookUrl } }"
    url = (await app.execute_query(query, id=template_id))["webhookUrl"]
    async with app.http.post(url, data=body, headers={"Content-Type": content_type}) as response:
        return response.status, await response.json()


async def get_trigger_data(app, content_type, body):
    status, response = await post_webhook(app, content_type, body)
    assert status == 202, response
    return (await InstanceHandle(app, response["data"]["execution_id"]).wait_for_status())[
        "trigger"
    ]


@pytest.mark.parametrize(
    ("content_type", "body", "expected"),
    [
        ("application/json", "a\n", b'"a\\n"'),
        ("application/json; charset=latin1", "€", '"€"'.encode()),
        ("application/x-amz-json-1.1", {"a": 1}, b'{"a":1}'),
        ("text/csv", 'a,"é"\r\n', 'a,"é"\r\n'.encode()),
        ("text/plain; charset=ISO-8859-1", "é {{ trigger.text }}", b"\xe9 A&B <c> ]]> d=e"),
        (XML_TYPE, build_xml("ISO-8859-1"), build_xml("ISO-8859-1").encode("latin-1")),
        (XML_TYPE, "{{ trigger.document }}\n", b"<a>&amp;</a>\n"),
        (XML_TYPE, "<a>{{ trigger.text }}</a>", b"<a>A&amp;B &lt;c&gt; ]]&gt; d=e</a>"),
        (XML_TYPE, "<a>{{ trigger.text[:3] | escape }}</a>", b"<a>A&amp;B</a>"),
        (
            XML_TYPE,
            "<a><![CDATA[{{ trigger.text }}]]>{{ trigger.text[:3] }}</a>",
            b"<a><![CDATA[A&B <c> ]]]]><![CDATA[> d=e]]>A&amp;B</a>",
        ),
        (
            FORM_TYPE,
            {"a b": "{{ trigger.text[:3] }}", "n": [1.5, True], "absent": None, "o": {"k": "é"}},
            b"a+b=A%26B&n=1.5&n=true&o=%7B%22k%22%3A%22%C3%A9%22%7D",
        ),
        (f"{FORM_TYPE}; charset=latin1", {"a": "é"}, b"a=%E9"),
        (FORM_TYPE, "a={{ trigger.text[:3] }}&b=%20", b"a=A%26B&b=%20"),
        (FORM_TYPE, "{{ {'a': 'b&c'} | urlencode }}&d=1", b"a=b%26c&d=1"),
        ("application/pdf", build_file(PDF_CONTENT, "application/pdf"), PDF_CONTENT),
    ],
)
async def test_request_body_is_encoded_by_content_type(
    bare_app, http_server, content_type, body, expected
):
    headers = {"content-type": content_type}
    await (await start_call(bare_app, http_server, headers=headers, body=body)).wait_for_status()

    assert http_server.request_bodies == [expected]


@pytest.mark.parametrize(
    "headers", [{"Content-Type": "{{ trigger.type }}"}, "{{ {'content-type': trigger.type} }}"]
)
async def test_values_are_escaped_by_rendered_content_type(bare_app, http_server, headers):
    config = {"url": http_server.url, "headers": headers, "body": "a={{ trigger.text }}"}
    template_id = await bare_app.publish_template(build_action("call", "webhook", config))

    for content_type in (XML_TYPE, FORM_TYPE, "text/plain", XML_TYPE):
        data = {"type": content_type, "text": "<&"}
        await (await bare_app.start_instance(template_id, data=data, by="admin")).wait_for_status()

    assert http_server.request_bodies == [b"a=&lt;&amp;", b"a=%3C%26", b"a=<&", b"a=&lt;&amp;"]


async def test_secret_in_form_text_is_urlencoded(bare_app, http_server):
    assert_ok(
        await bare_app.execute_mutation("secretSet", input={"name": "KEY", "value": "a+b&c=d"})
    )
    config = {"headers": {"Content-Type": FORM_TYPE}, "body": "key={{ secrets.KEY }}"}

    await (await start_call(bare_app, http_server, **config)).wait_for_status()

    assert http_server.request_bodies == [b"key=a%2Bb%26c%3Dd"]


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (XML_TYPE, {"a": 1}),
        (FORM_TYPE, [1]),
        ("text/plain; charset=latin1", "€"),
        ("text/plain; charset=unknown", "a"),
        ("application/pdf", {"base64": "not base64"}),
    ],
)
async def test_unencodable_request_body_is_not_sent(bare_app, http_server, content_type, body):
    headers = {"Content-Type": content_type}
    instance = await start_call(bare_app, http_server, headers=headers, body=body)

    await instance.wait_for_status("FAILED", "INVALID_ACTION_CONFIG")
    assert http_server.request_bodies == []


@pytest.mark.parametrize(
    ("content_type", "content", "expected_value"),
    [
        ("text/csv", BOM_UTF8 + b"a,b", "a,b"),
        ("application/octet-stream", "é".encode(), "é"),
        ("image/svg+xml", b"<svg/>", "<svg/>"),
        (XML_TYPE, build_xml("ISO-8859-1").encode("latin-1"), build_xml("ISO-8859-1")),
        ("text/xml; charset=utf-8", build_xml("ISO-8859-1").encode(), build_xml("ISO-8859-1")),
        ("application/pdf", PDF_CONTENT, None),
        ("application/pdf", b"%PDF-1.0 in ASCII", None),
        ("application/json; charset=binary", '{"a": "é"}'.encode(), {"a": "é"}),
        ("application/octet-stream", BOM_UTF8 + b"\0\1\2", None),
        ("text/csv", "a,b".encode("utf-16-le"), None),
        ("text/plain; charset=utf-8", b"a\0b", "a\0b"),
        ("text/csv", b"caf\xe9", None),
        ("application/json", b'"caf\xe9"', None),
        ("text/plain; charset=unknown", b"007", None),
        ("text/plain; charset=utf-7", b"+2AA-", None),
    ],
)
async def test_response_body_is_text_or_intact_base64(
    bare_app, http_server, content_type, content, expected_value
):
    http_server.response_options = {"body": content, "headers": {"Content-Type": content_type}}

    data = await (await start_call(bare_app, http_server)).wait_for_status()

    expected = expected_value or build_file(content, content_type)
    assert data["stepOutputs"]["call"]["body"] == expected


@pytest.mark.parametrize(
    ("declared_encoding", "actual_encoding"),
    [
        ("ISO-8859-1", "latin-1"),
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("UTF-16BE", "utf-16-be"),
        ("UTF-32", "utf-32"),
        ("UTF-16", "utf-8"),
    ],
)
async def test_inbound_xml_is_decoded_by_its_declaration(
    bare_app, declared_encoding, actual_encoding
):
    document = build_xml(declared_encoding)

    trigger = await get_trigger_data(bare_app, XML_TYPE, document.encode(actual_encoding))

    assert trigger == {"body": document}


@pytest.mark.parametrize(
    ("content_type", "content"),
    [
        ("message/rfc822", b"Subject: order\r\n\r\ntext\r\n"),
        ("multipart/related", b"--inner\r\n\r\ntext\r\n--inner--"),
        ("application/sql", b"-- comment\r\n" * 10_500),
        ("text/plain", b""),
    ],
    ids=["mail", "nested_multipart", "dashed_lines", "empty"],
)
async def test_inbound_multipart_file_is_intact(bare_app, content_type, content):
    body = build_multipart(f'name="file"; filename="a"\r\nContent-Type: {content_type}', content)

    trigger = await get_trigger_data(bare_app, MULTIPART_TYPE, body)

    assert trigger == {"file": {"filename": "a", **build_file(content, content_type)}}


@pytest.mark.parametrize(
    ("transfer_encoding", "content"), [("base64", b"w6k=\r\n"), ("quoted-printable", b"=C3=A9")]
)
async def test_inbound_part_with_transfer_encoding_is_decoded(bare_app, transfer_encoding, content):
    body = build_multipart(f"name=a\r\nContent-Transfer-Encoding: {transfer_encoding}", content)

    assert await get_trigger_data(bare_app, MULTIPART_TYPE, body) == {"a": "é"}


async def test_inbound_multipart_field_count_is_limited(bare_app):
    part = b'----=_b\r\nContent-Disposition: form-data; name="a"\r\n\r\n\r\n'

    status, response = await post_webhook(bare_app, MULTIPART_TYPE, part * 10_001 + b"----=_b--")

    assert (status, response["message"]) == (413, "A form has at most 10,000 fields.")


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ("filename=\"Gr__e.pdf\"; filename*=utf-8''Gr%C3%B6%C3%9Fe.pdf", "Größe.pdf"),
        ("filename*=ISO-8859-1'de'Gr%F6%DFe.pdf; filename=\"Gr__e.pdf\"", "Größe.pdf"),
        ('filename="=?utf-8?B?R3LDtsOfZS5wZGY=?="', "Größe.pdf"),
        ('filename="a;b;%22c%22 100%.pdf"', 'a;b;"c" 100%.pdf'),
    ],
)
async def test_webhook_and_upload_decode_filename(bare_app, parameters, expected):
    body = build_multipart(f"name=file; {parameters}", b"content")
    headers = bare_app.get_auth_headers() | {
        "Content-Type": 'multipart/form-data; boundary="--=_b"'
    }

    trigger = await get_trigger_data(bare_app, MULTIPART_TYPE, body)
    url = f"{bare_app.url}/api/attachments"
    async with bare_app.http.post(url, data=body, headers=headers) as response:
        attachment = await response.json()

    assert (trigger["file"]["filename"], attachment["name"]) == (expected, expected)
