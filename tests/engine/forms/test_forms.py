import pytest
from pydantic import TypeAdapter

from waypost.engine.core.directory import Directory, Person
from waypost.engine.core.errors import UserError
from waypost.engine.forms.form import MAX_PROBLEMS, FormSchema, compile_form

DIRECTORY = Directory(
    [Person("u1", "lee@example.com", "Lee"), Person("u2", "gone@example.com", "Gone", active=False)]
)
SIZE_OPTIONS = {"options": ["S", {"value": "L", "label": "Large"}, 42]}
LIST_FIELD = {
    "type": "list",
    "fields": {"n": {"type": "integer", "required": True}, "f": {"type": "file"}},
}


def clean_data(schema, data, keep_undeclared=False):
    form = compile_form(schema)
    assert form.problems == []
    return form.clean_data(data, directory=DIRECTORY, keep_undeclared=keep_undeclared)


def collect_errors(schema, data):
    with pytest.raises(UserError) as raised:
        clean_data(schema, data)
    assert {problem.code for problem in raised.value.problems} == {"FORM_VALIDATION_FAILED"}
    return {problem.path: problem.message for problem in raised.value.problems}


@pytest.mark.parametrize(
    ("type", "constraints", "raw_value", "expected"),
    [
        ("text", {}, " 007\r\n", " 007\r\n"),
        ("textarea", {"pattern": r"\d+", "maxLength": 3}, "123", "123"),
        ("number", {}, " 12500 ", 12500),
        ("number", {"min": 0.1, "max": "0.1"}, "0.10", 0.1),
        ("number", {"required": True}, 0, 0),
        ("integer", {}, "9007199254740993", 9007199254740993),
        ("integer", {}, 5.0, 5),
        ("boolean", {"required": True}, False, False),
        ("boolean", {}, " Yes", True),
        ("date", {"min": "2027-01-01"}, " 2027-03-04 ", "2027-03-04"),
        ("datetime", {}, "2027-03-04 09:00 +0100", "2027-03-04T09:00:00+01:00"),
        ("datetime", {}, "2027-03-04T09:00:00Z", "2027-03-04T09:00:00Z"),
        ("email", {}, " o'neil+x@bücher.example ", "o'neil+x@bücher.example"),
        ("select", SIZE_OPTIONS, " large", "L"),
        ("select", SIZE_OPTIONS, "42", 42),
        ("multiselect", SIZE_OPTIONS, ["s", "S", 42], ["S", 42]),
        ("multiselect", SIZE_OPTIONS, "S", ["S"]),
        ("user", {}, " Lee@Example.com", "u1"),
        ("list", LIST_FIELD, [{"n": "1"}], [{"n": 1}]),
    ],
)
def test_input_is_normalized_idempotently(type, constraints, raw_value, expected):
    schema = {"x": {"type": type, **constraints}}
    assert repr(clean_data(schema, {"x": raw_value})) == repr({"x": expected})
    assert clean_data(schema, {"x": expected}) == {"x": expected}


@pytest.mark.parametrize(
    ("type", "constraints", "raw_value", "expected_message"),
    [
        ("number", {}, "12,500", "no thousands separator"),
        ("number", {}, " 12.500", "12500 for thousands, or 12.5000 for a fraction"),
        ("number", {}, "NaN", "plain number"),
        ("number", {}, True, "plain number"),
        ("number", {"min": 0}, -0.01, "minimum, 0"),
        ("integer", {}, 1.5, "whole number"),
        ("integer", {}, "12.000", "whole number"),
        ("boolean", {}, "maybe", "true or false"),
        ("date", {}, "03/04/2027", "YYYY-MM-DD"),
        ("date", {}, "2027-02-30", "not a real date"),
        ("datetime", {}, "2027-03-04T09:00", "no time zone"),
        ("datetime", {"max": "2027-03-04T09:00Z"}, "2027-03-04T08:00-02:00", "maximum"),
        ("email", {}, "a@example.com, b@example.com", "one email address"),
        ("text", {}, {"a": 1}, "not text"),
        ("text", {"required": True}, "  ", "required"),
        ("text", {"minLength": 3}, "a   ", "at least 3"),
        ("text", {"pattern": r"\d{5}"}, "123456", "pattern"),
        ("select", {"options": [1, 2]}, True, "not one of 1, 2"),
        ("select", {"options": ["ab", "AB"]}, "Ab", "not one of"),
        ("multiselect", {**SIZE_OPTIONS, "required": True}, [], "at least 1"),
        ("multiselect", {**SIZE_OPTIONS, "maxItems": 1}, ["S", "L"], "at most 1"),
        ("user", {}, "gone@example.com", "active person"),
        ("list", LIST_FIELD, "1", "list of rows"),
    ],
)
def test_error_names_field_and_expected_format(type, constraints, raw_value, expected_message):
    message = collect_errors(
        {"x": {"type": type, "label": "Cost", **constraints}}, {"x": raw_value}
    )["x",]
    assert message.startswith("Cost (x): ") and expected_message in message


