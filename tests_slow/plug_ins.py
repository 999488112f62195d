"""Actions that real workers load with `--actions`."""

import os
import signal

from pydantic import BaseModel

from waypost.actions import ActionContext, action


class EmptyConfig(BaseModel):
    pass


@action("render", queue="gpu")
async def get_worker_pid(config: EmptyConfig, context: ActionContext):
    return {"process": os.getpid()}


@action("crash")
def kill_worker(config: EmptyConfig, context: ActionContext):
    os.kill(os.getpid(), signal.SIGKILL)
