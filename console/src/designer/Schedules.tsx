import { Title } from "@mantine/core";
import { type ScheduleOutcome, graphql, usePaginatedQuery, useGraphQLQuery } from "../api";
import { RowLink, Table } from "../ui/Table";
import { Note, RelativeTime, formatDateTime } from "../ui/text";

const SCHEDULES = graphql(`
  query Schedules($after: String) {
    schedules(after: $after) {
      nodes {
        id
        templateId
        cron
        timezone
        nextAt
        lastAt
        lastOutcome
        lastMessage
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const TEMPLATE_NAME = graphql(`
  query TemplateName($id: ID!) {
    template(id: $id) {
      name
    }
  }
`);

const OUTCOME_LABELS: Record<ScheduleOutcome, string> = {
  STARTED: "Started",
  OVERLAPPED: "Skipped, as the run before had not finished",
  MISSED: "Missed",
  REFUSED: "Refused",
};

const TemplateName = ({ id }: { id: string }) =>
  useGraphQLQuery(TEMPLATE_NAME, { id }).data?.template?.name ?? "…";

/** The schedules of published templates. Renders nothing if there are none. */
export function Schedules() {
  const schedules = usePaginatedQuery(SCHEDULES, {}, (result) => result.schedules);
  if (!schedules.nodes.length) return null;
  return (
    <>
      <Title order={2}>Schedules</Title>
      <Table
        label="Schedules"
        rows={schedules}
        empty={null}
        columns={[
          {
            title: "Template",
            cell: ({ templateId, cron, timezone }) => (
              <>
                <RowLink to={`/templates/${templateId}`}>
                  <TemplateName id={templateId} />
                </RowLink>
                <Note>
                  {cron} · {timezone}
                </Note>
              </>
            ),
          },
          { title: "Next", cell: ({ nextAt }) => (nextAt ? formatDateTime(nextAt) : "Off") },
          {
            title: "Last",
            hideOnMobile: true,
            cell: ({ lastAt, lastOutcome, lastMessage }) => (
              <>
                <RelativeTime timestamp={lastAt} />
                <Note>{lastMessage ?? (lastOutcome && OUTCOME_LABELS[lastOutcome])}</Note>
              </>
            ),
          },
        ]}
      />
    </>
  );
}
