"""An LRU cache of compiled template versions."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping

from waypost.engine.compiler.compile import load_workflow
from waypost.engine.definition.action_spec import ActionSpec
from waypost.engine.definition.workflow import Workflow
from waypost.engine.state.instance_state import InstanceState
from waypost.store.ids import build_numbered_id
from waypost.store.models import TemplateVersion

MAX_CACHED_WORKFLOWS = 1000


class WorkflowCache:
    def __init__(self, actions: Mapping[str, ActionSpec]) -> None:
        self._actions = actions
        self._compiled: OrderedDict[tuple[str, int], Workflow] = OrderedDict()

    async def get_for_instance(self, state: InstanceState) -> Workflow:
        return await self.get_workflow(state.origin.template_id, state.version)

    async def get_workflow(self, template_id: str, version: int) -> Workflow:
        version_key = (template_id, version)
        if version_key not in self._compiled:
            return (await self.get_many([version_key]))[0]
        self._compiled.move_to_end(version_key)
        return self._compiled[version_key]

    async def get_many(self, version_keys: Iterable[tuple[str, int]]) -> list[Workflow]:
        version_keys = list(version_keys)
        workflows = {
            version_key: self._compiled[version_key]
            for version_key in version_keys
            if version_key in self._compiled
        }
        if missing_ids := [
            build_numbered_id(*version_key) for version_key in set(version_keys) - workflows.keys()
        ]:
            for row in await TemplateVersion.filter(id__in=missing_ids):
                version_key = (row.template_id, row.number)
                if version_key not in self._compiled:
                    self._compiled[version_key] = load_workflow(row.definition, self._actions)
                workflows[version_key] = self._compiled[version_key]
            while len(self._compiled) > MAX_CACHED_WORKFLOWS:
                self._compiled.popitem(last=False)
        return [workflows[version_key] for version_key in version_keys]
