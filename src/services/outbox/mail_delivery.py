"""The job that delivers a notification by SMTP."""

import logging
from datetime import timedelta

from waypost.engine.core.errors import StepFailure
from waypost.services.core.runtime import Runtime
from waypost.services.outbox.notification_queries import (
    get_console_path,
    load_texts,
)
from waypost.store.models import Notification

log = logging.getLogger(__name__)

MAIL_RETRY_PERIOD = timedelta(days=3)


async def send_mail(runtime: Runtime, notification_id: str) -> None:
    """Raises StepFailure if the job should be retried."""
    async with runtime.mail_semaphore:
        notification = await Notification.get_or_none(id=notification_id)
        text = (await load_texts([notification_id])).get(notification_id)
        if notification is None or text is None:
            return
        directory = await (
            await runtime.tenants.get_snapshot(notification.tenant_id)
        ).get_directory()
        person = directory.find_person(notification.user_id)
        if person is None or not person.active:
            return
        body = text["message"]
        if base_url := runtime.settings.public_url or runtime.own_url:
            body += f"\n\n{base_url.rstrip('/')}{get_console_path(notification)}"
        try:
            await runtime.registry.mailer.send_mail(
                person.email, text["subject"], body, message_id=notification.id
            )
        except StepFailure as failure:
            if (
                failure.retryable
                and runtime.clock.now() - notification.created_at < MAIL_RETRY_PERIOD
            ):
                raise
            log_fields = {"instance_id": notification.instance_id}
            reason = failure.error.trace or failure.error.message
            log.warning("Gave up on the mail to %s: %s", person.email, reason, extra=log_fields)
