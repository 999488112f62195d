"""Uploading, downloading and deleting attachments, and using them in forms."""

import asyncio
import gzip
import hashlib
import random
import tracemalloc
from contextlib import closing
from urllib.parse import quote, urlsplit

import aiohttp
import pytest

from support.attachments import (
    MULTIPART,
    MULTIPART_END,
    build_part_header,
    download_file,
    list_attachment_names,
    send_attachment_request,
    try_upload,
    upload_file,
)
from support.harness import InstanceHandle, assert_ok, get_error_codes, wait_until
from support.tasks import count_rows
from support.templates import build_form, build_step, build_task
from waypost.services.attachments.lifecycle import delete_for_instances, sweep_unused_uploads

RECEIPT = {"receipt": {"type": "file"}}
MEBIBYTE = 2**20


async def begin_upload(app, instance, body_prefix):
    """Sends `body_prefix` as the start of an upload that declares a `Content-Length` of 10 MiB."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(app.url).port)
    headers = (
        app.get_auth_headers("ana") | MULTIPART | {"Host": "test", "Content-Length": 10 * MEBIBYTE}
    )
    lines = [f"POST /api/attachments/WORKFLOW/{instance.id} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    writer.write(
        "\r\n".join([*lines, "", ""]).encode() + build_part_header("big.pdf") + body_prefix
    )
    return reader, writer


async def test_file_round_trips_exactly_and_only_for_viewers_of_instance(app):
    instance = await app.run_template(build_task("check", "lee"))
    content = random.Random(1).randbytes(700_000) + b"\r\n--edg\r\n"
    data = aiohttp.FormData({"note": "ignored"})
    data.add_field("file", content, filename="page.html", content_type="text/html")
    attachment = (
        await send_attachment_request(
            app, "POST", f"/WORKFLOW/{instance.id}", headers={}, data=data
        )
    ).json
    empty = await upload_file(app, b"", "empty.txt", to=instance, by="lee")
    await app.restart_server()

    assert (attachment["size"], attachment["sha256"]) == (
        len(content),
        hashlib.sha256(content).hexdigest(),
    )
    download = await download_file(app, attachment["id"], "lee")
    assert download.body == content
    assert download.headers["Content-Type"] == "application/octet-stream"
    assert download.headers["X-Content-Type-Options"] == "nosniff"
    assert (await download_file(app, empty)).body == b""
    listing = (await send_attachment_request(app, "GET", f"/WORKFLOW/{instance.id}", "lee")).json
    assert (listing["data"][0], listing["pagination"]["total"]) == (attachment, 2)
    assert await list_attachment_names(instance) == ["page.html", "empty.txt"]

    assert (await download_file(app, attachment["id"], "fay")).status == 404
    assert (
        await app.execute_query(f'{{ attachment(id: "{attachment["id"]}") {{ id }} }}', "fay")
        is None
    )
    assert (
        await send_attachment_request(app, "GET", f"/WORKFLOW/{instance.id}", "fay")
    ).status == 404
    assert (await try_upload(app, to=instance, by="fay")).status == 404
    assert (await download_file(app, "%00")).status == 404
    assert (await try_upload(app, to=InstanceHandle(app, "%00"))).status == 404
    async with app.http.get(app.url + attachment["url"]) as anonymous_response:
        assert anonymous_response.status == 401


@pytest.mark.filterwarnings("ignore::aiohttp.BadContentDispositionHeader")
@pytest.mark.parametrize(
    ("raw_name", "expected_name"),
    [
        ("Übersicht 報告.pdf", "Übersicht 報告.pdf"),
        ("a; b; c=d %22final%22.txt", 'a; b; c=d "final".txt'),
        ("100% done%0D%0AX: y.txt", "100% done%0D%0AX: y.txt"),
        ("../../etc/notes", "notes"),
        ("C:\\Users\\ana\\plan.doc", "plan.doc"),
        ("bill\u202efdp.txt", "billfdp.txt"),
        ("caf\udce9.txt", "caf?.txt"),
    ],
    ids=["unicode", "quotes", "newline", "unix_path", "windows_path", "bidi", "invalid_utf8"],
)
async def test_file_name_is_sanitized_and_escaped_in_header(app, raw_name, expected_name):
    attachment = (await try_upload(app, name=raw_name)).json
    assert attachment["name"] == expected_name
    disposition = (await download_file(app, attachment["id"])).headers["Content-Disposition"]
    kind, ascii_name, encoded_name = disposition.split("; ")
    assert kind == "attachment"
    assert encoded_name == f"filename*=UTF-8''{quote(expected_name, safe='')}"
    assert ascii_name.isascii() and ascii_name.count('"') == 2


@pytest.mark.settings(max_attachment_bytes=400_000)
async def test_oversized_executable_or_malformed_upload_is_rejected_and_not_stored(app):
    too_large = await try_upload(app, bytes(400_001))
    assert too_large.status == 413
    assert "WAYPOST_MAX_ATTACHMENT_BYTES" in too_large.json["message"]
    for name in ("run.exe", "RUN.BAT. ", "bill.pdf.ex\u200be", "..", "x" * 256, ""):
        assert (await try_upload(app, name=name)).status == 400, name
    part = build_part_header("a.txt") + b"text"
    encoded = part.replace(b"\r\n\r\n", b"\r\nContent-Transfer-Encoding: base64\r\n\r\n")
    for body in (
        b"",
        b"text",
        part,
        part + b"\r\n" + part + MULTIPART_END,
        encoded + MULTIPART_END,
        b"--edge\r\n\xff",
    ):
        assert (await send_attachment_request(app, "POST", "", data=body)).status == 400, body
    for kind, status in {"application/pdf": 415, "multipart/form-data": 400}.items():
        response = await send_attachment_request(
            app, "POST", "", headers={"Content-Type": kind}, data=part + MULTIPART_END
        )
        assert response.status == status
    zipped = MULTIPART | {"Content-Encoding": "gzip"}
    response = await send_attachment_request(
        app, "POST", "", headers=zipped, data=gzip.compress(part + MULTIPART_END)[:-8]
    )
    assert response.status == 415

    assert await count_rows(app, "attachments") == await count_rows(app, "attachment_chunks") == 0
    await upload_file(app, bytes(400_000))


@pytest.mark.settings(attachment_types="PDF, .tar.gz,*.sh,")
async def test_attachment_types_setting_allows_only_listed_extensions(app):
    for name in ("a.Pdf", "a.tar.gz", "a.sh"):
        await upload_file(app, name=name)
    for name in ("a.txt", "a.gz", "pdf", "a.pdf.exe"):
        assert "pdf, tar.gz, sh" in (await try_upload(app, name=name)).json["message"]


async def test_partial_upload_is_invisible_and_deleted_on_disconnect(app):
    instance = await app.run_template(build_task("check", "lee"))

    async def assert_has_chunks(expected):
        assert bool(await count_rows(app, "attachment_chunks")) is expected

    _, writer = await begin_upload(app, instance, bytes(MEBIBYTE))
    with closing(writer):
        await wait_until(lambda: assert_has_chunks(True))
        ((id,),) = await app.runtime.database.fetch_report("SELECT id FROM attachments")
        assert await list_attachment_names(instance) == []
        assert (await download_file(app, id)).status == 404
        template = await app.publish_template(build_task("check", "lee"), triggerSchema=RECEIPT)
        assert get_error_codes(await app.try_start(template, {"receipt": id})) == [
            "FORM_VALIDATION_FAILED"
        ]
    await wait_until(lambda: assert_has_chunks(False))


@pytest.mark.settings(client_timeout_seconds=0.3)
async def test_stalled_upload_times_out(app):
    reader, writer = await begin_upload(
        app, await app.run_template(build_task("check", "lee")), b"a little"
    )
    with closing(writer):
        assert b"408" in await reader.readline()
    assert await count_rows(app, "attachments") == 0


async def test_download_is_aborted_when_file_is_deleted_midway(app):
    id = await upload_file(app, bytes(24 * MEBIBYTE))
    async with app.http.get(
        f"{app.url}/api/attachments/{id}", headers=app.get_auth_headers("ana")
    ) as response:
        assert_ok(await app.execute_mutation("attachmentDelete", "ana", id=id))
        with pytest.raises(aiohttp.ClientPayloadError):
            await response.read()


async def test_stalled_download_times_out(app, caplog):
    caplog.set_level("INFO", "waypost.web.attachments")
    id = await upload_file(app, bytes(24 * MEBIBYTE))
    app.settings.client_timeout_seconds = 0.2

    async def assert_timeout_logged():
        assert "ended early: TimeoutError" in caplog.text

    async with app.http.get(f"{app.url}/api/attachments/{id}", headers=app.get_auth_headers("ana")):
        await wait_until(assert_timeout_logged)


async def test_large_file_is_streamed_in_bounded_memory(app):
    async def generate_body():
        yield build_part_header("scan.tif")
        for _ in range(24 * 16):
            yield bytes(MEBIBYTE // 16)
        yield MULTIPART_END

    await download_file(app, await upload_file(app))
    tracemalloc.start()
    try:
        attachment = (await send_attachment_request(app, "POST", "", data=generate_body())).json
        async with app.http.get(
            app.url + attachment["url"], headers=app.get_auth_headers("ana")
        ) as response:
            received = sum([len(chunk) async for chunk in response.content.iter_any()])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert received == 24 * MEBIBYTE
    assert peak < 8 * MEBIBYTE


async def test_start_form_accepts_only_initiators_unused_upload(app):
    template = await app.publish_template(build_task("check", "lee"), triggerSchema=RECEIPT)
    ana_file_id, fay_file_id = await upload_file(app), await upload_file(app, by="fay")
    assert (await download_file(app, ana_file_id, "admin")).status == 404

    for id in (fay_file_id, "no such\0id"):
        (error,) = (await app.try_start(template, {"receipt": id}))["userErrors"]
        assert (error["code"], error["field"]) == ("FORM_VALIDATION_FAILED", ["data", "receipt"])
    starts = await asyncio.gather(
        *(app.try_start(template, {"receipt": ana_file_id}) for _ in range(5))
    )

    assert sorted(map(get_error_codes, starts)) == [[]] + [["FORM_VALIDATION_FAILED"]] * 4
    assert (await download_file(app, ana_file_id, "lee")).body == b"text"
    assert get_error_codes(
        await app.execute_mutation("attachmentDelete", "ana", id=ana_file_id)
    ) == ["IN_USE"]


async def test_step_form_accepts_unused_uploads_and_files_of_its_instance(app):
    fields = {"pages": {"type": "list", "fields": {"scan": {"type": "file"}}}}
    instance = await app.run_template(build_form("hand_in", "lee", fields))
    other_instance = await app.run_template(build_task("check", "lee"))
    attached_id = await upload_file(app, name="there.pdf", to=instance)
    foreign_id = await upload_file(app, to=other_instance, by="lee")
    unused_id = await upload_file(app, name="new.pdf", by="lee")

    def build_form_data(*ids):
        return {"pages": [{"scan": id} for id in ids]}

    assert get_error_codes(
        await instance.complete_task("hand_in", "ana", build_form_data(unused_id))
    ) == ["STEP_NOT_ASSIGNED"]
    (error,) = (
        await instance.complete_task("hand_in", "lee", build_form_data(unused_id, foreign_id))
    )["userErrors"]
    assert (error["code"], error["field"][-1]) == ("FORM_VALIDATION_FAILED", "pages")
    assert await list_attachment_names(instance) == ["there.pdf"]

    assert_ok(
        await instance.complete_task(
            "hand_in", "lee", build_form_data(attached_id, f" {unused_id} ", unused_id)
        )
    )
    await instance.wait_for_status()
    assert await list_attachment_names(instance) == ["there.pdf", "new.pdf"]


async def test_file_shared_with_child_is_deleted_with_its_last_instance(app):
    await app.publish_template(build_task("book", "fay"), name="Booking", triggerSchema=RECEIPT)
    child_config = {"template": "Booking", "data": {"receipt": "{{ trigger.receipt }}"}}
    id = await upload_file(app)
    parent = await app.run_template(
        build_step("child", "SUB_WORKFLOW", child_config),
        triggerSchema=RECEIPT,
        data={"receipt": id},
    )
    private = await upload_file(app, name="private.pdf", to=parent)
    await app.wait_until_idle()
    (waiting,) = (await app.execute_query("{ myTasks { nodes { instanceId } } }", "fay"))["nodes"]

    assert (await download_file(app, id, "fay")).status == 200
    assert (await download_file(app, private, "fay")).status == 404

    await delete_for_instances([parent.id])
    assert (await download_file(app, id, "fay")).body == b"text"
    assert await count_rows(app, "attachments") == 1
    await delete_for_instances([waiting["instanceId"]])
    for table in ("attachments", "attachment_chunks", "attachment_links"):
        assert await count_rows(app, table) == 0


async def test_only_the_uploader_deletes_a_file(app):
    instance = await app.run_template(build_task("check", "lee"))
    id = await upload_file(app, to=instance)

    for by, code in {"fay": "NOT_FOUND", "lee": "FORBIDDEN", "admin": "FORBIDDEN"}.items():
        assert get_error_codes(await app.execute_mutation("attachmentDelete", by, id=id)) == [code]
    assert_ok(await app.execute_mutation("attachmentDelete", "ana", id=id))

    assert await list_attachment_names(instance) == []
    assert await count_rows(app, "attachment_chunks") == 0


@pytest.mark.settings(max_unused_uploads=2)
async def test_concurrent_uploads_do_not_exceed_unused_limit(app):
    responses = await asyncio.gather(*(try_upload(app) for _ in range(20)))

    error_messages = [response.json["message"] for response in responses if response.status != 201]
    assert len(error_messages) >= 18 and "WAYPOST_MAX_UNUSED_UPLOADS" in error_messages[0]
    assert await count_rows(app, "attachments") == 20 - len(error_messages)


@pytest.mark.settings(max_unused_uploads=2)
async def test_unused_uploads_are_limited_and_swept_after_a_day(app):
    attached_id = await upload_file(app, to=await app.run_template(build_task("check", "lee")))
    old = await upload_file(app)
    await app.advance_clock(hours=23)
    recent = await upload_file(app)
    assert (await try_upload(app)).status == 429

    await app.advance_clock(hours=2)
    await sweep_unused_uploads(app.runtime)

    assert [(await download_file(app, id)).status for id in (attached_id, old, recent)] == [
        200,
        404,
        200,
    ]
    assert await count_rows(app, "attachment_chunks") == 2
