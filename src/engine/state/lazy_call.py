"""The load-and-retry loop around an engine call, for synchronous and asynchronous loaders."""

from collections.abc import Callable, Iterator

from waypost.engine.state.instance_state import HistoryNotLoaded

_MAX_ATTEMPTS = 10_000


class LazyCall[Result]:
    """Calls `operation` until it no longer raises HistoryNotLoaded.

    Iteration yields each HistoryNotLoaded. The loop body must load that history into the state
    that `operation` reads. After the loop, `result` holds the return value:

        call = LazyCall(instance_id, lambda: advance_instance(workflow, state, command, env))
        for missing in call:
            state = await load_missing_history(database, state, missing)
        return call.result
    """

    result: Result

    def __init__(self, instance_id: str, operation: Callable[[], Result]) -> None:
        self._instance_id = instance_id
        self._operation = operation

    def __iter__(self) -> Iterator[HistoryNotLoaded]:
        for _ in range(_MAX_ATTEMPTS):
            try:
                self.result = self._operation()
            except HistoryNotLoaded as missing:
                yield missing
            else:
                return
        raise LookupError(f"Instance {self._instance_id} needs history that isn't stored.")
