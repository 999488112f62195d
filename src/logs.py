"""Formats log records as text or JSON, with their `instance_id` and `template_id`."""

import logging
from datetime import UTC, datetime

from waypost.engine.core.json_values import dump_json
from waypost.settings import Settings

_CONTEXT_FIELDS = ("instance_id", "template_id")


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        timestamp = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        context = {name: getattr(record, name) for name in _CONTEXT_FIELDS if hasattr(record, name)}
        trace = self.formatException(record.exc_info) if record.exc_info else None
        message = record.getMessage()
        if self._as_json:
            entry = {"time": timestamp, "level": record.levelname, "logger": record.name}
            return dump_json(
                entry | {"message": message} | context | ({"trace": trace} if trace else {})
            )
        # Line breaks are replaced, so that user input cannot forge a log line.
        parts = [timestamp, record.levelname, " ".join(message.splitlines())]
        parts += [f"{name}={value}" for name, value in context.items()]
        return " ".join(parts) + (f"\n{trace}" if trace else "")


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.log_format == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("waypost").setLevel(logging.DEBUG if settings.debug else logging.INFO)
