"""The registry of this process's actions and listeners, and the entry point for running them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError

from waypost.actions.addresses import AllowList
from waypost.actions.api import ActionContext, Event
from waypost.actions.conversion import convert_result, validate_user_config
from waypost.actions.mail import Mailer
from waypost.actions.plugins import PluginError, UserAction, get_qualified_name, load_plugins
from waypost.actions.redaction import SecretRedactor
from waypost.actions.send_email import SEND_EMAIL, send_email
from waypost.actions.threads import run_in_thread, to_step_failure
from waypost.actions.webhook import WEBHOOK, WebhookClient
from waypost.engine.core.config_numbers import AMBIGUOUS_NUMBER_ADVICE, find_ambiguous_numbers
from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    decode_json,
    encode_json,
    validate_size,
)
from waypost.engine.core.limits import Limits
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.state.changes import START_CHILD

LISTENER_TIMEOUT_SECONDS = 60.0
_ENGINE_ACTIONS = ("update_field", START_CHILD)
_MAX_CODE_LENGTH = 100
_MAX_MESSAGE_LENGTH = 1000
_MAX_TRACE_LENGTH = 16_000


class ActionRegistry:
    """Raises ValueError, with a message for the operator, if a setting or a module is invalid."""

    def __init__(
        self,
        modules: Sequence[str],
        outbound_allow: str,
        smtp_url: str | None,
        mail_from: str,
        limits: Limits,
        extra_specs: Iterable[ActionSpec] = (),
    ) -> None:
        self.mailer = Mailer(smtp_url, mail_from)
        self._limits = limits
        self._webhooks = WebhookClient(AllowList.from_setting(outbound_allow), limits)
        self._built_in: dict[str, Callable[[Any, ActionContext], Awaitable[JsonObject]]] = {
            WEBHOOK.name: self._webhooks.send_request,
            SEND_EMAIL.name: partial(send_email, self.mailer),
        }
        specs = {spec.name: spec for spec in (WEBHOOK, SEND_EMAIL, *extra_specs)}
        self._user_actions: dict[str, UserAction] = {}
        actions, self._listeners = load_plugins(modules)
        for action in actions:
            name = action.spec.name
            if name in specs or name in _ENGINE_ACTIONS:
                existing = self._user_actions.get(name)
                raise PluginError(
                    f"{get_qualified_name(action.function)}: the name {name!r} is taken by "
                    f"{get_qualified_name(existing.function) if existing else 'a built-in action'}."
                )
            specs[name] = action.spec
            self._user_actions[name] = action
        self.specs: Mapping[str, ActionSpec] = specs

    def needs_variables(self, name: str) -> bool:
        """Whether the action reads `trigger` and `variables` from its context."""
        return name in self._user_actions

    def uses_checkpoints(self, name: str) -> bool:
        """Whether the action reads `completed_indexes` from its context."""
        return name == SEND_EMAIL.name

    async def run_action(
        self,
        name: str,
        input: Json,
        context: ActionContext,
        *,
        secrets: Mapping[str, str],
        timeout_seconds: float,
    ) -> JsonObject:
        """Runs one attempt. Raises only StepFailure. Redacts `secrets` from output and failure."""
        redactor = SecretRedactor(secrets.values(), input) if secrets else None
        try:
            output: JsonObject = await _run_with_timeout(
                timeout_seconds, self._dispatch_action(name, input, context)
            )
            self._validate_output(output)
            if redactor:
                output = redactor.redact_value(output)
                # The mask may be longer than the secret.
                self._validate_output(output)
            return output
        except Exception as error:
            failure = _sanitize_failure(error, redactor)
        # Raised outside `except`, so that `__context__` does not hold the unredacted exception.
        raise failure

    def list_listeners(self, event_name: str) -> list[str]:
        return [name for name, listener in self._listeners.items() if event_name in listener.events]

    async def call_listener(self, listener_name: str, event: Event) -> None:
        """Calls one listener. Raises only StepFailure."""
        if listener_name not in self._listeners:
            raise StepFailure("UNKNOWN_LISTENER", f"This worker has no listener {listener_name}.")
        call = partial(
            self._listeners[listener_name].function, replace(event, data=_copy_json(event.data))
        )
        try:
            await _run_with_timeout(LISTENER_TIMEOUT_SECONDS, run_in_thread(call, lambda _: None))
        except Exception as error:
            raise _sanitize_failure(error, None) from None

    async def close(self) -> None:
        await self._webhooks.close()

    def _dispatch_action(
        self, name: str, input: Json, context: ActionContext
    ) -> Awaitable[JsonObject]:
        if name in self._built_in:
            config = _validate_config(self.specs[name].config.model_validate, input)
            return self._built_in[name](config, context)
        if name not in self._user_actions:
            message = f"This worker has no action {name!r}. Load its module with --actions."
            # Another worker may have it, as during a rolling upgrade.
            raise StepFailure("UNKNOWN_ACTION", message, retryable=True)
        action = self._user_actions[name]
        validate = partial(validate_user_config, action.spec.config)
        context_copy = replace(
            context, trigger=_copy_json(context.trigger), variables=_copy_json(context.variables)
        )
        # Config validators and result serializers are user code, so they also run in the thread.
        return run_in_thread(
            lambda: action.function(_validate_config(validate, input), context_copy),
            _convert_to_output,
        )

    def _validate_output(self, output: JsonObject) -> None:
        try:
            validate_size(output, "The action's output", self._limits)
        except UserError as error:
            code = error.code.value if error.code is ErrorCode.DATA_TOO_LARGE else "ACTION_FAILED"
            raise StepFailure(code, str(error), outcome_unknown=True) from None


async def _run_with_timeout(timeout_seconds: float, awaitable: Awaitable[Json]) -> Json:
    try:
        async with asyncio.timeout(timeout_seconds):
            return await awaitable
    except TimeoutError:
        message = f"The action didn't finish within {timeout_seconds:g} seconds."
        raise StepFailure("TIMEOUT", message, retryable=True) from None


def _copy_json(data: Mapping[str, Any]) -> Json:
    return decode_json(encode_json(dict(data)))


def _validate_config(validate: Callable[[Any], BaseModel], input: Json) -> BaseModel:
    try:
        config = validate(input)
    except ValidationError as validation_error:
        errors = validation_error.errors()
        invalid_keys = dict.fromkeys(f"`{error['loc'][0]}`" for error in errors if error["loc"])
        raise StepFailure(
            "INVALID_ACTION_CONFIG",
            "The action's configuration is not "
            f"valid{' at ' if invalid_keys else ''}{', '.join(invalid_keys)}.",
            # pydantic's message truncates inputs, and a truncated secret would escape redaction.
            trace="\n".join(
                f"{'.'.join(map(str, error['loc']))}: {error['msg']}" for error in errors
            ),
        ) from None
    if path := next(find_ambiguous_numbers(input, config), None):
        raise StepFailure("INVALID_ACTION_CONFIG", f"`{path[0]}` {AMBIGUOUS_NUMBER_ADVICE}")
    return config


def _convert_to_output(result: object) -> JsonObject:
    try:
        output = convert_result(result)
    except ValueError as error:
        # Not retryable: the side effect has happened, and another attempt would repeat it.
        message = "The action's return value is not JSON-serializable."
        raise StepFailure("ACTION_FAILED", message, trace=str(error)) from None
    if isinstance(output, dict):
        return output
    return {} if output is None else {"result": output}


def _sanitize_failure(exception: Exception, redactor: SecretRedactor | None) -> StepFailure:
    """Returns a failure whose text is redacted, truncated, and free of NULs and surrogates."""

    def sanitize_text(text: str, max_length: int) -> str:
        text = redactor.redact_text(text) if redactor else text
        if len(text) > max_length:
            text = f"{text[: max_length // 2]}…{text[1 - max_length // 2 :]}"
        return text.encode(errors="replace").decode().replace("\0", "?")

    failure = to_step_failure(exception)
    error = failure.error
    return StepFailure(
        sanitize_text(error.code, _MAX_CODE_LENGTH),
        sanitize_text(error.message, _MAX_MESSAGE_LENGTH),
        retryable=failure.retryable,
        retry_after_seconds=failure.retry_after_seconds,
        trace=sanitize_text(error.trace or f"{error.code}: {error.message}", _MAX_TRACE_LENGTH),
        outcome_unknown=error.outcome_unknown,
        checkpoint=error.checkpoint,
    )
