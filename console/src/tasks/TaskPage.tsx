import { Anchor, Grid, Stack } from "@mantine/core";
import { Link, useParams } from "react-router";
import { graphql, useGraphQLQuery } from "../api";
import { Attachments } from "../instances/Attachments";
import { useInstanceUpdates } from "../instances/useInstanceUpdates";
import { History } from "../instances/History";
import { RequestPanel } from "../instances/RequestPanel";
import { NotFound } from "../ui/NotFound";
import { Page } from "../ui/Page";
import { Panel } from "../ui/Panel";
import { QueryBoundary } from "../ui/states";
import { PriorityBadge } from "../ui/status";
import { RelativeTime } from "../ui/text";
import { AnswerSection } from "./AnswerSection";
import { TaskDetails } from "./TaskDetails";

const TASK = graphql(`
  query Task($id: ID!) {
    stepExecution(id: $id) {
      ...TaskState
      instance {
        id
        priority
        createdAt
        lastSequence
        initiator {
          name
        }
        ...Request
      }
    }
  }
`);
const INBOX = { to: "/tasks", label: "Inbox" };

export default function TaskPage() {
  const query = useGraphQLQuery(TASK, { id: useParams().executionId! });
  useInstanceUpdates(query.data?.stepExecution?.instance);
  return (
    <QueryBoundary query={query}>
      {({ stepExecution: step }) => {
        if (!step?.task || !step.instance) return <NotFound resourceName="task" />;
        const { instance } = step;
        return (
          <Page
            key={step.id}
            title={step.stepName}
            back={INBOX}
            badge={<PriorityBadge priority={instance.priority} />}
            description={
              <>
                <Anchor
                  component={Link}
                  to={`/instances/${instance.id}`}
                  underline="always"
                  inherit
                >
                  {instance.template.name}
                </Anchor>
                {instance.initiator ? `, requested by ${instance.initiator.name} ` : ", started "}
                <RelativeTime timestamp={instance.createdAt} />
              </>
            }
          >
            <Grid gap="lg">
              <Grid.Col span={{ md: 6 }}>
                <Stack gap="lg">
                  <RequestPanel instance={instance} />
                  <Attachments instance={instance} />
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ md: 6 }}>
                <Stack gap="lg">
                  <Panel title={step.typeInfo.answerKind === "DECISION" ? "Decision" : "Task"}>
                    <TaskDetails step={step} />
                    <AnswerSection step={step} task={step.task} />
                  </Panel>
                  <History instance={instance} />
                </Stack>
              </Grid.Col>
            </Grid>
          </Page>
        );
      }}
    </QueryBoundary>
  );
}
