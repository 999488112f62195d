import { Alert, Anchor, Button, Grid, Group, Paper, Stack } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { useMemo } from "react";
import { Link, useParams } from "react-router";
import {
  type StepStatus,
  type VisitsQuery,
  graphql,
  usePaginatedQuery,
  useGraphQLQuery,
} from "../api";
import { InstanceGraph } from "../graph/InstanceGraph";
import { useIsTechnicalUser, usePermissionCheck } from "../shell/viewer";
import { useFilter } from "../ui/filters";
import { NotFound } from "../ui/NotFound";
import { Page } from "../ui/Page";
import { DescriptionList, Panel } from "../ui/Panel";
import { EmptyState, QueryBoundary } from "../ui/states";
import { StatusBadge, PriorityBadge } from "../ui/status";
import { type Column, RowLink, Table } from "../ui/Table";
import {
  Note,
  EmptyValue,
  RelativeTime,
  humanizeCode,
  formatDuration,
  formatDateTime,
  humanize,
} from "../ui/text";
import { Attachments } from "./Attachments";
import { Controls } from "./Controls";
import { ErrorAlert } from "./ErrorAlert";
import { useInstanceUpdates } from "./useInstanceUpdates";
import { History } from "./History";
import { RequestPanel } from "./RequestPanel";
import { StepDrawer } from "./StepDrawer";
import type { Instance } from "./types";

