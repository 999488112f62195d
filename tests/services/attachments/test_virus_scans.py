"""Virus scans, against a fake clamd on loopback and, if it is installed, the real one."""

import asyncio
import shutil
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from support.attachments import download_file, upload_file
from support.harness import get_error_codes, wait_until
from support.tasks import count_rows, retry_jobs_now
from support.templates import build_task
from waypost.services.attachments.clamav import scan_stream

MARKER = b"waypost-test-marker"
MAX_STREAM_BYTES = 2**20
CLAMD = shutil.which("clamd") or shutil.which("clamd", path="/usr/sbin")


class FakeClamd:
    """Implements clamd's INSTREAM command. If set, `forced_response` replaces the scan result."""

    def __init__(self):
        self.scanned, self.forced_response = [], None

    async def handle_connection(self, reader, writer):
        with closing(writer), suppress(EOFError):
            assert await reader.readuntil(b"\0") == b"zINSTREAM\0"
            content = b""
            while length := int.from_bytes(await reader.readexactly(4)):
                if len(content) + length > MAX_STREAM_BYTES:
                    writer.write(b"INSTREAM size limit exceeded. ERROR\0")
                    return
                content += await reader.readexactly(length)
            self.scanned.append(content)
            result = b"stream: Test.Marker FOUND\0" if MARKER in content else b"stream: OK\0"
            writer.write(result if self.forced_response is None else self.forced_response)


@pytest.fixture
async def fake_clamd():
    daemon = FakeClamd()
    server = await asyncio.start_server(daemon.handle_connection, "127.0.0.1", 0)
    daemon.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield daemon
    server.close()


@pytest.fixture
async def real_clamd():
    if not CLAMD:
        pytest.skip("clamd is not installed")
    # Unix socket paths have a short maximum length, which `tmp_path` can exceed.
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        socket = directory / "socket"
        (directory / "test.ndb").write_text(f"Test.Marker:0:*:{MARKER.hex()}\n")
        (directory / "conf").write_text(
            f"Foreground yes\nLocalSocket {socket}\nDatabaseDirectory {directory}\n"
            f"TemporaryDirectory {directory}\nStreamMaxLength {MAX_STREAM_BYTES}\n"
        )
        process = await asyncio.create_subprocess_exec(
            CLAMD, "-c", directory / "conf", stdout=subprocess.DEVNULL
        )

        async def assert_listening():
            assert socket.exists()

        try:
            await wait_until(assert_listening)
            yield str(socket)
        finally:
            process.kill()
            await process.wait()


async def restart_with_scanner(app, address):
    app.settings = app.settings.model_copy(update={"clamd_address": address})
    await app.restart_server()


async def assert_scan_results(app):
    instance = await app.run_template(build_task("check", "lee"))
    clean = await upload_file(app, bytes(600_000), to=instance)
    infected = await upload_file(app, bytes(600_000) + MARKER)
    huge = await upload_file(app, bytes(8 * MAX_STREAM_BYTES), to=instance)
    await app.wait_until_idle()

    assert (await download_file(app, clean, "lee")).body == bytes(600_000)
    for id, reason in {infected: "found Test.Marker", huge: "too large"}.items():
        response = await download_file(app, id)
        assert (response.status, reason in response.json["message"]) == (410, True), response
        sql = "SELECT id FROM attachment_chunks WHERE attachment_id = $1"
        assert not await app.runtime.database.fetch_report(sql, id)
    template = await app.publish_template(
        build_task("check", "lee"), triggerSchema={"bill": {"type": "file"}}
    )
    assert get_error_codes(await app.try_start(template, {"bill": infected})) == [
        "FORM_VALIDATION_FAILED"
    ]


async def test_only_clean_file_becomes_available(app, fake_clamd):
    await restart_with_scanner(app, fake_clamd.address)
    await assert_scan_results(app)
    assert bytes(600_000) in fake_clamd.scanned


async def test_only_clean_file_becomes_available_with_real_clamd(app, real_clamd):
    await restart_with_scanner(app, real_clamd)
    await assert_scan_results(app)


async def test_unscanned_file_is_usable_in_form_but_not_downloadable(app, fake_clamd, tmp_path):
    await restart_with_scanner(app, str(tmp_path / "absent"))
    id = await upload_file(app)
    await app.run_template(
        build_task("check", "lee"), triggerSchema={"bill": {"type": "file"}}, data={"bill": id}
    )
    await app.wait_until_idle()
    assert (await download_file(app, id, "lee")).status == 409

    await restart_with_scanner(app, None)
    await retry_jobs_now(app)
    assert (await download_file(app, id, "lee")).status == 409

    fake_clamd.forced_response = b""
    await restart_with_scanner(app, fake_clamd.address)
    for response in (b"", b"stream: OK", b"stream: Can't allocate memory ERROR\0", b"NOT OK\0"):
        fake_clamd.forced_response = response
        await retry_jobs_now(app)
        assert (await download_file(app, id, "lee")).status == 409

    fake_clamd.forced_response = None
    await retry_jobs_now(app)
    assert (await download_file(app, id, "lee")).body == b"text"
    assert await count_rows(app, "procrastinate_jobs") == 0


async def test_scan_ends_immediately_when_file_is_deleted_midway(fake_clamd):
    async def stream_deleted_file():
        yield b"the first chunk"
        raise LookupError

    async with asyncio.timeout(5):
        with pytest.raises(LookupError):
            await scan_stream(fake_clamd.address, stream_deleted_file())
