"""The manual's examples work, its tables match the code, and its links and test names exist."""

import re
from pathlib import Path

import pytest
from graphql import parse, validate

from support.harness import assert_ok
from waypost.engine.compiler.compile import check_template
from waypost.engine.core.errors import ErrorCode
from waypost.engine.core.json_values import decode_json
from waypost.engine.definition.reader import read_document
from waypost.schema.core.strawberry_adapter import get_graphql_schema
from waypost.schema.execution.query_limits import QueryLimits, check_size
from waypost.schema.root import build_schema
from waypost.services.bootstrap import load_actions
from waypost.settings import Settings

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def find_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def collect_examples(language, pattern=""):
    return [
        pytest.param(page, text, id=f"{page.stem}-{index}")
        for page in PAGES
        for index, text in enumerate(find_code_blocks(page, language))
        if re.search(pattern, text, re.M | re.S)
    ]


async def publish_source(app, source):
    payload = await app.execute_mutation(
        "templateCreate", returning="template { id }", input={"source": source}
    )
    template_id = assert_ok(payload)["template"]["id"]
    assert_ok(await app.execute_mutation("templatePublish", id=template_id))
    return template_id


@pytest.mark.parametrize(("page", "text"), collect_examples("yaml", "^name:.*^steps:"))
def test_documented_template_is_valid(page, text, tmp_path):
    plug_ins = [source for source in find_code_blocks(page, "python") if "@action" in source]
    for index, source in enumerate(plug_ins):
        (tmp_path / f"{tmp_path.name}_{index}.py").write_text(source)
    settings = Settings(actions=",".join(map(str, tmp_path.glob("*.py"))))
    document = read_document(text, settings.limits).value
    assert check_template(document, load_actions(settings).specs, settings.limits).problems == []


@pytest.mark.parametrize(("page", "text"), collect_examples("graphql"))
def test_documented_operation_is_valid_and_within_limits(page, text):
    schema, document = get_graphql_schema(build_schema()), parse(text)
    assert validate(schema, document) == []
    check_size(schema, document, QueryLimits.from_settings(Settings()))


async def test_readme_request_returns_documented_response(app):
    template_id = await publish_source(app, (ROOT / "examples" / "purchase.yaml").read_text())
    (request,), (response,) = find_code_blocks(README, "graphql"), find_code_blocks(README, "json")
    expected = decode_json(response)["data"]["instanceStart"]
    assert await app.execute_query(request, "ana", id=template_id) == expected


async def test_api_page_operations_complete_an_instance(app):
    (source,) = find_code_blocks(ROOT / "docs" / "tutorial.md", "yaml")
    start, approve, result, inbox = find_code_blocks(ROOT / "docs" / "api.md", "graphql")
    template_id = await publish_source(app, source)

    instance = assert_ok(await app.execute_query(start, "ana", template=template_id))["instance"]
    (task,) = (await app.execute_query(inbox, "max"))["nodes"]
    assert assert_ok(await app.execute_query(approve, "max", task=task["id"]))["complete"]
    assert (await app.execute_query(result, "ana", id=instance["id"]))["status"] == "COMPLETED"


def test_settings_page_matches_settings_model():
    def format_row(name, field):
        default = str(field.default).lower() if isinstance(field.default, bool) else field.default
        default_cell = "" if default in (None, "") else f"`{default}`"
        return f"| `WAYPOST_{name.upper()}` | {default_cell} | {field.description} |"

    page = (ROOT / "docs" / "settings.md").read_text().partition("## Command line")[0]
    rows = [line for line in page.splitlines() if line.startswith("| `WAYPOST_")]
    expected = [format_row(name, field) for name, field in Settings.model_fields.items()]
    assert sorted(rows) == sorted(expected)


def test_every_mentioned_setting_exists():
    valid_names = {f"WAYPOST_{name.upper()}" for name in (*Settings.model_fields, "url", "token")}
    for path in (*PAGES, ROOT / "compose.yaml", ROOT / "Dockerfile", *ROOT.glob("src/**/*.py")):
        assert set(re.findall(r"WAYPOST_[A-Z_]*[A-Z]\b", path.read_text())) <= valid_names, path


def test_api_page_lists_every_error_code():
    page = (ROOT / "docs" / "api.md").read_text()
    assert [code for code in ErrorCode if f"| `{code}` | {code.description} |" not in page] == []


def test_guarantees_page_cites_only_existing_tests():
    page = (ROOT / "docs" / "guarantees.md").read_text()
    sources = "\n".join(path.read_text() for path in ROOT.glob("tests*/**/test_*.py"))
    names, paths = re.findall(r"`(test_\w+)`", page), re.findall(r"`(tests/[\w/]+\.py)`", page)
    assert names
    assert [name for name in names if f"def {name}(" not in sources] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_relative_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in slugs, f"{path}#{anchor}"


def test_readme_links_to_every_page():
    readme = README.read_text()
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []
