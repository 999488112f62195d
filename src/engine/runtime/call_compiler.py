"""Compiles a step's call of an action or a sub-workflow."""

from pydantic import BaseModel, ValidationError

from waypost.engine.core.config_numbers import AMBIGUOUS_NUMBER_ADVICE, find_ambiguous_numbers
from waypost.engine.core.errors import ErrorCode
from waypost.engine.core.json_values import JsonObject
from waypost.engine.core.validation import convert_validation_error, suggest_nearest
from waypost.engine.definition.action_spec import DEFAULT_QUEUE, UPDATE_FIELD, ActionSpec
from waypost.engine.definition.compile_context import (
    CompileContext,
    get_existing_prefix,
    get_value_at,
    has_expression,
)
from waypost.engine.definition.template import RetryPolicy
from waypost.engine.expressions import DATA_ROOTS, CompiledValue, has_constant_host
from waypost.engine.runtime.calls import DEFAULT_TIMEOUT_SECONDS, CompiledCall
from waypost.engine.state.changes import START_CHILD

_CONSTANT_HOST_MESSAGE = "This call uses a secret, so the instance's data must not choose its host."


def compile_action(
    name: str,
    config: JsonObject,
    retry: RetryPolicy,
    timeout_seconds: float | None,
    compile_context: CompileContext,
    roots: frozenset[str] = DATA_ROOTS,
) -> CompiledCall:
    """`compile_context.path` must be the object that has `actionType` and `actionConfig`."""
    actions = compile_context.diagnostics.actions
    spec = UPDATE_FIELD if name == UPDATE_FIELD.name else actions.get(name)
    if spec is None:
        if compile_context.diagnostics.strict:
            action_names = sorted({*actions, UPDATE_FIELD.name})
            hint = (
                suggest_nearest(name, action_names)
                or f" The actions are {', '.join(action_names)}."
            )
            compile_context.with_path("actionType").report_error(
                f"There is no action `{name}`.{hint}"
            )
        spec = ActionSpec(name, "", BaseModel, uses_secrets=True)
    elif spec is UPDATE_FIELD:
        # It has no runtime validation, and the variable names must be known at compile time.
        compile_context.with_path("actionConfig").parse_model(spec.config, config)
    elif compile_context.diagnostics.strict:
        _check_config(spec, config, compile_context.with_path("actionConfig"))

    compile_context = compile_context.with_path("actionConfig")
    input = compile_context.compile_value(
        config,
        roots | {"secrets"} if spec.uses_secrets else roots,
        escapes=spec.escapes,
        # Variable names are visible to every viewer of the instance.
        public_levels=2 if spec is UPDATE_FIELD else 1,
    )
    if spec.select_escapes:
        input.add_escape_selector(spec.select_escapes)
    if spec.url_key and any(read.root == "secrets" for read in input.reads):
        url = config.get(spec.url_key)
        if isinstance(url, str) and not has_constant_host(url):
            compile_context.with_path(spec.url_key).report_error(
                f"{_CONSTANT_HOST_MESSAGE} Write the host here, followed by a slash, or take it "
                "from a secret."
            )
        _check_host_header(spec, input, compile_context)
    timeout = timeout_seconds or spec.timeout_seconds or DEFAULT_TIMEOUT_SECONDS
    return CompiledCall(name, spec.queue, input, retry, timeout)


def compile_sub_workflow(
    template: str,
    data: JsonObject | str,
    retry: RetryPolicy,
    compile_context: CompileContext,
    roots: frozenset[str] = DATA_ROOTS,
) -> CompiledCall:
    """`compile_context.path` must be the object that has `template` and `data`."""
    if has_expression(template):
        compile_context.with_path("template").report_error(
            "Write the template's name or id, not an expression."
        )
    if isinstance(data, str) and not has_expression(data):
        compile_context.with_path("data").report_error(
            "`data` must be an object, or an expression that evaluates to one."
        )
    input = compile_context.compile_value(
        {"template": template, "data": data}, roots, public_levels=1
    )
    return CompiledCall(START_CHILD, DEFAULT_QUEUE, input, retry)


def _check_host_header(
    spec: ActionSpec, input: CompiledValue, compile_context: CompileContext
) -> None:
    """Reports a data-dependent Host header, which could make a proxy send a secret elsewhere."""
    for path in dict.fromkeys(read.path for read in input.reads if read.root != "secrets"):
        if path == (spec.headers_key,):
            compile_context.with_path(*path).report_error(
                f"{_CONSTANT_HOST_MESSAGE} Use a literal name for each header."
            )
        elif path[:1] == (spec.headers_key,) and str(path[1]).lower() == "host":
            compile_context.with_path(*path).report_error(
                f"{_CONSTANT_HOST_MESSAGE} Use a literal value, or remove this header."
            )


def _check_config(spec: ActionSpec, config: JsonObject, compile_context: CompileContext) -> None:
    """Validates the constant parts of `config`. Expressions are validated when the call is made."""
    try:
        for path in find_ambiguous_numbers(config, spec.config.model_validate(config)):
            compile_context.with_path(*path).report_error(f"`{path[0]}` {AMBIGUOUS_NUMBER_ADVICE}")
    except ValidationError as error:
        errors = error.errors()
        unknown_keys = {
            detail["loc"][-1] for detail in errors if detail["type"] == "extra_forbidden"
        }
        validator_paths = {detail["loc"] for detail in errors if detail["type"].endswith("_error")}
        for problem in convert_validation_error(error, spec.config, ErrorCode.INVALID_TEMPLATE):
            path = get_existing_prefix(config, problem.path)
            value = get_value_at(config, path)
            may_use_expression = isinstance(value, str) or problem.path in validator_paths
            if (path and path[-1] in unknown_keys) or not (
                may_use_expression and has_expression(value)
            ):
                compile_context.report_problems([problem])
    except Exception as exception:  # A plug-in's own validator can raise anything.
        if not has_expression(config):
            compile_context.report_error(
                f"The action `{spec.name}` could not check these settings: {exception!r}"
            )
