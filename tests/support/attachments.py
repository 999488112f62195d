"""Uploads and downloads attachments through the REST endpoints."""

from dataclasses import dataclass
from json import loads

MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
MULTIPART_END = b"\r\n--edge--\r\n"


@dataclass
class BufferedResponse:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return loads(self.body)


def build_part_header(name):
    disposition = f'Content-Disposition: form-data; name="file"; filename="{name}"'
    return f"--edge\r\n{disposition}\r\n\r\n".encode(errors="surrogateescape")


async def send_attachment_request(app, method, path, by="ana", headers=MULTIPART, **options):
    url, headers = f"{app.url}/api/attachments{path}", app.get_auth_headers(by) | headers
    async with app.http.request(method, url, headers=headers, **options) as response:
        return BufferedResponse(response.status, response.headers, await response.read())


async def try_upload(app, content=b"text", name="offer.pdf", to=None, by="ana"):
    path = f"/WORKFLOW/{to.id}" if to else ""
    return await send_attachment_request(
        app, "POST", path, by, data=build_part_header(name) + content + MULTIPART_END
    )


async def upload_file(app, *args, **kwargs):
    """Like `try_upload`, but asserts success and returns the attachment id."""
    response = await try_upload(app, *args, **kwargs)
    assert response.status == 201, response
    return response.json["id"]


async def download_file(app, id, by="ana"):
    return await send_attachment_request(app, "GET", f"/{id}", by, {})


async def list_attachment_names(instance, by="ana"):
    query = "query($id: ID!) { attachments(instanceId: $id) { nodes { name } } }"
    page = await instance.app.execute_query(query, by, id=instance.id)
    return [attachment["name"] for attachment in page["nodes"]]
