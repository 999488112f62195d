import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { type TaskStateFragment, sendMutationAndNotify, sendMutation, graphql } from "../api";
import { openFormDialog } from "../forms/Form";
import { GroupInput, PeopleInput } from "../forms/people";
import { usePermissionCheck, useViewer } from "../shell/viewer";
import { DescriptionList } from "../ui/Panel";
import { StatusBadge } from "../ui/status";
import { Note, humanize } from "../ui/text";
import { DueDate } from "./DueDate";

graphql(`
  fragment TaskState on StepExecution {
    id
    stepName
    stepType
    typeInfo {
      answerKind
    }
    status
    outcome
    finishedAt
    completedBy {
      name
    }
    instance {
      status
    }
    task {
      instructions
      flag
      deadlineAt
      overdue
      awaitsMe
      votesNeeded
      formSchema
      prefill
      checklist {
        label
        required
      }
      awaiting {
        id
        name
      }
      claimedBy {
        id
        name
      }
      votes {
        decision
        comment
        voter {
          name
        }
        onBehalfOf {
          name
        }
      }
    }
  }
`);
const CLAIM = graphql(`
  mutation Claim($id: ID!) {
    stepClaim(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const RELEASE = graphql(`
  mutation Release($id: ID!) {
    stepRelease(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const REASSIGN = graphql(`
  mutation Reassign($id: ID!, $input: StepReassignInput!) {
    stepReassign(id: $id, input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const MAX_LISTED_NAMES = 5;

const openReassignDialog = (id: string) =>
  openFormDialog({
    title: "Reassign the task",
    schema: {
      users: { input: PeopleInput, label: "To these people" },
      group: { input: GroupInput, label: "Or to a group" },
      reason: { type: "textarea" },
    },
    submitLabel: "Reassign",
    submit: (input) =>
      sendMutation(REASSIGN, {
        id,
        input: { ...input, users: input.users?.length ? input.users : null },
      }),
    successMessage: "The task is reassigned.",
  });

/** Displays a task's state, and the buttons that claim, release and reassign it. */
export function TaskDetails({ step }: { step: TaskStateFragment }) {
  const hasPermission = usePermissionCheck();
  const viewer = useViewer();
  const { id, task } = step;
  if (!task) return null;
  const isOpen = !step.finishedAt;
  const instanceStatus = step.instance?.status ?? "RUNNING";
  const isOnHold = isOpen && instanceStatus !== "RUNNING";
  const names = task.awaiting.map((user) => (user.id === viewer.id ? "You" : user.name));
  const overflowText =
    names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : "";
  const canClaim = task.awaitsMe && !task.claimedBy && names.length > 1;
  const canRelease = task.claimedBy?.id === viewer.id;
  const votes = task.votes.length > 0 && (
    <Stack gap="xs">
      {task.votes.map((vote, index) => (
        <div key={index}>
          {humanize(vote.decision)} by {vote.voter?.name}
          {vote.onBehalfOf && ` for ${vote.onBehalfOf.name}`}
          <Note>{vote.comment}</Note>
        </div>
      ))}
    </Stack>
  );
  return (
    <>
      {task.instructions && (
        <Text size="sm" className="user-text">
          {task.instructions}
        </Text>
      )}
      {isOpen && task.flag && <Alert color="yellow">{task.flag}</Alert>}
      {isOnHold && (
        <Alert color="yellow">
          This task is on hold while the request is {instanceStatus.toLowerCase()}.
          {task.flag && " It can be reassigned once the request runs again."}
        </Alert>
      )}
      <DescriptionList
        items={[
          ["Outcome", !isOpen && <StatusBadge value={step.outcome ?? step.status} />],
          ["Closed by", !votes && step.completedBy?.name],
          ["Waiting for", isOpen && names.slice(0, MAX_LISTED_NAMES).join(", ") + overflowText],
          ["Claimed by", isOpen && task.claimedBy?.name],
          ["Due", isOpen && task.deadlineAt && <DueDate task={task} />],
          [
            "Approvals",
            isOpen && task.votesNeeded > 1 && `${task.votes.length} of ${task.votesNeeded}`,
          ],
          ["Votes", votes],
        ]}
      />
      {isOpen && !isOnHold && (canClaim || canRelease || hasPermission("reassignSteps")) && (
        <Group gap="xs">
          {canClaim && (
            <Button
              variant="default"
              size="xs"
              onClick={() => sendMutationAndNotify(CLAIM, { id }, "The task is yours.")}
            >
              Claim
            </Button>
          )}
          {canRelease && (
            <Button
              variant="default"
              size="xs"
              onClick={() => sendMutationAndNotify(RELEASE, { id }, "The task is released.")}
            >
              Release
            </Button>
          )}
          {hasPermission("reassignSteps") && (
            <Button variant="default" size="xs" onClick={() => openReassignDialog(id)}>
              Reassign
            </Button>
          )}
        </Group>
      )}
    </>
  );
}
