"""Limits the start rate of each API key and webhook URL, per process."""

import math

from waypost.engine.core.errors import ErrorCode, Problem, UserError
from waypost.services.core.runtime import Runtime


def consume_rate_limit_token(runtime: Runtime, caller_id: str) -> None:
    """Raises RATE_LIMITED if the caller's token bucket, sized for one minute, is empty."""
    limit, now = runtime.settings.max_triggers_per_minute, runtime.clock.now().timestamp()
    buckets = runtime.rate_limit_buckets
    token_count, updated_at = buckets.get(caller_id, (limit, now))
    token_count = min(limit, token_count + max(now - updated_at, 0) * limit / 60)
    if token_count < 1:
        message = f"The limit is {limit:,} starts a minute (WAYPOST_MAX_TRIGGERS_PER_MINUTE)."
        details = {"retryAfter": math.ceil((1 - token_count) * 60 / limit)}
        raise UserError.from_problems([Problem(ErrorCode.RATE_LIMITED, message, details=details)])
    buckets[caller_id] = (token_count - 1, now)
