"""PARALLEL_GATEWAY: a no-op step that splits or joins parallel branches."""

from waypost.engine.core.validation import StrictModel
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import Step


class GatewayConfig(StrictModel):
    pass


class ParallelGateway(Step):
    description = "Completes at once. Splits into parallel branches, or joins them."
    label = "Split or join"
    icon = "git-fork"
    mermaid_brackets = ("((", "))")
    config = GatewayConfig
    is_gateway = True
    is_inline = True

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        self.finish_visit(context, execution, None)
