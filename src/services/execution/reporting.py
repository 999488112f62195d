"""Records the metrics and log lines of a transition after its commit."""

import logging

from waypost.engine.core.json_values import dump_json
from waypost.engine.state.changes import Changes
from waypost.engine.state.instance_state import InstanceState
from waypost.engine.state.records import InstanceStatus
from waypost.services.core.runtime import Runtime

log = logging.getLogger("waypost.instances")


def report_transition(runtime: Runtime, before: InstanceState, changes: Changes) -> None:
    runtime.metrics.observe_transition(before, changes)
    state = changes.state
    log_fields = {"instance_id": state.origin.id, "template_id": state.origin.template_id}
    if state.status is InstanceStatus.FAILED and before.status is not state.status:
        log.warning("Failed at %s: %s", state.error_step_id, state.error_code, extra=log_fields)
    if runtime.settings.debug:
        for activity in changes.activities:
            log.debug("%s %s", activity.action, activity.step_id or "", extra=log_fields)
        for execution in changes.executions.values():
            if execution.finished_at:
                duration_seconds = (execution.finished_at - execution.started_at).total_seconds()
                execution_json = dump_json(
                    {"input": execution.input, "output": execution.output, "error": execution.error}
                )
                log.debug(
                    "%s took %.3f s: %s",
                    execution.step_id,
                    duration_seconds,
                    execution_json,
                    extra=log_fields,
                )
