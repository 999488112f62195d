"""Builders for the steps of test templates. A step's `to` argument becomes its `nextSteps`."""


def build_step(id, type, config=None, to=(), **keys):
    return {"id": id, "type": type, "config": config or {}, "nextSteps": list(to), **keys}


def build_action(id, action_type, action_config, **keys):
    config = {"actionType": action_type, "actionConfig": action_config}
    return build_step(id, "AUTOMATED_ACTION", config, **keys)


def build_update(id, values=None, **keys):
    return build_action(id, "update_field", {"fields": values or {id: True}}, **keys)


def build_gateway(id, **keys):
    return build_step(id, "PARALLEL_GATEWAY", **keys)


def build_timer(id, hours, **keys):
    return build_step(id, "TIMER_EVENT", {"timerType": "duration", "hours": hours}, **keys)


def _to_assignment(assignee):
    """`assignee` is a test user's name, or a complete `assignment`."""
    if isinstance(assignee, str):
        return {"type": "user", "users": [f"{assignee}@example.com"]}
    return assignee


def build_approval(id, assignee, config=None, **keys):
    return build_step(id, "APPROVAL", config, assignment=_to_assignment(assignee), **keys)


def build_task(id, assignee, config=None, **keys):
    return build_step(id, "MANUAL_TASK", config, assignment=_to_assignment(assignee), **keys)


def build_form(id, assignee, fields, **keys):
    return build_step(
        id, "DATA_COLLECTION", {"formSchema": fields}, assignment=_to_assignment(assignee), **keys
    )


def build_greater_than(field, limit):
    return {"field": field, "operator": "greaterThan", "value": limit}


def build_branch(id, condition, then_steps, else_steps, **keys):
    paths = [
        {"id": "yes", "condition": condition, "nextSteps": then_steps},
        {"id": "no", "isDefault": True, "nextSteps": else_steps},
    ]
    return build_step(id, "CONDITIONAL_BRANCH", {"paths": paths}, **keys)


FINANCE = {"type": "group", "group": "finance"}
MANAGER = {"type": "initiator_manager"}
