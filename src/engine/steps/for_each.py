"""FOR_EACH: makes one call for each element of a list.

Each item is a stored row. `ExecutionState` holds only counts, a cursor and the calls in flight.
"""

from datetime import timedelta

from pydantic import Field

from waypost.engine.core.errors import ErrorCode, StepError, StepFailure, UserError
from waypost.engine.core.json_values import (
    Json,
    JsonObject,
    describe_value,
    encode_json,
    validate_size,
)
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.action_spec import UPDATE_FIELD
from waypost.engine.definition.compile_context import CompileContext, has_expression
from waypost.engine.expressions import DATA_ROOTS
from waypost.engine.runtime.call_compiler import compile_action, compile_sub_workflow
from waypost.engine.runtime.calls import CompiledCall, begin_call, refresh_input
from waypost.engine.runtime.command_context import CommandContext, to_step_error
from waypost.engine.state.execution_state import ItemCounts, OpenStep
from waypost.engine.state.lazy_history import ITEM_PAGE_SIZE, get_item
from waypost.engine.state.records import Execution, Item, StepStatus
from waypost.engine.steps.base import AnswerKind, Step, reads_variable

_ITEM_EXPRESSION_ROOTS = DATA_ROOTS | {"item", "index"}


class ForEachConfig(StrictModel):
    items: list[Json] | str = Field(description="A list, or an expression that gives one.")
    action_type: Name | None = Field(None, description="The action to run for each `item`.")
    action_config: JsonObject = Field({}, description="Its settings, with `item` and `index`.")
    template: Name | None = Field(None, description="Instead of an action, a template to run.")
    data: JsonObject | str = Field({}, description="Each child's `trigger`.")
    concurrency: int = Field(1, ge=1, le=100, description="How many items may run at once.")
    rate_per_second: float | None = Field(
        None, ge=1e-6, description="How many items may start in a second."
    )
    max_failures: int = Field(0, ge=0, description="How many items may fail before the step does.")
    collect: bool = Field(False, description="Put the items' outputs, in order, in `results`.")


