"""Resolves a webhook token to its template, and verifies request signatures."""

import base64
import hmac
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from waypost.engine.core.errors import ErrorCode, StepFailure, UserError
from waypost.engine.definition.triggers import WebhookTrigger
from waypost.engine.state.records import TriggerType
from waypost.services.core.actors import build_not_found_error
from waypost.services.core.runtime import Runtime
from waypost.services.core.tenant_cache import TenantSnapshot
from waypost.services.instances.start import require_trigger
from waypost.services.secrets.service import load_secret_values
from waypost.services.templates import catalog
from waypost.store.models import Template

log = logging.getLogger(__name__)

# The maximum difference between a Standard Webhooks timestamp and the current time.
TOLERANCE_SECONDS = 300
MAX_CACHE_SIZE = 10_000


@dataclass(frozen=True, slots=True)
class Webhook:
    tenant_id: str
    template_id: str
    trigger: WebhookTrigger

    def get_delivery_id(self, headers: Mapping[str, str]) -> str | None:
        default_header = "webhook-id" if self.trigger.signature_scheme == "standard" else None
        name = self.trigger.delivery_id_header or default_header
        return (name and headers.get(name)) or None


async def find_webhook(runtime: Runtime, token: str) -> Webhook:
    """Returns the webhook for `token`. Raises UserError if it is unknown or unavailable."""
    tenant_ids = runtime.webhook_tenant_ids
    if token not in tenant_ids:
        template = await Template.filter(webhook_token=token).only("tenant_id").first()
        if template is None:
            raise build_not_found_error("webhook", ())
        if len(tenant_ids) >= MAX_CACHE_SIZE:
            tenant_ids.clear()
        tenant_ids[token] = template.tenant_id
    tenant = await runtime.tenants.get_snapshot(tenant_ids[token])
    try:
        return await _get_tenant_webhook(runtime, tenant, token)
    except UserError:
        # The snapshot may be stale, as when another process has just published the template.
        return await _get_tenant_webhook(
            runtime, await runtime.tenants.refresh_snapshot(tenant.id), token
        )


async def _get_tenant_webhook(runtime: Runtime, tenant: TenantSnapshot, token: str) -> Webhook:
    async def load_webhook() -> Webhook:
        template = await Template.filter(webhook_token=token).only("id").first()
        if template is None:
            raise build_not_found_error("webhook", ())
        published = await catalog.find_published_template(tenant, template.id)
        require_trigger(published, TriggerType.WEBHOOK)
        triggers = (
            await runtime.workflows.get_workflow(template.id, published.version)
        ).template.triggers
        (trigger,) = (trigger for trigger in triggers if isinstance(trigger, WebhookTrigger))
        return Webhook(tenant.id, template.id, trigger)

    return await tenant.get_or_load(("webhook", token), load_webhook)


async def verify_signature(
    runtime: Runtime, webhook: Webhook, headers: Mapping[str, str], body: bytes
) -> None:
    secret_name = webhook.trigger.signature_secret
    if secret_name is None:
        return
    try:
        secret = (await load_secret_values(runtime, webhook.tenant_id, {secret_name}))[secret_name]
        if webhook.trigger.signature_scheme == "standard":
            signing_key = base64.b64decode(secret.strip().removeprefix("whsec_") + "==")
        else:
            signing_key = secret.encode()
        if not signing_key:
            raise ValueError("The key is empty.")
    except (StepFailure, ValueError) as error:
        log_fields = {"template_id": webhook.template_id}
        log.warning(
            "The webhook's secret %s can't be used: %s", secret_name, error, extra=log_fields
        )
        raise _build_signature_error(
            "The template's signatureSecret is not stored, or is malformed."
        ) from None
    if webhook.trigger.signature_scheme == "standard":
        _verify_standard_signature(signing_key, headers, body, runtime.clock.now())
    else:
        _verify_hex_signature(signing_key, headers, body, webhook.trigger.signature_header)


def _verify_hex_signature(
    signing_key: bytes, headers: Mapping[str, str], body: bytes, header: str
) -> None:
    signature = _require_header(headers, header).lower().removeprefix(b"sha256=")
    if not hmac.compare_digest(signature, hmac.digest(signing_key, body, "sha256").hex().encode()):
        raise _build_signature_error(f"{header} is not the hex HMAC-SHA256 of the body.")


def _verify_standard_signature(
    signing_key: bytes, headers: Mapping[str, str], body: bytes, now: datetime
) -> None:
    id, timestamp = (
        _require_header(headers, "webhook-id"),
        _require_header(headers, "webhook-timestamp"),
    )
    if not re.fullmatch(rb"\d{1,12}", timestamp):
        raise _build_signature_error("webhook-timestamp is not a Unix time in seconds.")
    if abs(now.timestamp() - int(timestamp)) > TOLERANCE_SECONDS:
        raise _build_signature_error(
            f"webhook-timestamp is more than {TOLERANCE_SECONDS} seconds from now."
        )
    digest = hmac.digest(signing_key, b".".join((id, timestamp, body)), "sha256")
    expected = b"v1," + base64.b64encode(digest)
    # The header has several signatures while the sender rotates its secret.
    signatures = _require_header(headers, "webhook-signature").split()
    if not any(hmac.compare_digest(signature, expected) for signature in signatures):
        raise _build_signature_error(
            "webhook-signature contains no valid v1 signature for this request."
        )


def _require_header(headers: Mapping[str, str], name: str) -> bytes:
    if value := headers.get(name, "").strip():
        return value.encode(errors="surrogateescape")
    raise _build_signature_error(f"The request must be signed, but the header {name} is missing.")


def _build_signature_error(message: str) -> UserError:
    return UserError(ErrorCode.INVALID_SIGNATURE, message)
