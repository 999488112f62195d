"""Runs user code in a thread, so that blocking or `sys.exit` cannot stop the event loop."""

import asyncio
import inspect
import threading
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

from waypost.actions.api import ActionError
from waypost.engine.core.errors import StepFailure


async def run_in_thread[Result](
    function: Callable[[], Any], convert_result: Callable[[Any], Result]
) -> Result:
    """Runs `convert_result(function())` in a new thread, with a new event loop for a coroutine.

    There is no thread pool, because blocked calls would exhaust it. Cancellation reaches a
    coroutine at its next `await`; a sync function keeps running and its result is discarded. Any
    exception is raised as a StepFailure.
    """
    future: Future[Result] = Future()

    def run_function() -> None:
        # The caller may have cancelled `future`.
        with suppress(InvalidStateError):
            try:
                result = function()
                if inspect.isawaitable(result):
                    result = asyncio.run(_run_until_cancelled(result, future))
                converted = convert_result(result)
            except BaseException as error:
                future.set_exception(to_step_failure(error))
            else:
                future.set_result(converted)

    threading.Thread(target=run_function, name="waypost-action", daemon=True).start()
    return await asyncio.wrap_future(future)


async def _run_until_cancelled(awaitable: Awaitable[Any], future: Future[Any]) -> Any:
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(awaitable)

    def cancel_task(_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(task.cancel)

    future.add_done_callback(cancel_task)
    return await task


def to_step_failure(error: BaseException) -> StepFailure:
    if isinstance(error, StepFailure):
        return error
    trace = "".join(traceback.format_exception(error))
    if isinstance(error, ActionError):
        return StepFailure(
            error.code,
            error.message,
            retryable=error.retryable,
            retry_after_seconds=error.retry_after_seconds,
            trace=trace,
            outcome_unknown=error.outcome_unknown,
        )
    # An exception's message often contains a URL or a header, so only `trace` includes it.
    message = f"The action raised {type(error).__name__}."
    return StepFailure("ACTION_FAILED", message, retryable=True, trace=trace)
