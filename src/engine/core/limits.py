"""The limits that the engine enforces. `max_steps` is set by `WAYPOST_MAX_STEPS`, and so on."""

from dataclasses import dataclass

MIB = 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    max_data_bytes: int = MIB
    max_instance_bytes: int = 16 * MIB
    max_nesting: int = 64
    max_steps: int = 1000
    max_visits: int = 10_000
    max_items: int = 100_000
    max_crashes: int = 5
