import { Box, Group, SegmentedControl } from "@mantine/core";
import { IconChecks } from "@tabler/icons-react";
import {
  type AnswerKind,
  graphql,
  refetchQueries,
  useSubscription,
  usePaginatedQuery,
} from "../api";
import { summarizeValues } from "../forms/DataView";
import { usePermissionCheck } from "../shell/viewer";
import { SelectFilter, useEnumFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/states";
import { StatusBadge, PriorityBadge } from "../ui/status";
import { RowLink, Table } from "../ui/Table";
import { Note, EmptyValue, RelativeTime } from "../ui/text";
import { DueDate } from "./DueDate";

graphql(`
  fragment TaskRows on StepExecutionConnection {
    nodes {
      id
      stepName
      startedAt
      task {
        deadlineAt
        overdue
        flag
      }
      instance {
        status
        priority
        data
        template {
          name
          triggerSchema
        }
        initiator {
          name
        }
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
`);
export const INBOX = graphql(`
  query Inbox($filter: TaskFilter, $after: String, $flagged: Boolean!) {
    myTasks(filter: $filter, first: 25, after: $after) @skip(if: $flagged) {
      ...TaskRows
    }
    flaggedTasks(filter: $filter, first: 25, after: $after) @include(if: $flagged) {
      ...TaskRows
    }
  }
`);
const FLAGGED_TASKS = graphql(`
  subscription FlaggedTasks {
    flaggedTasks(first: 25) {
      totalCount
    }
  }
`);
const KINDS: { value: AnswerKind; label: string }[] = [
  { value: "DECISION", label: "Approvals" },
  { value: "FORM", label: "Forms" },
  { value: "COMPLETION", label: "To-dos" },
];

export default function InboxPage() {
  const hasPermission = usePermissionCheck();
  const kind = useEnumFilter(
    "kind",
    KINDS.map(({ value }) => value),
  );
  const [assignee, setAssignee] = useFilter("whose");
  const canViewFlagged = hasPermission("reassignSteps") && hasPermission("viewAllInstances");
  const flagged = canViewFlagged && assignee === "nobody";
  useSubscription(FLAGGED_TASKS, flagged ? {} : null, () => void refetchQueries(INBOX));
  const tasks = usePaginatedQuery(
    INBOX,
    { filter: kind ? { answerKind: kind } : null, flagged },
    (result) => result.myTasks ?? result.flaggedTasks,
  );
  return (
    <Page title="Inbox" description="What is waiting for you, the most pressing first.">
      <Group gap="sm">
        <SelectFilter name="kind" label="All kinds" options={KINDS} />
        {canViewFlagged && (
          <SegmentedControl
            aria-label="Whose tasks"
            data={[
              { value: "mine", label: "Mine" },
              { value: "nobody", label: "Unassigned" },
            ]}
            value={assignee ?? "mine"}
            onChange={setAssignee}
          />
        )}
      </Group>
      <Table
        label="Tasks"
        rows={tasks}
        empty={
          <EmptyState
            icon={IconChecks}
            title={kind ? "No task of this kind is waiting" : "Nothing is waiting"}
          >
            {flagged
              ? "Tasks that nobody can act on appear here, to be reassigned."
              : "New tasks appear here as soon as they are yours."}
          </EmptyState>
        }
        columns={[
          {
            title: "Task",
            cell: ({ id, stepName, instance, task }) => (
              <>
                <Group gap="xs" mb={2}>
                  <RowLink to={`/tasks/${id}`}>
                    {stepName} · {instance?.template.name}
                  </RowLink>
                  <PriorityBadge priority={instance?.priority} />
                  {instance?.status === "PAUSED" && <StatusBadge value="PAUSED" />}
                </Group>
                <Note>
                  {task?.flag ??
                    summarizeValues(
                      instance?.data.trigger,
                      instance?.template.triggerSchema,
                      instance?.data.variables,
                    )}
                </Note>
                <Box hiddenFrom="md">
                  <Note>{instance?.initiator?.name}</Note>
                </Box>
              </>
            ),
          },
          {
            title: "From",
            hideOnMobile: true,
            cell: ({ instance }) => instance?.initiator?.name ?? <EmptyValue />,
          },
          {
            title: "Received",
            hideOnMobile: true,
            cell: ({ startedAt }) => <RelativeTime timestamp={startedAt} />,
          },
          { title: "Due", cell: ({ task }) => <DueDate task={task} /> },
        ]}
      />
    </Page>
  );
}
