import { Accordion, Anchor, Button, Code, Drawer, Group, Stack, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import {
  type AttemptFragment,
  type StepErrorFragment,
  sendMutation,
  graphql,
  usePaginatedQuery,
  useGraphQLQuery,
} from "../api";
import { DataView, summarizeValues } from "../forms/DataView";
import { openFormDialog } from "../forms/Form";
import { isObject, toText } from "../forms/schema";
import { useIsTechnicalUser, usePermissionCheck } from "../shell/viewer";
import { TaskDetails } from "../tasks/TaskDetails";
import { DescriptionList } from "../ui/Panel";
import { QueryBoundary } from "../ui/states";
import { StatusBadge } from "../ui/status";
import { LoadMoreButton } from "../ui/Table";
import { formatDuration, formatDateTime, humanize } from "../ui/text";
import { ErrorAlert } from "./ErrorAlert";
import type { Instance } from "./types";

graphql(`
  fragment StepError on StepError {
    code
    message
    trace
    hasTrace
  }
`);
graphql(`
  fragment Attempt on Attempt {
    number
    startedAt
    finishedAt
    durationMs
    inputData
    outputData
    error {
      ...StepError
    }
  }
`);
const STEP = graphql(`
  query Step($id: ID!) {
    stepExecution(id: $id) {
      ...TaskState
      startedAt
      durationMs
      inputData
      outputData
      error {
        ...StepError
      }
      child {
        id
        template {
          name
        }
      }
      attempts {
        ...Attempt
      }
    }
  }
`);
const ITEMS = graphql(`
  query Items($id: ID!, $after: String) {
    stepExecution(id: $id) {
      items(first: 25, after: $after) {
        nodes {
          index
          status
          value
          childId
          error {
            ...StepError
          }
          attempts {
            ...Attempt
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);
const MOVE_TIMER = graphql(`
  mutation MoveTimer($id: ID!, $dueAt: DateTime!, $reason: String) {
    timerMove(id: $id, dueAt: $dueAt, reason: $reason) {
      userErrors {
        message
        field
      }
    }
  }
`);

const openMoveTimerDialog = (id: string, dueAt?: string | null) =>
  openFormDialog({
    title: "Move the timer",
    schema: { dueAt: { type: "datetime", label: "Fire at", required: true }, reason: {} },
    initial: { dueAt },
    submit: (values) => sendMutation(MOVE_TIMER, { id, ...values }),
  });

interface Props {
  id: string | null;
  instance: Instance;
  onClose: () => void;
}

/** Displays one step execution, with each attempt's input, output and error. */
export function StepDrawer({ id, instance, onClose }: Props) {
  const hasPermission = usePermissionCheck();
  const query = useGraphQLQuery(STEP, { id: id ?? "" }, { enabled: !!id });
  const timer = instance.waitingOn.find(
    (wait) => wait.stepExecutionId === id && wait.kind === "TIMER",
  );
  const title = query.data?.stepExecution?.stepName ?? "Step";
  return (
    <Drawer opened={!!id} onClose={onClose} title={title} size="lg" zIndex={199}>
      <QueryBoundary query={query}>
        {({ stepExecution: step }) =>
          step && (
            <Stack>
              <DescriptionList
                items={[
                  ["Status", <StatusBadge key="status" value={step.status} />],
                  ["Type", humanize(step.stepType)],
                  ["Began", formatDateTime(step.startedAt)],
                  ["Took", step.durationMs != null && formatDuration(step.durationMs)],
                  ["Fires", timer?.until && formatDateTime(timer.until)],
                  [
                    "Sub-workflow",
                    step.child && (
                      <ChildInstanceLink
                        key="child"
                        id={step.child.id}
                        name={step.child.template.name}
                      />
                    ),
                  ],
                ]}
              />
              <TaskDetails step={step} />
              {timer && hasPermission("repairInstances") && (
                <Button
                  variant="default"
                  size="xs"
                  w="fit-content"
                  onClick={() => openMoveTimerDialog(step.id, timer.until)}
                >
                  Move the timer
                </Button>
              )}
              {step.attempts.length ? (
                <Attempts attempts={step.attempts} />
              ) : (
                <ExecutionData
                  {...step}
                  outputData={step.typeInfo.answerKind === "DECISION" ? null : step.outputData}
                />
              )}
              {step.typeInfo.answerKind === "ITEM_RESULTS" && <Items id={step.id} />}
            </Stack>
          )
        }
      </QueryBoundary>
    </Drawer>
  );
}

const ChildInstanceLink = ({ id, name }: { id: string; name: string }) => (
  <Anchor component={Link} to={`/instances/${id}`} size="sm">
    {name}
  </Anchor>
);

interface ExecutionDataProps {
  inputData?: unknown;
  outputData?: unknown;
  error?: StepErrorFragment | null;
}

function ExecutionData({ inputData, outputData, error }: ExecutionDataProps) {
  const isTechnical = useIsTechnicalUser();
  const sections = Object.entries({ Input: inputData, Output: outputData });
  const alert = error && (
    <ErrorAlert code={error.code} title={error.code} message={error.message} />
  );
  // A step's raw input and output hold ids and expressions. The Request panel shows
  // its form values.
  if (!isTechnical) return alert;
  return (
    <Stack>
      {alert}
      {error?.trace && (
        <Code block className="user-text">
          {error.trace}
        </Code>
      )}
      {error?.hasTrace && !error.trace && (
        <Text size="sm" c="dimmed">
          This error has details, such as the other system's reply. Reading them needs the
          permission “View templates”.
        </Text>
      )}
      {sections.map(
        ([title, value]) =>
          value != null && (
            <Stack key={title} gap="xs" fz="sm">
              <Title order={3}>{title}</Title>
              <DataView value={value} isRaw />
            </Stack>
          ),
      )}
    </Stack>
  );
}

function Attempts({ attempts }: { attempts: AttemptFragment[] }) {
  return (
    <Accordion
      variant="contained"
      keepMounted={false}
      defaultValue={String(attempts.at(-1)?.number)}
    >
      {attempts.map((attempt) => (
        <Accordion.Item key={attempt.number} value={String(attempt.number)}>
          <Accordion.Control>
            <Group gap="sm" fz="sm" fw={600}>
              Attempt {attempt.number}
              <StatusBadge
                value={attempt.error ? "FAILED" : attempt.finishedAt ? "COMPLETED" : "RUNNING"}
              />
              <Text span size="xs" c="dimmed">
                {formatDateTime(attempt.startedAt)}
                {attempt.durationMs != null && ` · ${formatDuration(attempt.durationMs)}`}
              </Text>
            </Group>
          </Accordion.Control>
          <Accordion.Panel>
            <ExecutionData {...attempt} />
          </Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

function Items({ id }: { id: string }) {
  const items = usePaginatedQuery(ITEMS, { id }, (result) => result.stepExecution?.items);
  return (
    <>
      <Title order={3}>Items</Title>
      <Accordion keepMounted={false}>
        {items.nodes.map(({ index, status, value, childId, error, attempts }) => (
          <Accordion.Item key={index} value={String(index)}>
            <Accordion.Control>
              <Group gap="sm" fz="sm">
                Item {index + 1} <StatusBadge value={status} />
                <Text span inherit c="dimmed" truncate flex={1}>
                  {isObject(value) ? summarizeValues(value) : toText(value)}
                </Text>
              </Group>
            </Accordion.Control>
            <Accordion.Panel>
              <Stack fz="sm">
                <DescriptionList
                  items={[["Value", <DataView key="value" value={value} isRaw />, isObject(value)]]}
                />
                {childId && <ChildInstanceLink id={childId} name="Open its sub-workflow" />}
                {attempts.length ? (
                  <Attempts attempts={attempts} />
                ) : (
                  <ExecutionData error={error} />
                )}
              </Stack>
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
      <LoadMoreButton pages={items} />
    </>
  );
}
