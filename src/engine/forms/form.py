"""Compiles a form schema, and validates and normalizes the data submitted to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import GetPydanticSchema, ValidationError

from waypost.engine.core.coercion import describe_type
from waypost.engine.core.directory import Directory
from waypost.engine.core.errors import ErrorCode, Path, Problem, UserError
from waypost.engine.core.json_values import Json, JsonObject, describe_value
from waypost.engine.core.regex import RegexPattern
from waypost.engine.core.validation import convert_validation_error, suggest_nearest
from waypost.engine.forms.fields import (
    CONSTRAINT_KEYS,
    FIELD_TYPES,
    FormField,
    OptionIndex,
    check_count,
    check_text,
)

MAX_LIST_DEPTH = 3
# Bounds the validation time and the response size for a list of, say, 100,000 invalid rows.
MAX_PROBLEMS = 200

FormSchema = Annotated[
    Any,
    GetPydanticSchema(
        get_pydantic_json_schema=lambda _, handler: {
            "type": "object",
            "description": "A form's fields, by name.",
            "additionalProperties": handler(FormField.__pydantic_core_schema__),
        }
    ),
]


@dataclass(slots=True)
class _ValidationContext:
    # None while a default is validated, because users differ between installations.
    directory: Directory | None
    keep_undeclared: bool
    problems: list[Problem] = field(default_factory=list)

    def report_problem(self, message: str, path: Path) -> None:
        self.problems.append(Problem(ErrorCode.FORM_VALIDATION_FAILED, message, path))
        if len(self.problems) >= MAX_PROBLEMS:
            raise UserError.from_problems(self.problems)


class _CompiledField:
    def __init__(self, declared: FormField, path: Path, problems: list[Problem]) -> None:
        self.declared, self._type = declared, FIELD_TYPES[declared.type]
        self.row_form: Form | None = None
        self._pattern: RegexPattern | None = None
        self._options: OptionIndex | None = None
        self._bounds: dict[str, Any] = {}
        self._path, self._problems = path, problems
        initial_problem_count = len(problems)
        self._compile_constraints()
        if len(problems) == initial_problem_count:
            self._check_ranges()
            self._check_default()

    @contextmanager
    def _capture_problems(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, UserError) as error:
            self._problems.append(
                Problem(ErrorCode.INVALID_TEMPLATE, str(error), (*self._path, key))
            )

    def _compile_constraints(self) -> None:
        declared = self.declared
        values_by_key = {
            info.alias: getattr(declared, name) for name, info in FormField.model_fields.items()
        }
        for key in CONSTRAINT_KEYS:
            with self._capture_problems(key):
                if key in self._type.constraint_keys:
                    self._compile_constraint(key, values_by_key[key])
                elif values_by_key[key] is not None:
                    hint = (
                        f" It takes {', '.join(self._type.constraint_keys)}."
                        if self._type.constraint_keys
                        else ""
                    )
                    raise ValueError(f"A field of type {declared.type} has no `{key}`.{hint}")

    def _compile_constraint(self, key: str, value: Any) -> None:
        if key in ("options", "fields") and not value:
            raise ValueError(f"A field of type {self.declared.type} needs `{key}`.")
        if value is None:
            return
        if key == "pattern":
            self._pattern = RegexPattern(value)
        elif key == "options":
            self._options = OptionIndex(value)
        elif key in ("min", "max"):
            self._bounds[key] = self._type.parse(value)
        elif key == "fields":
            # Each list adds its name and "fields" to the path.
            if len(self._path) > 2 * MAX_LIST_DEPTH:
                raise ValueError(f"Lists nest at most {MAX_LIST_DEPTH} levels deep.")
            self.row_form = Form(value, (*self._path, key))
            self._problems += self.row_form.problems

    def _check_ranges(self) -> None:
        declared = self.declared
        sort_keys = {key: self._type.sort_key(bound) for key, bound in self._bounds.items()}
        for suffix, low, high in (
            ("", sort_keys.get("min"), sort_keys.get("max")),
            ("Length", declared.min_length, declared.max_length),
            ("Items", declared.min_items, declared.max_items),
        ):
            with self._capture_problems(f"min{suffix}"):
                if low is not None and high is not None and low > high:
                    raise ValueError(
                        f"`min{suffix}` is greater than `max{suffix}`, so no value is valid."
                    )

    def _check_default(self) -> None:
        default = self.declared.default
        with self._capture_problems("default"):
            if not _is_blank(default):
                context = _ValidationContext(None, keep_undeclared=False)
                self.clean_value(default, (), context)
                if context.problems:
                    raise UserError.from_problems(context.problems)

    def clean_value(self, raw_value: Json, path: Path, context: _ValidationContext) -> Json:
        declared, value = self.declared, self._type.parse(raw_value)
        if declared.type == "user" and context.directory:
            person = context.directory.find_person(value)
            if person is None or not person.active:
                raise ValueError(f"{describe_value(value)} is not an active person's id or email.")
            return person.id
        if self._options and declared.type == "select":
            return self._options.find_option(value)
        if self._options:
            selected = map(self._options.find_option, value)
            return self._validate_entry_count(
                list({(describe_type(option), option): option for option in selected}.values())
            )
        if self.row_form:
            if not isinstance(value, list):
                raise ValueError(f"{describe_value(value)} is not a list of rows.")
            rows = enumerate(self._validate_entry_count(value))
            return [self.row_form.clean_row(row, (*path, index), context) for index, row in rows]
        if isinstance(value, str):
            check_text(declared, self._pattern, value)
        sort_key, bounds = self._type.sort_key, self._bounds
        if "min" in bounds and sort_key(value) < sort_key(bounds["min"]):
            raise ValueError(f"{describe_value(value)} is below the minimum, {bounds['min']}.")
        if "max" in bounds and sort_key(value) > sort_key(bounds["max"]):
            raise ValueError(f"{describe_value(value)} is above the maximum, {bounds['max']}.")
        return value

    def _validate_entry_count(self, entries: list[Json]) -> list[Json]:
        if not entries and self.declared.required:
            raise ValueError(f"Give at least {self.declared.min_items or 1}.")
        check_count(self.declared, entries)
        return entries

    def to_json_schema(self) -> JsonObject:
        declared = self.declared
        is_number = declared.type in ("number", "integer")
        default = declared.default
        keywords = {
            "title": declared.label,
            "description": declared.description or declared.help_text,
            "default": None
            if _is_blank(default)
            else self.clean_value(default, (), _ValidationContext(None, keep_undeclared=False)),
            "minimum" if is_number else "formatMinimum": self._bounds.get("min"),
            "maximum" if is_number else "formatMaximum": self._bounds.get("max"),
            "minLength": declared.min_length,
            "maxLength": declared.max_length,
            "pattern": declared.pattern and f"^(?:{declared.pattern})$",
            "minItems": declared.min_items,
            "maxItems": declared.max_items,
            "items": self.row_form.to_json_schema() if self.row_form else None,
        }
        if self._options:
            enum_schema = {"enum": [option.value for option in self._options.options]}
            keywords |= enum_schema if declared.type == "select" else {"items": enum_schema}
        if declared.required and "minItems" in self._type.constraint_keys:
            keywords["minItems"] = declared.min_items or 1
        return self._type.schema | {
            keyword: value for keyword, value in keywords.items() if value is not None
        }


class Form:
    def __init__(self, raw: Json, path: Path = ()) -> None:
        self.problems: list[Problem] = []
        self._fields: dict[str, _CompiledField] = {}
        if not isinstance(raw, dict):
            message = "A form maps each field's name to an object such as {type: text}."
            self.problems.append(Problem(ErrorCode.INVALID_TEMPLATE, message, path))
            raw = {}
        self.field_names: list[str] = list(raw)
        for name, declared in raw.items():
            try:
                model = FormField.model_validate(declared)
            except ValidationError as error:
                self.problems += convert_validation_error(
                    error, FormField, ErrorCode.INVALID_TEMPLATE, (*path, name)
                )
            else:
                self._fields[name] = _CompiledField(model, (*path, name), self.problems)

    def clean_data(
        self, data: JsonObject, *, directory: Directory | None, keep_undeclared: bool
    ) -> JsonObject:
        """Returns `data` with text converted to each field's type and defaults applied.

        Raises UserError with one problem for each invalid field.
        """
        context = _ValidationContext(directory, keep_undeclared)
        cleaned = self.clean_row(data, (), context)
        if context.problems:
            raise UserError.from_problems(context.problems)
        return cleaned

    def clean_row(self, data: Json, path: Path, context: _ValidationContext) -> JsonObject:
        if not isinstance(data, dict):
            context.report_problem(
                f"{_format_location(path)}{describe_value(data)} is not an object of fields.", path
            )
            return {}
        cleaned: JsonObject = {}
        for name in data | self._fields:
            field_path, form_field = (*path, name), self._fields.get(name)
            if form_field is None:
                if context.keep_undeclared:
                    cleaned[name] = data[name]
                else:
                    message = f"The form has no such field.{suggest_nearest(name, self._fields)}"
                    context.report_problem(_format_location(field_path) + message, field_path)
                continue
            declared, value = form_field.declared, data.get(name)
            if _is_blank(value):
                value = declared.default
            try:
                if not _is_blank(value):
                    cleaned[name] = form_field.clean_value(value, field_path, context)
                elif declared.required:
                    raise ValueError("A value is required.")
            except ValueError as error:
                context.report_problem(
                    f"{_format_location(field_path, declared.label)}{error}", field_path
                )
        return cleaned

    def collect_file_ids(self, cleaned: JsonObject) -> list[str]:
        file_ids: list[str] = []
        for name, form_field in self._fields.items():
            if name in cleaned and form_field.declared.type == "file":
                file_ids.append(cleaned[name])
            elif form_field.row_form:
                file_ids += [
                    id
                    for row in cleaned.get(name, ())
                    for id in form_field.row_form.collect_file_ids(row)
                ]
        return file_ids

    def to_json_schema(self) -> JsonObject:
        """Describes cleaned data. Allows undeclared fields, because a trigger keeps them."""
        return {
            "type": "object",
            "properties": {
                name: form_field.to_json_schema() for name, form_field in self._fields.items()
            },
            "required": [
                name
                for name, form_field in self._fields.items()
                if form_field.declared.required and _is_blank(form_field.declared.default)
            ],
        }


def compile_form(raw: Json) -> Form:
    return Form(raw)


def _is_blank(value: Json) -> bool:
    return not value.strip() if isinstance(value, str) else value is None


def _format_location(path: Path, label: str | None = None) -> str:
    name = ", ".join(f"row {part + 1}" if isinstance(part, int) else part[:100] for part in path)
    if not name:
        return ""
    return f"{label} ({name}): " if label and label != name else f"{name}: "
