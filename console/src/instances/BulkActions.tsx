import { Button, Group, Paper, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import {
  type InstanceFilter,
  type UserError,
  graphql,
  refetchQueries,
  sendGraphQLRequest,
} from "../api";
import { openFormDialog } from "../forms/Form";
import { usePermissionCheck } from "../shell/viewer";
import { formatCount } from "../ui/text";
import { SelectAll } from "./SelectAll";
import { IS_APPLICABLE, type SelectedInstance, planBatches } from "./selection";

graphql(`
  fragment Bulk on InstancesPayload {
    changedCount
    refusals {
      message
    }
    userErrors {
      message
    }
  }
`);
const PAUSE = graphql(`
  mutation PauseMany($filter: InstanceFilter) {
    bulk: instancesPause(filter: $filter, first: 200) {
      ...Bulk
    }
  }
`);
const RESUME = graphql(`
  mutation ResumeMany($filter: InstanceFilter) {
    bulk: instancesResume(filter: $filter, first: 200) {
      ...Bulk
    }
  }
`);
const RETRY = graphql(`
  mutation RetryMany($filter: InstanceFilter) {
    bulk: instancesRetry(filter: $filter, first: 200) {
      ...Bulk
    }
  }
`);
const CANCEL = graphql(`
  mutation CancelMany($filter: InstanceFilter) {
    bulk: instancesCancel(filter: $filter, first: 200) {
      ...Bulk
    }
  }
`);
const ACTIONS = [
  { verb: "Pause", pastParticiple: "paused", permission: "pauseInstances", operation: PAUSE },
  { verb: "Resume", pastParticiple: "resumed", permission: "pauseInstances", operation: RESUME },
  { verb: "Retry", pastParticiple: "retried", permission: "retryInstances", operation: RETRY },
  { verb: "Cancel", pastParticiple: "cancelled", permission: "cancelInstances", operation: CANCEL },
] as const;
type Action = (typeof ACTIONS)[number];

/**
 * Sends `action` for `instances` and reports the outcome, also after an error.
 * The server skips an instance whose status is no longer among `filter.statuses`.
 */
async function applyAction(action: Action, instances: SelectedInstance[], filter: InstanceFilter) {
  const { batches, followerCount } = planBatches(instances, action.verb);
  const reasons = new Set<string>();
  let errors: UserError[] = [];
  let changedCount = 0;
  try {
    for (const ids of batches) {
      const { bulk } = await sendGraphQLRequest(action.operation, {
        filter: { ids, statuses: filter.statuses },
      });
      changedCount += bulk.changedCount ?? 0;
      for (const { message } of bulk.refusals ?? []) reasons.add(message);
      errors = bulk.userErrors;
      if (errors.length) break;
    }
  } catch (error) {
    errors = [{ message: (error as Error).message }];
  }
  void refetchQueries();
  const unchangedCount = instances.length - followerCount - changedCount;
  notifications.show({
    color: unchangedCount ? "yellow" : "teal",
    title: `${formatCount(changedCount, "instance")} ${action.pastParticiple}`,
    message: [
      followerCount > 0 && `${formatCount(followerCount, "sub-workflow")} will follow.`,
      unchangedCount > 0 && !errors.length && `${unchangedCount.toLocaleString()} left unchanged.`,
      ...[...reasons].slice(0, 3),
    ]
      .filter(Boolean)
      .join(" "),
  });
  return { errors };
}

export interface SelectionProps {
  selected: SelectedInstance[];
  /** How many instances match `filter`. */
  total: number;
  filter: InstanceFilter;
  setSelected: (instances: SelectedInstance[]) => void;
}

export function BulkActions({ selected, total, filter, setSelected }: SelectionProps) {
  const hasPermission = usePermissionCheck();
  const [isSelectingAll, setSelectingAll] = useState(false);
  const selectionLabel = formatCount(selected.length, "instance");
  const confirmAction = (action: Action) =>
    openFormDialog({
      title: `${action.verb} ${selectionLabel}?`,
      text: `Any that can't be ${action.pastParticiple} are left as they are.`,
      submitLabel: `${action.verb} ${selectionLabel}`,
      isDestructive: action.verb === "Cancel",
      submit: () => applyAction(action, selected, filter),
      onSuccess: () => setSelected([]),
    });
  return (
    <Paper
      component="section"
      aria-label="Selection"
      withBorder
      shadow="md"
      p="sm"
      className="selection"
    >
      <Group justify="space-between" gap="sm">
        <Group gap="xs">
          <Text size="sm" fw={600}>
            {selectionLabel} selected
          </Text>
          {(isSelectingAll || total > selected.length) && (
            <SelectAll
              filter={filter}
              total={total}
              isLoading={isSelectingAll}
              onLoadingChange={setSelectingAll}
              onLoad={setSelected}
            />
          )}
          <Button variant="subtle" size="compact-xs" onClick={() => setSelected([])}>
            Clear
          </Button>
        </Group>
        <Group gap="xs">
          {ACTIONS.filter(({ permission }) => hasPermission(permission)).map((action) => (
            <Button
              key={action.verb}
              variant="default"
              size="xs"
              disabled={isSelectingAll || !selected.some(IS_APPLICABLE[action.verb])}
              onClick={() => confirmAction(action)}
            >
              {action.verb}
            </Button>
          ))}
        </Group>
      </Group>
    </Paper>
  );
}