def test_blank_value_is_treated_as_missing():
    schema = {"a": {"type": "number"}, "b": {"type": "user", "default": "lee@example.com"}}
    assert clean_data(schema, {"a": " ", "b": None}) == {"b": "u1"}


def test_all_invalid_fields_are_reported_up_to_limit():
    problems = collect_errors(
        {"rows": LIST_FIELD}, {"rows": [{"n": 1}, {}, {"n": "x"}, 4], "row": 1}
    )
    assert list(problems) == [("rows", 1, "n"), ("rows", 2, "n"), ("rows", 3), ("row",)]
    assert "Did you mean `rows`?" in problems["row",]
    assert len(collect_errors({"rows": LIST_FIELD}, {"rows": [{}] * 10_000})) == MAX_PROBLEMS


def test_keep_undeclared_preserves_extra_fields_and_order():
    cleaned = clean_data({"a": {"type": "integer"}}, {"z": "", "a": "1"}, keep_undeclared=True)
    assert list(cleaned.items()) == [("z", ""), ("a", 1)]


def test_file_ids_are_collected_from_list_rows():
    form = compile_form({"quote": {"type": "file"}, "rows": LIST_FIELD})
    assert form.collect_file_ids({"quote": "f1", "rows": [{"n": 1}, {"n": 2, "f": "f2"}]}) == [
        "f1",
        "f2",
    ]


@pytest.mark.parametrize(
    ("field", "path", "expected_message"),
    [
        ("text", (), "must be an object"),
        ({}, ("type",), "required"),
        ({"type": "numbr"}, ("type",), "Did you mean `number`?"),
        ({"type": "text", "requierd": True}, ("requierd",), "Did you mean `required`?"),
        ({"type": "text", "min": 1}, ("min",), "It takes minLength"),
        ({"type": "text", "pattern": "("}, ("pattern",), "not valid"),
        ({"type": "number", "min": 2, "max": 1}, ("min",), "no value is valid"),
        ({"type": "date", "min": 5}, ("min",), "YYYY-MM-DD"),
        ({"type": "number", "max": 1, "default": 2}, ("default",), "maximum"),
        ({"type": "select"}, ("options",), "needs `options`"),
        ({"type": "select", "options": ["a", "a"]}, ("options",), "same value"),
        (
            {"type": "select", "options": [{"value": 1, "lable": ""}]},
            ("options", 0, "lable"),
            "`label`?",
        ),
        ({"type": "list", "fields": {"n": {}}}, ("fields", "n", "type"), "required"),
        ({**LIST_FIELD, "default": [{}]}, ("default",), "required"),
    ],
)
def test_invalid_schema_is_rejected_with_path(field, path, expected_message):
    (problem,) = compile_form({"x": field}).problems
    assert (problem.code, problem.path) == ("INVALID_TEMPLATE", ("x", *path))
    assert expected_message in problem.message


def test_form_is_exported_as_json_schema():
    schema = {
        "cost": {"type": "number", "label": "Cost", "required": True, "min": 0},
        "sizes": {"type": "multiselect", **SIZE_OPTIONS, "default": "S"},
    }
    assert compile_form(schema).to_json_schema() == {
        "type": "object",
        "properties": {
            "cost": {"type": "number", "title": "Cost", "minimum": 0},
            "sizes": {
                "type": "array",
                "uniqueItems": True,
                "default": ["S"],
                "items": {"enum": ["S", "L", 42]},
            },
        },
        "required": ["cost"],
    }


def test_form_schema_type_exports_field_keys():
    assert "minLength" in str(TypeAdapter(FormSchema).json_schema())
