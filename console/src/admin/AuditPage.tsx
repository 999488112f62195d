import { Anchor, Box, Button } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconDownload, IconHistory } from "@tabler/icons-react";
import { Link } from "react-router";
import { type AuditQuery, graphql, usePaginatedQuery, useGraphQLQuery } from "../api";
import { DataView } from "../forms/DataView";
import { PersonName } from "../forms/people";
import { PERIODS, usePeriod } from "../instances/periods";
import { SelectFilter, useFilter } from "../ui/filters";
import { DescriptionList } from "../ui/Panel";
import { RowLink } from "../ui/Table";
import { Note, EmptyValue, formatDateTime, toOptions, humanize } from "../ui/text";
import { ActorFilter, SubjectFilter } from "./auditFilters";
import { ListPage } from "./ListPage";

const AUDIT = graphql(`
  query Audit($filter: AuditFilter, $after: String) {
    auditEntries(filter: $filter, after: $after) {
      nodes {
        id
        at
        action
        subjectType
        subjectId
        details
        actor {
          name
        }
        instance {
          createdAt
          template {
            name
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
  }
`);
const ACTIONS = graphql(`
  query AuditActions {
    auditActions
  }
`);
type AuditEntry = AuditQuery["auditEntries"]["nodes"][number];

function Subject({ entry: { subjectType, subjectId, details, instance } }: { entry: AuditEntry }) {
  if (instance) {
    return (
      <>
        <Anchor
          component={Link}
          to={`/instances/${subjectId}`}
          className="above-link"
          inherit
          onClick={() => modals.closeAll()}
        >
          {instance.template.name}
        </Anchor>
        <Note>
          {[instance.initiator?.name, formatDateTime(instance.createdAt)]
            .filter(Boolean)
            .join(", ")}
        </Note>
      </>
    );
  }
  // The instance is deleted, or the viewer may not see it. `details.name` would be a variable's.
  if (subjectType === "INSTANCE") return `Instance …${subjectId.slice(-8)}`;
  if (subjectType === "USER") return <PersonName id={subjectId} />;
  const name = details?.name ?? details?.title;
  return typeof name === "string" ? name : humanize(subjectType);
}

const openEntryDialog = (entry: AuditEntry) =>
  modals.open({
    title: humanize(entry.action),
    size: "lg",
    children: (
      <DescriptionList
        items={[
          ["When", formatDateTime(entry.at)],
          ["By", entry.actor?.name],
          ["Subject", <Subject key="subject" entry={entry} />],
          ["Its id", entry.subjectId],
          [
            "History",
            <Anchor
              key="history"
              component={Link}
              to={`/admin/audit?subject=${entry.subjectId}`}
              inherit
              onClick={() => modals.closeAll()}
            >
              All entries about this subject
            </Anchor>,
          ],
          ["Details", entry.details && <DataView key="details" value={entry.details} />, true],
        ]}
      />
    ),
  });

export default function AuditPage() {
  const [action] = useFilter("action");
  const [actor] = useFilter("actor");
  const [subjectId] = useFilter("subject");
  const filter = { action, actor, subjectId, since: usePeriod().createdAfter };
  const activeFilters = Object.entries(filter).filter(
    (pair): pair is [string, string] => !!pair[1],
  );
  const actions = useGraphQLQuery(ACTIONS).data?.auditActions ?? [];
  return (
    <ListPage
      title="Audit log"
      description="Who did what, newest first."
      icon={IconHistory}
      filters={
        <>
          <SelectFilter name="action" label="Any action" options={toOptions(actions)} />
          <ActorFilter />
          <SubjectFilter />
          <SelectFilter name="days" label="Any time" options={PERIODS} />
          <Button
            component="a"
            href={`/api/audit.csv?${new URLSearchParams(activeFilters)}`}
            download
            variant="default"
            ml="auto"
            leftSection={<IconDownload size={16} />}
          >
            Export CSV
          </Button>
        </>
      }
      rows={usePaginatedQuery(AUDIT, { filter }, (result) => result.auditEntries)}
      columns={[
        {
          title: "What",
          cell: (entry) => (
            <>
              <RowLink onClick={() => openEntryDialog(entry)}>{humanize(entry.action)}</RowLink>
              <Box hiddenFrom="md">
                <Subject entry={entry} />
                <Note>{entry.actor && `By ${entry.actor.name}`}</Note>
              </Box>
            </>
          ),
        },
        { title: "Subject", hideOnMobile: true, cell: (entry) => <Subject entry={entry} /> },
        { title: "By", hideOnMobile: true, cell: (entry) => entry.actor?.name ?? <EmptyValue /> },
        { title: "When", cell: ({ at }) => formatDateTime(at) },
      ]}
    />
  );
}