class ForEach(Step):
    description = "Runs an action or another template for each element of a list."
    label = "For each"
    icon = "repeat"
    mermaid_brackets = ("[[", "]]")
    config = ForEachConfig
    answer_kind = AnswerKind.ITEM_RESULTS
    output_keys = ("succeeded", "failed")
    initial_definition = {"config": {"items": "{{ trigger.items }}"}}
    supported_keys = frozenset({"retry", "timeoutSeconds"})
    compiled_call: CompiledCall

    def compile_config(self, config: ForEachConfig, compile_context: CompileContext) -> None:
        compile_context = compile_context.with_path("config")
        step, action = self.definition, config.action_type
        self._config = config
        self._items_expression = compile_context.with_path("items").compile_value(config.items)
        if isinstance(config.items, str) and not has_expression(config.items):
            compile_context.with_path("items").report_error(
                "Write an expression in braces, such as {{ trigger.rows }}."
            )
        if action == UPDATE_FIELD.name:
            compile_context.with_path("actionType").report_error(
                "With `update_field`, items would overwrite each other's variables. Use "
                "`collect: true`."
            )
        elif action and not (config.template or config.data):
            self.compiled_call = compile_action(
                action,
                config.action_config,
                step.retry,
                step.timeout_seconds,
                compile_context,
                _ITEM_EXPRESSION_ROOTS,
            )
        elif config.template and not (action or config.action_config):
            self.compiled_call = compile_sub_workflow(
                config.template, config.data, step.retry, compile_context, _ITEM_EXPRESSION_ROOTS
            )
        else:
            compile_context.report_error(
                "Write either `actionType` and `actionConfig`, or `template` and `data`."
            )

    def invalidate_input(self, open_step: OpenStep, variable: str) -> None:
        if item_counts := open_step.items:
            item_counts.values_outdated |= reads_variable(self._items_expression, variable)
            item_counts.inputs_outdated |= reads_variable(self.compiled_call.input, variable)

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        open_step = context.edit_open_step(execution)
        if (item_counts := open_step.items) is None:
            open_step.items = ItemCounts(self._create_items(context, execution))
        else:
            if item_counts.inputs_outdated or item_counts.values_outdated:
                self._refresh_items(context, execution, item_counts)
            if item_counts.first_failed is not None:
                item_counts.cursor, item_counts.failed, item_counts.first_failed = (
                    item_counts.first_failed,
                    0,
                    None,
                )
        self.handle_wakeup(context, execution)

    def handle_wakeup(self, context: CommandContext, execution: Execution) -> None:
        open_step = context.edit_open_step(execution)
        item_counts = open_step.items
        assert item_counts
        open_step.wake_at = None
        self._start_items(context, execution, open_step, item_counts)
        if open_step.calls or open_step.wake_at:
            return
        if item_counts.failed > self._config.max_failures:
            assert item_counts.first_failed is not None
            first_failed_item = get_item(
                context.state,
                execution.number,
                item_counts.first_failed,
                item_counts.first_failed + 1,
            )
            raise StepFailure(
                "ITEMS_FAILED",
                f"{item_counts.failed:,} of {item_counts.total:,} items failed. "
                f"Item {first_failed_item.index}: "
                f"{first_failed_item.error.message if first_failed_item.error else ''}",
            )
        output: JsonObject = {
            "total": item_counts.total,
            "succeeded": item_counts.succeeded,
            "failed": item_counts.failed,
        }
        if self._config.collect:
            output["results"] = self._collect_results(context, execution, item_counts)
        self.finish_visit(context, execution, output)

    def handle_call_result(
        self,
        context: CommandContext,
        execution: Execution,
        item: Item | None,
        output: Json,
        error: StepError | None,
    ) -> None:
        item_counts = context.edit_open_step(execution).items
        assert item and item_counts
        try:
            if error is None:
                item_counts.output_bytes += validate_size(
                    output, "The item's output", context.environment.limits
                )
        except UserError as exception:
            error = to_step_error(exception)
        if error:
            _fail_item(context, execution, item, item_counts, error)
        else:
            item.status, item.output, item.finished_at = StepStatus.COMPLETED, output, context.now
            item_counts.succeeded += 1
        self.handle_wakeup(context, execution)

    def _render_values(self, context: CommandContext) -> list[Json]:
        """Evaluates `items`. Raises StepFailure unless it is a list within `max_items`."""
        values, limit = (
            self._items_expression.render(context.scope),
            context.environment.limits.max_items,
        )
        if not isinstance(values, list):
            raise StepFailure(
                "EXPRESSION_FAILED", f"`items` is {describe_value(values)}, not a list."
            )
        if len(values) > limit:
            message = (
                f"There are {len(values):,} items; the limit is {limit:,} (WAYPOST_MAX_ITEMS)."
            )
            raise StepFailure(ErrorCode.DATA_TOO_LARGE.value, message)
        return values

    def _refresh_items(
        self, context: CommandContext, execution: Execution, item_counts: ItemCounts
    ) -> None:
        """Renders the values and inputs of unfinished items again, before a retry."""
        number, total = execution.number, item_counts.total
        items = [get_item(context.state, number, index, total) for index in range(total)]
        changed_values = (
            self._find_changed_values(context, items) if item_counts.values_outdated else {}
        )
        for index, value in changed_values.items():
            context.edit_item(number, index).value = value
        for index, stored_item in enumerate(items):
            if stored_item.input is not None and stored_item.status is not StepStatus.COMPLETED:
                item = context.edit_item(number, index)
                scope = context.scope.with_roots(item=item.value, index=index)
                refresh_input(context, item, self.compiled_call, scope)
        item_counts.inputs_outdated = item_counts.values_outdated = False

    def _find_changed_values(self, context: CommandContext, items: list[Item]) -> dict[int, Json]:
        """Returns the new value of each changed item, by index.

        Raises StepFailure if the length or a completed item changed: items are identified by index,
        so a shifted list would repeat or omit calls.
        """
        values = self._render_values(context)
        if len(values) != len(items):
            raise StepFailure(
                "EXPRESSION_FAILED",
                f"The corrected `items` has {len(values):,} elements, but the step began with "
                f"{len(items):,}. Correct the elements without adding or removing any.",
            )
        changed_values = {}
        for item, value in zip(items, values, strict=True):
            if encode_json(item.value) == encode_json(value):
                continue
            if item.status is StepStatus.COMPLETED:
                raise StepFailure(
                    "EXPRESSION_FAILED",
                    f"The corrected `items` changes the element at index {item.index}, which has "
                    "completed. Correct only elements that failed or have not begun.",
                )
            changed_values[item.index] = value
        return changed_values

    def _create_items(self, context: CommandContext, execution: Execution) -> int:
        """Creates a PENDING item for each element of `items`, and returns the item count."""
        values = self._render_values(context)
        for index, value in enumerate(values):
            item_key = execution.number, index
            item = Item(execution.number, index, StepStatus.PENDING, value)
            context.state.items[item_key] = context.changes.items[item_key] = item
        context.remaining_visits -= len(values) // ITEM_PAGE_SIZE
        return len(values)

    def _start_items(
        self,
        context: CommandContext,
        execution: Execution,
        open_step: OpenStep,
        item_counts: ItemCounts,
    ) -> None:
        """Begins calls from the cursor, within `concurrency`, `maxFailures` and the rate limit."""
        config, number = self._config, execution.number
        end_index = item_counts.cursor + ITEM_PAGE_SIZE
        while (
            item_counts.cursor < item_counts.total
            and item_counts.failed <= config.max_failures
            and len(open_step.calls) < config.concurrency
        ):
            index, start_at = (
                item_counts.cursor,
                max(item_counts.next_at or context.now, context.now),
            )
            if (
                not context.is_running
                or start_at > context.now
                or index == end_index
                or context.remaining_bytes <= 0
            ):
                open_step.wake_at = start_at
                return
            item_counts.cursor += 1
            page_end = min(index + ITEM_PAGE_SIZE, item_counts.total)
            if get_item(context.state, number, index, page_end).status is StepStatus.COMPLETED:
                continue
            item = context.edit_item(number, index)
            try:
                scope = context.scope.with_roots(item=item.value, index=index)
                begin_call(context, execution, self.compiled_call, scope, item)
            except StepFailure as error:
                _fail_item(context, execution, item, item_counts, error.error)
            if config.rate_per_second:
                item_counts.next_at = context.now + timedelta(seconds=1 / config.rate_per_second)

    def _collect_results(
        self, context: CommandContext, execution: Execution, item_counts: ItemCounts
    ) -> list[Json]:
        """Returns each item's output or error. Raises StepFailure if the outputs are too large."""
        limit = context.environment.limits.max_data_bytes
        if item_counts.output_bytes > limit:
            raise StepFailure(
                ErrorCode.DATA_TOO_LARGE.value,
                f"The items' outputs are {item_counts.output_bytes:,} bytes; `collect` takes at "
                "most "
                f"{limit:,} (WAYPOST_MAX_DATA_BYTES).",
            )
        items = (
            get_item(context.state, execution.number, index, item_counts.total)
            for index in range(item_counts.total)
        )
        return [
            {"error": {"code": item.error.code, "message": item.error.message}}
            if item.error
            else item.output
            for item in items
        ]


def _fail_item(
    context: CommandContext,
    execution: Execution,
    item: Item,
    item_counts: ItemCounts,
    error: StepError,
) -> None:
    item.status, item.error, item.finished_at = StepStatus.FAILED, error, context.now
    context.record_attempt(execution, item, error)
    item_counts.failed += 1
    if item_counts.first_failed is None or item.index < item_counts.first_failed:
        item_counts.first_failed = item.index
