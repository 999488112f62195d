"""Sends mail over SMTP, for notifications and for the `send_email` action."""

import hashlib
import re
from collections.abc import Sequence, Set
from datetime import UTC, datetime
from email import policy
from email.errors import MessageError, ObsoleteHeaderDefect
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from ipaddress import ip_address
from typing import Any
from uuid import uuid4

import aiosmtplib
from yarl import URL

from waypost.engine.core.errors import Checkpoint, StepFailure

_COMMAND_TIMEOUT_SECONDS = 30
_EMAIL_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
# Mail clients also separate addresses with semicolons. Those in quotes or comments are preserved.
_QUOTED_OR_SEMICOLON = re.compile(r"""("(?:[^"\\]|\\.)*+"?|\((?:[^)\\]|\\.)*+\)?)|;""")
# RFC 5322 limits a line to 998 characters.
_MAX_UNENCODED_LENGTH = 450


def parse_addresses(address_lists: str | Sequence[str]) -> list[Address]:
    """Parses `a@example.com, Bo <b@example.com>`, or a list of such strings. Raises ValueError."""
    addresses = []
    for text in [address_lists] if isinstance(address_lists, str) else address_lists:
        try:
            normalized = _QUOTED_OR_SEMICOLON.sub(lambda match: match[1] or ",", text)
            header = _EMAIL_POLICY.header_factory("To", normalized.strip(", \t"))
            # The obsolete syntax includes a period in a name, as in `Acme Inc. <a@example.com>`.
            is_invalid = any(type(defect) is not ObsoleteHeaderDefect for defect in header.defects)
            if is_invalid or not all(
                address.username and address.username.isascii() and address.domain
                for address in header.addresses
            ):
                raise ValueError
            addresses += [
                Address(address.display_name, address.username, _encode_idna(address.domain))
                for address in header.addresses
            ]
        # The standard parser raises IndexError or AttributeError for some malformed addresses.
        except ValueError, MessageError, IndexError, AttributeError:
            raise ValueError(
                f"{text!r} is not a mail address. Write name@example.com or "
                "Name <name@example.com>, with commas between several."
            ) from None
    return addresses


def _encode_idna(domain: str) -> str:
    # Python's `idna` codec is IDNA 2003, which would send mail for straße.de to strasse.de.
    return domain if domain.isascii() else str(URL.build(host=domain).raw_host)


class Mailer:
    def __init__(self, smtp_url: str | None, sender: str) -> None:
        self._server = _parse_smtp_url(smtp_url) if smtp_url else None
        try:
            (self._sender,) = parse_addresses(sender)
        except ValueError:
            raise ValueError(f"WAYPOST_MAIL_FROM: {sender!r} is not one mail address.") from None

    @property
    def is_configured(self) -> bool:
        return self._server is not None

    def build_message_id(self, key: str) -> str:
        """Derives the Message-ID from `key`, so that mailboxes can deduplicate retries."""
        return f"<{hashlib.sha256(key.encode()).hexdigest()[:32]}@{self._sender.domain}>"

    async def send_mail(
        self,
        to: str | Sequence[str],
        subject: str,
        text: str,
        html: str | None = None,
        *,
        message_id: str | None = None,
        cc: str | Sequence[str] = (),
        delivered_indexes: Set[int] = frozenset(),
    ) -> list[str]:
        """Sends one mail, and returns the addresses that the server refused permanently.

        `message_id` is any text that identifies the mail. Raises StepFailure if no recipient
        accepts it or if one is deferred. The checkpoints of earlier failures give
        `delivered_indexes`, the recipients to skip.
        """
        if self._server is None:
            message = "No mail server is configured (WAYPOST_SMTP_URL)."
            raise StepFailure("MAIL_NOT_CONFIGURED", message)
        try:
            recipients, cc_recipients = parse_addresses(to), parse_addresses(cc)
        except ValueError as error:
            message = "A recipient's address is malformed."
            raise StepFailure("MAIL_REJECTED", message, trace=str(error)) from None
        mail = _build_message(subject, text, html)
        mail["From"] = self._sender
        mail.set_raw("To", _format_addresses(recipients))
        if cc_recipients:
            mail.set_raw("Cc", _format_addresses(cc_recipients))
        message_key = message_id or uuid4().hex
        mail.set_raw("Message-ID", self.build_message_id(message_key))
        addresses = dict.fromkeys(address.addr_spec for address in recipients + cc_recipients)
        pending_indexes_by_address = {
            address: index
            for index, address in enumerate(addresses)
            if index not in delivered_indexes
        }
        rejections = await _transmit_message(
            self._server, self._sender, list(pending_indexes_by_address), mail
        )
        accepted_indexes = tuple(
            index
            for address, index in pending_indexes_by_address.items()
            if address not in rejections
        )
        is_delivered = bool(accepted_indexes or delivered_indexes)
        lowest_code = min((response.code for response in rejections.values()), default=None)
        if lowest_code is None or (lowest_code >= 500 and is_delivered):
            return list(rejections)
        raise StepFailure(
            "MAIL_REJECTED",
            f"The mail server refused {len(rejections)} of {len(addresses)} recipients "
            f"(code {lowest_code}).",
            retryable=lowest_code < 500,
            trace="\n".join(f"{address}: {response}" for address, response in rejections.items()),
            outcome_unknown=is_delivered,
            checkpoint=Checkpoint(message_key, accepted_indexes) if accepted_indexes else None,
        )


