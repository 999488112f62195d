"""Names are stored in NFC, and every search ignores accents."""

from unicodedata import normalize

import pytest

from support.harness import assert_ok, get_error_codes
from support.templates import build_task, build_update

SEARCHES = {
    **dict.fromkeys(("people", "users", "groups", "templates", "catalog"), "search: $text"),
    "auditActors": "search: $text",
    "instances": "filter: {search: $text}",
    "tickets": "filter: {search: $text}",
}
STORED_TEXT = normalize("NFD", "Crème İzmir Büro Łódź Straße 서울 がき")
EXPECTED_COUNTS = {
    "creme izmir": 1,
    "CRÈME Büro": 1,
    normalize("NFD", "Büro"): 1,
    "lodz strasse": 1,
    "서울 がき": 1,
    "かき": 0,
    "crema": 0,
}


async def test_every_search_ignores_accents(bare_app):
    app = bare_app
    await app.add_person("ana")
    assert_ok(
        await app.execute_mutation("userUpdate", id=app.ids["ana"], input={"name": STORED_TEXT})
    )
    assert_ok(await app.execute_mutation("groupCreate", input={"name": STORED_TEXT}))
    assert_ok(await app.execute_mutation("ticketCreate", input={"title": STORED_TEXT}))
    await app.publish_template(build_update("done"), name=STORED_TEXT)
    await app.run_template(build_update("done"), data={"supplier": STORED_TEXT})

    for field, arguments in SEARCHES.items():
        query = f"query($text: String) {{ {field}({arguments}) {{ totalCount }} }}"
        counts = {
            text: (await app.execute_query(query, text=text))["totalCount"]
            for text in EXPECTED_COUNTS
        }
        assert counts == EXPECTED_COUNTS, field


@pytest.mark.parametrize(("stored_form", "template_form"), [("NFC", "NFD"), ("NFD", "NFC")])
async def test_group_name_matches_in_either_normal_form(app, stored_form, template_form):
    arguments = {"name": normalize(stored_form, "Büro"), "memberIds": [app.ids["lee"]]}
    payload = assert_ok(
        await app.execute_mutation("groupCreate", returning="group { name }", input=arguments)
    )
    assert payload["group"]["name"] == normalize("NFC", "Büro")
    other_spelling = normalize(template_form, "BÜRO")
    duplicate = await app.execute_mutation("groupCreate", input={"name": other_spelling})
    assert get_error_codes(duplicate) == ["ALREADY_EXISTS"]
    assert_ok(await app.execute_mutation("groupCreate", input={"name": "Buro"}))

    instance = await app.run_template(
        build_task("work", {"type": "group", "group": other_spelling})
    )
    assert_ok(await instance.complete_task("work", "lee"))


async def test_bulk_filter_of_only_an_accent_is_not_a_filter(bare_app):
    payload = await bare_app.execute_mutation("instancesCancel", filter={"search": "\u0301"})
    assert get_error_codes(payload) == ["INVALID_INPUT"]
