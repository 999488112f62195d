"""REST routes that start an instance: the API trigger and the webhook trigger."""

from aiohttp import web

from waypost.engine.core.errors import ErrorCode, UserError
from waypost.engine.core.json_values import Json, JsonObject, describe_value, parse_json
from waypost.engine.state.records import TriggerType
from waypost.services.instances.start import start_instance
from waypost.services.instances.start_request import StartRequest, build_start_request
from waypost.services.triggers import webhooks
from waypost.services.triggers.rate_limit import consume_rate_limit_token
from waypost.web.requests import RUNTIME, authenticate_request, build_json_response, read_body
from waypost.web.webhook_bodies import decode_request_body, parse_trigger_data

routes = web.RouteTableDef()


@routes.post("/api/workflow/api/trigger/{template_id:[A-Za-z0-9_-]+}")
async def handle_api_trigger(request: web.Request) -> web.Response:
    runtime, actor = request.app[RUNTIME], await authenticate_request(request)
    consume_rate_limit_token(runtime, actor.id)
    text = decode_request_body(request, await read_body(request))
    data, metadata = _parse_envelope(parse_json(text, runtime.settings.limits) if text else {})
    start_request = build_start_request(
        actor,
        request.match_info["template_id"],
        TriggerType.API,
        data=data,
        metadata=metadata,
        correlation_id=metadata.get("correlationId") if metadata else None,
        idempotency_key=request.headers.get("Idempotency-Key"),
    )
    state = (await start_instance(runtime, start_request)).state
    payload = {
        "message": "Workflow started successfully",
        "templateId": state.origin.template_id,
        "templateName": (await runtime.workflows.get_for_instance(state)).template.name,
        "instanceId": state.origin.id,
    }
    return build_json_response(payload, 202)


@routes.post("/api/webhooks/workflows/{token:[A-Za-z0-9_-]+}")
async def handle_webhook_trigger(request: web.Request) -> web.Response:
    runtime, headers = request.app[RUNTIME], request.headers
    # Read before the lookup, so that a slow request cannot bypass a token or signature change.
    body = await read_body(request)
    webhook = await webhooks.find_webhook(runtime, request.match_info["token"])
    await webhooks.verify_signature(runtime, webhook, headers, body)
    # After verification, so that unsigned requests cannot exhaust the sender's rate limit.
    consume_rate_limit_token(runtime, webhook.template_id)
    delivery_id = webhook.get_delivery_id(headers)
    start_request = StartRequest(
        webhook.tenant_id,
        webhook.template_id,
        TriggerType.WEBHOOK,
        await parse_trigger_data(request, body, runtime.settings.limits),
        idempotency_key=delivery_id or headers.get("Idempotency-Key"),
        allows_different_data=delivery_id is not None,
        metadata={"deliveryId": delivery_id} if delivery_id else None,
    )
    state = (await start_instance(runtime, start_request)).state
    payload = {
        "success": True,
        "message": "Workflow execution started",
        "data": {"execution_id": state.origin.id, "status": "pending"},
    }
    return build_json_response(payload, 202)


def _parse_envelope(body: Json) -> tuple[Json, JsonObject | None]:
    usage_hint = 'The body must be {"data": {…}, "metadata": {…}}'
    if not isinstance(body, dict):
        raise UserError(ErrorCode.INVALID_INPUT, f"{usage_hint}, not {describe_value(body)}.")
    if unknown_keys := [key for key in body if key not in ("data", "metadata")]:
        raise UserError(
            ErrorCode.INVALID_INPUT,
            f"{usage_hint}. Put {describe_value(unknown_keys[0])} inside `data`.",
        )
    metadata = body.get("metadata")
    if not isinstance(metadata, dict | None):
        message = f"`metadata` must be an object, not {describe_value(metadata)}."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("metadata",))
    if metadata and not isinstance(metadata.get("correlationId"), str | None):
        message = "`metadata.correlationId` must be a string."
        raise UserError(ErrorCode.INVALID_INPUT, message, ("metadata", "correlationId"))
    return body.get("data"), metadata