async def _transmit_message(
    server_options: dict[str, Any], sender: Address, recipients: list[str], mail: EmailMessage
) -> dict[str, aiosmtplib.SMTPResponse]:
    """Returns the response for each recipient that the server did not accept."""
    was_connected = False
    try:
        async with aiosmtplib.SMTP(**server_options) as client:
            was_connected = True
            rejections, _ = await client.sendmail(sender.addr_spec, recipients, mail.as_bytes())
    except aiosmtplib.SMTPRecipientsRefused as error:
        return {
            rejection.recipient: aiosmtplib.SMTPResponse(rejection.code, rejection.message)
            for rejection in error.recipients
        }
    except (aiosmtplib.SMTPException, OSError) as error:
        raise _build_failure(error, was_connected) from None
    return rejections


def _build_message(subject: str, text: str, html: str | None) -> EmailMessage:
    mail = EmailMessage(_EMAIL_POLICY)
    subject = " ".join(subject.split())
    charset = "utf-8" if _needs_encoding(subject) else "ascii"
    mail.set_raw("Subject", Header(subject, charset, None, "Subject").encode())
    mail["Date"] = format_datetime(datetime.now(UTC))
    # RFC 3834: suppresses out-of-office replies.
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(text, cte="quoted-printable")
    if html is not None:
        mail.add_alternative(html, subtype="html", cte="quoted-printable")
    return mail


def _format_addresses(addresses: Sequence[Address]) -> str:
    return ",\n ".join(
        f"{Header(address.display_name, 'utf-8', None, 'To').encode()} <{address.addr_spec}>"
        if _needs_encoding(address.display_name)
        else str(address)
        for address in addresses
    )


def _needs_encoding(text: str) -> bool:
    """Whether header `text` needs RFC 2047 encoding.

    This module encodes headers itself, because `EmailMessage` would decode text that resembles an
    encoded word.
    """
    is_plain = text.isascii() and text.isprintable() and "=?" not in text
    return not is_plain or len(text) > _MAX_UNENCODED_LENGTH


def _parse_smtp_url(smtp_url: str) -> dict[str, Any]:
    try:
        url = URL(smtp_url.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("smtp", "smtps") or not url.host or url.path_qs not in ("", "/"):
        # The message omits `smtp_url`, which may contain a password.
        raise ValueError(
            "WAYPOST_SMTP_URL must look like smtp://user:password@host:587 or smtps://host, "
            "with special characters in the password percent-encoded."
        )
    implicit_tls = url.scheme == "smtps"
    # None uses STARTTLS if the server offers it.
    start_tls = None
    if _is_loopback(url.host):
        # A local relay offers STARTTLS with a certificate that is not valid for `localhost`.
        start_tls = None if url.user else False
    elif url.password and not implicit_tls:
        start_tls = True
    return {
        "hostname": url.host,
        "port": url.port or (465 if implicit_tls else 587 if url.user else 25),
        "username": url.user,
        "password": url.password,
        "use_tls": implicit_tls,
        "start_tls": start_tls,
        "timeout": _COMMAND_TIMEOUT_SECONDS,
    }


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _build_failure(error: Exception, was_connected: bool) -> StepFailure:
    trace = f"{type(error).__name__}: {error}"
    smtp_code = getattr(error, "code", 0)
    if smtp_code >= 400:
        message = f"The mail server refused the mail with code {smtp_code}."
        return StepFailure("MAIL_REJECTED", message, retryable=smtp_code < 500, trace=trace)
    message = "The connection to the mail server failed, or TLS could not be negotiated."
    return StepFailure(
        "NETWORK_ERROR", message, retryable=True, trace=trace, outcome_unknown=was_connected
    )
