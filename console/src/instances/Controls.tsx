import { Button, Menu } from "@mantine/core";
import { modals } from "@mantine/modals";
import {
  IconChevronDown,
  IconPlayerPause,
  IconPlayerPlay,
  IconPlayerSkipForward,
  IconRefresh,
  IconX,
} from "@tabler/icons-react";
import { sendMutationAndNotify, sendMutation, graphql } from "../api";
import { openFormDialog } from "../forms/Form";
import { usePermissionCheck, useViewer } from "../shell/viewer";
import { PRIORITIES } from "../ui/status";
import { toOptions } from "../ui/text";
import { openVariableDialog } from "./CorrectVariable";
import type { Instance } from "./types";
import { InstanceMigration } from "./MigrationForm";

const PAUSE = graphql(`
  mutation Pause($id: ID!) {
    instancePause(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const RESUME = graphql(`
  mutation Resume($id: ID!) {
    instanceResume(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const RETRY = graphql(`
  mutation Retry($id: ID!, $skipUndo: String) {
    instanceRetry(id: $id, skipUndo: $skipUndo) {
      userErrors {
        message
        field
      }
    }
  }
`);
const CANCEL = graphql(`
  mutation Cancel($id: ID!, $reason: String) {
    instanceCancel(id: $id, reason: $reason) {
      userErrors {
        message
        field
      }
    }
  }
`);
const PRIORITIZE = graphql(`
  mutation Prioritize($id: ID!, $priority: Priority!) {
    instancePrioritize(id: $id, priority: $priority) {
      userErrors {
        message
        field
      }
    }
  }
`);

const openCancelDialog = (id: string) =>
  openFormDialog({
    title: "Cancel this request?",
    text: "Its open steps end, and finished actions that can be undone are undone. It can't be resumed.",
    schema: { reason: { type: "textarea" } },
    submitLabel: "Cancel the request",
    isDestructive: true,
    submit: ({ reason }) => sendMutation(CANCEL, { id, reason }),
  });

const openSkipUndoDialog = (id: string) =>
  openFormDialog({
    title: "Skip the failed undo?",
    text: "What the step did stays in effect, unless somebody undoes it by hand.",
    schema: { skipUndo: { type: "textarea", label: "Reason", required: true } },
    submitLabel: "Skip the undo",
    isDestructive: true,
    submit: (values) => sendMutation(RETRY, { id, ...values }),
  });

const openMigrationDialog = (instance: Instance) =>
  modals.open({
    title: "Move to another version",
    size: "lg",
    closeOnClickOutside: false,
    children: <InstanceMigration instance={instance} />,
  });

const openPriorityDialog = ({ id, priority }: Instance) =>
  openFormDialog({
    title: "Change the priority",
    schema: { priority: { type: "select", required: true, options: toOptions(PRIORITIES) } },
    initial: { priority },
    submit: (values) => sendMutation(PRIORITIZE, { id, ...values }),
  });

export function Controls({ instance }: { instance: Instance }) {
  const hasPermission = usePermissionCheck();
  const viewer = useViewer();
  const { id, status } = instance;
  if (status === "COMPLETED" || status === "CANCELLED") return null;
  const isInitiator =
    instance.initiator?.id === viewer.id && instance.triggerType !== "SUB_WORKFLOW";
  // A compensated failure is final: the server accepts no command but Cancel.
  const isCompensated = status === "FAILED" && !instance.retryable;
  const canCancel = hasPermission("cancelInstances") || (isInitiator && hasPermission("cancelOwn"));
  return (
    <>
      {status === "RUNNING" && hasPermission("pauseInstances") && (
        <Button
          variant="default"
          leftSection={<IconPlayerPause size={16} />}
          onClick={() => sendMutationAndNotify(PAUSE, { id })}
        >
          Pause
        </Button>
      )}
      {status === "PAUSED" && hasPermission("pauseInstances") && (
        <Button
          leftSection={<IconPlayerPlay size={16} />}
          onClick={() => sendMutationAndNotify(RESUME, { id })}
        >
          Resume
        </Button>
      )}
      {instance.retryable && hasPermission("retryInstances") && (
        <Button
          leftSection={<IconRefresh size={16} />}
          onClick={() => sendMutationAndNotify(RETRY, { id })}
        >
          Retry
        </Button>
      )}
      {instance.retryable &&
        instance.errorCode === "COMPENSATION_FAILED" &&
        hasPermission("retryInstances") && (
          <Button
            variant="default"
            leftSection={<IconPlayerSkipForward size={16} />}
            onClick={() => openSkipUndoDialog(id)}
          >
            Skip the undo
          </Button>
        )}
      {status !== "CANCELLING" && canCancel && (
        <Button
          variant="default"
          leftSection={<IconX size={16} />}
          onClick={() => openCancelDialog(id)}
        >
          Cancel
        </Button>
      )}
      {!isCompensated && (hasPermission("pauseInstances") || hasPermission("repairInstances")) && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button variant="default" rightSection={<IconChevronDown size={16} />}>
              More
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {hasPermission("pauseInstances") && (
              <Menu.Item onClick={() => openPriorityDialog(instance)}>
                Change the priority
              </Menu.Item>
            )}
            {hasPermission("repairInstances") && (
              <>
                <Menu.Item onClick={() => openVariableDialog(id)}>Correct a variable</Menu.Item>
                <Menu.Item onClick={() => openMigrationDialog(instance)}>
                  Move to another version
                </Menu.Item>
              </>
            )}
          </Menu.Dropdown>
        </Menu>
      )}
    </>
  );
}
