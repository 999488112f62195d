"""NOTIFICATION: notifies its recipients, and completes immediately."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, model_validator

from waypost.engine.core.json_values import Json, validate_size
from waypost.engine.core.text_types import Name
from waypost.engine.core.validation import StrictModel
from waypost.engine.definition.compile_context import CompileContext, ReferenceKind, has_expression
from waypost.engine.expressions import Escape
from waypost.engine.runtime.assignment import extract_names, resolve_pool_members
from waypost.engine.runtime.command_context import CommandContext
from waypost.engine.state.changes import NotificationKind
from waypost.engine.state.execution_state import AssigneePool
from waypost.engine.state.lazy_history import InstanceScope
from waypost.engine.state.records import Execution
from waypost.engine.steps.base import Step, StepCategory


class NotificationConfig(StrictModel):
    message: str = Field(min_length=1, description="The text, with expressions.")
    subject: str | None = Field(None, description="One line. Defaults to the step's name.")
    notification_type: Literal["task", "reminder", "escalation"] = Field(
        "task", description="The kind of notification. `type` is short for this key."
    )
    user_ids: list[Name] = Field([], description="People, by id or email.")
    group_id: Name | None = Field(None, description="Every member of this group, by id or name.")
    role_name: Name | None = Field(None, description="Everyone with this role.")
    notify_initiator: bool = Field(False, description="The person who started the instance.")
    recipient_field: str | None = Field(
        None, description="A path, such as `trigger.owner`, to a person or a list of people."
    )

    @model_validator(mode="before")
    @classmethod
    def _normalize_type_key(cls, raw: Any) -> Any:
        if isinstance(raw, dict) and "notificationType" not in raw:
            return {"notificationType" if key == "type" else key: raw[key] for key in raw}
        return raw


class Notification(Step):
    description = "Notifies people in the app and by mail, and completes at once."
    label = "Notification"
    icon = "bell"
    category = StepCategory.PEOPLE
    mermaid_brackets = (">", "]")
    config = NotificationConfig
    initial_definition = {"config": {"notifyInitiator": True}}
    is_inline = True

    def compile_config(self, config: NotificationConfig, compile_context: CompileContext) -> None:
        compile_context = compile_context.with_path("config")
        self._kind = NotificationKind(config.notification_type.upper())
        self._message = compile_context.with_path("message").compile_value(config.message)
        subject = config.subject
        self._subject = (
            compile_context.with_path("subject").compile_value(subject, escape=Escape.LINE)
            if subject
            else None
        )
        self._initiator_pools = [AssigneePool("initiator")] if config.notify_initiator else []
        # Each pool type, and the function that evaluates its names.
        self._recipients: list[tuple[str, Callable[[InstanceScope], Json]]] = [
            (pool_type, compile_context.with_path(key).compile_value(names).render)
            for pool_type, key, names in (
                ("user", "userIds", config.user_ids),
                ("group", "groupId", config.group_id),
                ("role", "roleName", config.role_name),
            )
            if names
        ]
        compile_context.with_path("userIds").add_references(ReferenceKind.USER, config.user_ids)
        compile_context.with_path("groupId").add_references(ReferenceKind.GROUP, config.group_id)
        compile_context.with_path("roleName").add_references(ReferenceKind.ROLE, config.role_name)
        if path := config.recipient_field:
            field_context = compile_context.with_path("recipientField")
            evaluate_names = (
                field_context.compile_value(path).render
                if has_expression(path)
                else field_context.compile_field_path(path).get_value
            )
            self._recipients.append(("user", evaluate_names))
        if not (self._recipients or self._initiator_pools):
            compile_context.report_warning(
                f"`{self.name}` names no recipient, so it notifies nobody."
            )

    def begin_visit(self, context: CommandContext, execution: Execution) -> None:
        scope, initiator_id = context.scope, context.state.origin.initiator_id
        message = self._message.render_text(scope)
        subject = self._subject.render_text(scope) if self._subject else self.name
        context.remaining_bytes -= validate_size(
            [subject, message], "The message", context.environment.limits
        )
        pools = [
            AssigneePool(pool_type, extract_names(evaluate_names(scope)))
            for pool_type, evaluate_names in self._recipients
        ]
        pool_members = [
            resolve_pool_members(pool, context.environment.directory, initiator_id)
            for pool in pools + self._initiator_pools
        ]
        people = {person.id: person for members in pool_members for person in members.people}
        sent_count = sum(person.active for person in people.values())
        output: dict[str, Json] = {"notificationsSent": sent_count, "totalRecipients": len(people)}
        if unknown_names := sorted(
            {name for members in pool_members for name in members.unknown_names}
        ):
            output["unknownRecipients"] = unknown_names
        self.finish_visit(context, execution, output)
        context.notify_users(people, self._kind, subject, message, execution)