const INSTANCE = graphql(`
  query Instance($id: ID!) {
    instance(id: $id) {
      ...Request
      id
      priority
      templateVersion
      currentSteps
      triggerType
      correlationId
      businessKey
      lastSequence
      createdAt
      finishedAt
      slaDueAt
      retryable
      errorCode
      errorMessage
      errorStepId
      initiator {
        id
        name
      }
      parent {
        id
        template {
          name
        }
      }
      stepTypes {
        ...StepType
      }
      links {
        source
        target
        kind
        label
      }
      waitingOn {
        kind
        stepId
        stepExecutionId
        until
      }
    }
  }
`);
const VISITS = graphql(`
  query Visits($id: ID!, $after: String) {
    instance(id: $id) {
      stepExecutions(first: 200, after: $after) {
        nodes {
          id
          stepId
          stepName
          visit
          status
          compensatesId
          startedAt
          finishedAt
          durationMs
          completedBy {
            name
          }
          task {
            awaitsMe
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

export default function InstancePage() {
  const query = useGraphQLQuery(INSTANCE, { id: useParams().id! });
  useInstanceUpdates(query.data?.instance);
  return (
    <QueryBoundary query={query}>
      {({ instance }) =>
        instance ? (
          <InstanceView key={instance.id} instance={instance} />
        ) : (
          <NotFound resourceName="request" />
        )
      }
    </QueryBoundary>
  );
}

type Visit = NonNullable<VisitsQuery["instance"]>["stepExecutions"]["nodes"][number];

const createVisitColumns = (onOpen: (id: string) => void): Column<Visit>[] => [
  {
    title: "Step",
    cell: (visit) => (
      <>
        <RowLink onClick={() => onOpen(visit.id)}>
          {visit.compensatesId ? `Undo of ${visit.stepName}` : visit.stepName}
          {visit.visit > 1 && ` (visit ${visit.visit})`}
        </RowLink>
        <Note>{visit.completedBy?.name}</Note>
      </>
    ),
  },
  { title: "Status", cell: ({ status }) => <StatusBadge value={status} /> },
  {
    title: "Began",
    hideOnMobile: true,
    cell: ({ startedAt }) => <RelativeTime timestamp={startedAt} />,
  },
  {
    title: "Took",
    hideOnMobile: true,
    cell: ({ durationMs: ms }) => (ms == null ? <EmptyValue /> : formatDuration(ms)),
  },
];

function InstanceView({ instance }: { instance: Instance }) {
  const hasPermission = usePermissionCheck();
  const [openVisitId, setOpenVisitId] = useFilter("step");
  const openVisit = useCallbackRef(setOpenVisitId);
  const columns = useMemo(() => createVisitColumns(openVisit), [openVisit]);
  const visits = usePaginatedQuery(
    VISITS,
    { id: instance.id },
    (result) => result.instance?.stepExecutions,
  );

  // Each step's latest visit. If not all pages are loaded, `instance` supplies the later visits.
  const latestVisits = new Map<string, { id: string; status: StepStatus }>();
  for (const visit of visits.nodes) if (!visit.compensatesId) latestVisits.set(visit.stepId, visit);
  if (visits.hasNextPage) {
    for (const visit of instance.completedSteps) latestVisits.set(visit.stepId, visit);
    for (const { stepId, stepExecutionId: id } of instance.waitingOn) {
      if (stepId && id) latestVisits.set(stepId, { id, status: "IN_PROGRESS" });
    }
  }
  const statusesJson = JSON.stringify(
    [...latestVisits].map(([stepId, { status }]) => [stepId, status]),
  );
  const statuses = useMemo(() => Object.fromEntries(JSON.parse(statusesJson)), [statusesJson]);
  const viewerTasks =
    instance.status === "RUNNING" ? visits.nodes.filter((visit) => visit.task?.awaitsMe) : [];

  return (
    <Page
      title={instance.template.name}
      back={
        hasPermission("viewAllInstances")
          ? { to: "/instances", label: "Instances" }
          : { to: "/requests", label: "My requests" }
      }
      badge={
        <>
          <StatusBadge value={instance.status} />
          <PriorityBadge priority={instance.priority} />
        </>
      }
      description={
        <>
          {instance.initiator ? `Requested by ${instance.initiator.name} ` : "Started "}
          <RelativeTime timestamp={instance.createdAt} />
        </>
      }
      actions={<Controls instance={instance} />}
    >
      {instance.errorCode && (
        <ErrorAlert
          code={instance.errorCode}
          title={humanizeCode(instance.errorCode)}
          message={instance.errorMessage}
        />
      )}
      {viewerTasks.slice(0, 3).map(({ id, stepName }) => (
        <Alert key={id} py="sm">
          <Group justify="space-between">
            “{stepName}” is waiting for you.
            <Button component={Link} to={`/tasks/${id}`} size="xs">
              Open the task
            </Button>
          </Group>
        </Alert>
      ))}
      <Grid gap="lg">
        <Grid.Col span={{ md: 5 }}>
          <Stack gap="lg">
            <RequestPanel instance={instance} />
            <History instance={instance} />
            <Attachments instance={instance} />
            <InstanceMetadata instance={instance} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ md: 7 }}>
          <Stack gap="lg">
            <Paper
              component="section"
              aria-label="Flow"
              withBorder
              h={{ base: 420, md: "max(420px, 100dvh - 224px)" }}
              style={{ overflow: "hidden" }}
            >
              {/* The initial viewport is centered on an open step, so `visits` must be loaded. */}
              <QueryBoundary query={visits}>
                {() => (
                  <InstanceGraph
                    steps={instance.stepDefinitions}
                    stepTypes={instance.stepTypes}
                    links={instance.links}
                    statuses={statuses}
                    onSelect={(stepId) => setOpenVisitId(latestVisits.get(stepId)?.id ?? null)}
                  />
                )}
              </QueryBoundary>
            </Paper>
            <Table
              label="Steps"
              rows={visits}
              empty={<EmptyState title="No step has begun yet" />}
              columns={columns}
            />
          </Stack>
        </Grid.Col>
      </Grid>
      <StepDrawer id={openVisitId} instance={instance} onClose={() => setOpenVisitId(null)} />
    </Page>
  );
}

const WAIT_LABELS: Record<Instance["waitingOn"][number]["kind"], string> = {
  TASK: "A person",
  TIMER: "A timer",
  RETRY: "The next attempt",
  CALL: "An action",
  CHILD: "A sub-workflow",
  EVENT: "An event",
  ITEMS: "Its items",
  JOIN: "Other branches",
  ADMISSION: "Its turn",
  CONTINUATION: "A worker",
};

function InstanceMetadata({ instance }: { instance: Instance }) {
  const hasPermission = usePermissionCheck();
  const isTechnical = useIsTechnicalUser();
  const { parent, waitingOn } = instance;
  const steps: { id: string; name: string }[] = instance.stepDefinitions;
  const waits = waitingOn.slice(0, 10).map(({ kind, stepId, until }) => {
    const step = steps.find(({ id }) => id === stepId);
    return [WAIT_LABELS[kind], step && `at ${step.name}`, until && `until ${formatDateTime(until)}`]
      .filter(Boolean)
      .join(" ");
  });
  return (
    <Panel title="Details">
      <DescriptionList
        items={[
          ["Waiting on", waits.join("\n")],
          ["Started", formatDateTime(instance.createdAt)],
          ["Finished", instance.finishedAt && formatDateTime(instance.finishedAt)],
          ["Due", instance.slaDueAt && formatDateTime(instance.slaDueAt)],
          ["Trigger", humanize(instance.triggerType)],
          [
            "Part of",
            parent && (
              <Anchor key="parent" component={Link} to={`/instances/${parent.id}`} inherit>
                {parent.template.name}
              </Anchor>
            ),
          ],
          ["Priority", humanize(instance.priority)],
          ["Version", instance.templateVersion],
          ["Business key", instance.businessKey],
          ["Correlation id", isTechnical && instance.correlationId],
          ["Id", isTechnical && instance.id],
          [
            "Audit log",
            hasPermission("viewAudit") && (
              <Anchor
                key="audit"
                component={Link}
                to={`/admin/audit?subject=${instance.id}`}
                inherit
              >
                Entries about this request
              </Anchor>
            ),
          ],
        ]}
      />
    </Panel>
  );
}
