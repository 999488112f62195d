import { Badge, Button, Code, Group, Modal, Select, Stack, Title } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useState } from "react";
import {
  type DesignerTemplateFragment,
  sendMutation,
  graphql,
  usePaginatedQuery,
  useGraphQLQuery,
} from "../api";
import { openFormDialog } from "../forms/Form";
import { usePermissionCheck } from "../shell/viewer";
import { EmptyState, QueryBoundary } from "../ui/states";
import { Table } from "../ui/Table";
import { Note, EmptyValue, RelativeTime, humanize } from "../ui/text";
import { VersionMigration } from "./VersionMigration";
import { getKeyLabel, getVersionOptions } from "./labels";

const VERSIONS = graphql(`
  query DesignerVersions($id: ID!, $after: String) {
    template(id: $id) {
      versions(after: $after) {
        nodes {
          number
          rolledBackFrom
          publishedAt
          publishedBy {
            name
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
const DIFF = graphql(`
  query DesignerDiff($id: ID!, $from: Int!, $to: Int) {
    template(id: $id) {
      diff(from: $from, to: $to) {
        kind
        path
        stepId
        stepName
        before
        after
      }
    }
  }
`);
const ROLL_BACK = graphql(`
  mutation DesignerRollBack($id: ID!, $version: Int!) {
    templateRollback(id: $id, version: $version) {
      userErrors {
        message
      }
    }
  }
`);

const KIND_COLORS: Record<string, string> = { ADDED: "teal", REMOVED: "red", CHANGED: "blue" };

const formatPath = (path: string[]) =>
  path
    .filter((key) => key !== "config")
    .map((key) => (/^\d+$/.test(key) ? Number(key) + 1 : getKeyLabel(key)))
    .join(" › ");

function JsonValue({ value }: { value: unknown }) {
  if (value == null) return <EmptyValue />;
  return <Code className="user-text">{JSON.stringify(value, null, 1).replace(/\n */g, " ")}</Code>;
}

function Differences({
  id,
  latest,
  hasChanges,
}: {
  id: string;
  latest: number;
  hasChanges: boolean;
}) {
  const [from, setFrom] = useState(hasChanges ? latest : Math.max(1, latest - 1));
  const [to, setTo] = useState(hasChanges ? 0 : latest);
  const query = useGraphQLQuery(DIFF, { id, from, to: to || null });
  const versions = getVersionOptions(latest);
  return (
    <>
      <Group justify="space-between" align="flex-end" mt="md">
        <Title order={2}>Differences</Title>
        <Group gap="xs">
          <Select
            label="From"
            w={150}
            data={versions}
            value={String(from)}
            onChange={(value) => setFrom(Number(value))}
            allowDeselect={false}
          />
          <Select
            label="To"
            w={150}
            data={[{ value: "0", label: "The saved draft" }, ...versions]}
            value={String(to)}
            onChange={(value) => setTo(Number(value))}
            allowDeselect={false}
          />
        </Group>
      </Group>
      <QueryBoundary query={query}>
        {({ template }) => {
          const differences = template?.diff ?? [];
          const rows = differences.filter(({ stepId, path }) => !stepId || path[2] !== "position");
          return (
            <>
              <Table
                label="Differences"
                rows={rows}
                empty={<EmptyState title="They work alike" />}
                columns={[
                  {
                    title: "Change",
                    cell: ({ kind }) => <Badge color={KIND_COLORS[kind]}>{humanize(kind)}</Badge>,
                  },
                  {
                    title: "Where",
                    cell: ({ stepId, stepName, path }) => (
                      <>
                        {stepId ? stepName : "Template"}
                        <Note>{formatPath(path.slice(stepId ? 2 : 0))}</Note>
                      </>
                    ),
                  },
                  { title: "Before", cell: ({ before }) => <JsonValue value={before} /> },
                  { title: "After", cell: ({ after }) => <JsonValue value={after} /> },
                ]}
              />
              {rows.length < differences.length && (
                <Note>Some steps were also moved on the canvas.</Note>
              )}
            </>
          );
        }}
      </QueryBoundary>
    </>
  );
}

export function VersionsView({ template }: { template: DesignerTemplateFragment }) {
  const { id, latestVersion: latest, hasUnpublishedChanges } = template;
  const hasPermission = usePermissionCheck();
  const [isMigrating, setMigrating] = useState(false);
  const versions = usePaginatedQuery(VERSIONS, { id }, (result) => result.template?.versions);
  const confirmRollback = (version: number) =>
    openFormDialog({
      title: `Roll back to version ${version}?`,
      text: "Its content is published as a new version. Running instances and unpublished changes stay as they are.",
      submitLabel: "Roll back",
      submit: () => sendMutation(ROLL_BACK, { id, version }),
      successMessage: `The content of version ${version} is published again.`,
    });
  return (
    <Stack className="designer-sheet">
      <Group justify="space-between">
        <Title order={2}>Published versions</Title>
        {latest && latest > 1 && hasPermission("repairInstances") && (
          <Button variant="default" size="xs" onClick={() => setMigrating(true)}>
            Move running instances
          </Button>
        )}
      </Group>
      <Table
        label="Versions"
        rows={versions}
        empty={
          <EmptyState icon={IconHistory} title="Nothing is published yet">
            Each time you publish, a version is kept here.
          </EmptyState>
        }
        columns={[
          {
            title: "Version",
            cell: ({ number, rolledBackFrom }) => (
              <>
                Version {number}{" "}
                {number === latest && (
                  <Badge color="teal" ml={6}>
                    Latest
                  </Badge>
                )}
                {rolledBackFrom && <Note>The content of version {rolledBackFrom}</Note>}
              </>
            ),
          },
          {
            title: "Published",
            cell: ({ publishedAt }) => <RelativeTime timestamp={publishedAt} />,
          },
          {
            title: "By",
            hideOnMobile: true,
            cell: ({ publishedBy }) => publishedBy?.name ?? <EmptyValue />,
          },
          {
            title: "Actions",
            controlHeader: true,
            cell: ({ number }) =>
              number !== latest &&
              hasPermission("publishTemplates") && (
                <Button
                  variant="default"
                  size="compact-sm"
                  fz="xs"
                  aria-label={`Roll back to version ${number}`}
                  onClick={() => confirmRollback(number)}
                >
                  Roll back
                </Button>
              ),
          },
        ]}
      />
      {latest && (latest > 1 || hasUnpublishedChanges) && (
        <Differences key={latest} id={id} latest={latest} hasChanges={hasUnpublishedChanges} />
      )}
      <Modal
        opened={isMigrating}
        onClose={() => setMigrating(false)}
        title="Move running instances"
        size="lg"
      >
        {latest && <VersionMigration templateId={id} latest={latest} />}
      </Modal>
    </Stack>
  );
}
