import { Button, Checkbox, Group, Progress, Text } from "@mantine/core";
import { useThrottledCallback } from "@mantine/hooks";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { type ComponentType, type ReactNode, useState } from "react";
import {
  type InstanceFilter,
  type InstanceSort,
  type InstancesQuery,
  graphql,
  refetchQueries,
  useSubscription,
  useGraphQLQuery,
} from "../api";
import { summarizeValues } from "../forms/DataView";
import { StatusBadge, PriorityBadge, getStatusColor } from "../ui/status";
import { type Column, RowLink, Table } from "../ui/Table";
import { Note, RelativeTime, humanizeCode, humanize } from "../ui/text";
import type { SelectionProps } from "./BulkActions";
import { type SelectedInstance, type Selection, updateSelection } from "./selection";

const INSTANCES = graphql(`
  query Instances($filter: InstanceFilter, $sort: InstanceSort!, $after: String) {
    instances(filter: $filter, sort: $sort, first: 25, after: $after) {
      nodes {
        id
        status
        priority
        progress
        triggerType
        createdAt
        data
        errorCode
        retryable
        parent {
          id
        }
        template {
          name
          triggerSchema
        }
        initiator {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
// A separate query, so that counting a long list does not delay its first page.
const COUNT = graphql(`
  query InstanceCount($filter: InstanceFilter) {
    instances(filter: $filter, first: 1) {
      totalCount
    }
  }
`);
const CHANGES = graphql(`
  subscription InstanceChanges($ids: [ID!]) {
    instanceChanges(filter: { ids: $ids }) {
      id
    }
  }
`);
const PAGE_SIZE = 25;

type Row = InstancesQuery["instances"]["nodes"][number];

interface Props {
  filter: InstanceFilter;
  sort?: InstanceSort;
  empty: ReactNode;
  /** Enables row selection, and is rendered while any row is selected. */
  actions?: ComponentType<SelectionProps>;
}

/** Renders one page at a time, so that the cost does not depend on the number of instances. */
export function InstanceList({ filter, sort = "CREATED_AT", empty, actions: Actions }: Props) {
  const [cursors, setCursors] = useState<string[]>([]);
  const [selection, setSelection] = useState<Selection>(new Map());
  const queryKey = JSON.stringify([filter, sort]);
  const [previousQueryKey, setPreviousQueryKey] = useState(queryKey);
  if (previousQueryKey !== queryKey) {
    setPreviousQueryKey(queryKey);
    setCursors([]);
    setSelection(new Map());
  }

  // A subscription updates the displayed rows. New rows are polled, because thousands of instances
  // may start per second. Polling is suspended while rows are selected.
  const query = useGraphQLQuery(
    INSTANCES,
    { filter, sort, after: cursors.at(-1) },
    { keepPreviousResult: true, refetchInterval: selection.size ? undefined : 5000 },
  );
  const total = useGraphQLQuery(COUNT, { filter }, { refetchInterval: 15_000 }).data?.instances
    .totalCount;
  const { nodes = [], pageInfo } = query.data?.instances ?? {};
  const ids = nodes.map(({ id }) => id);
  const refetchThrottled = useThrottledCallback(() => void refetchQueries(INSTANCES), 1000);
  useSubscription(CHANGES, ids.length ? { ids: ids.toSorted() } : null, refetchThrottled);

  const isPageSelected = ids.every((id) => selection.has(id));
  const selectRows = (rows: SelectedInstance[], isSelected: boolean) =>
    setSelection(updateSelection(selection, rows, isSelected));
  // The rows on this page are live, so they replace their copies from the time of selection.
  const liveRows = new Map(nodes.map((row) => [row.id, row]));
  const selected = [...selection.values()].map((row) => liveRows.get(row.id) ?? row);
  const checkboxColumn: Column<Row> = {
    title: "Select",
    controlHeader: (
      <Checkbox
        size="xs"
        aria-label="Select this page"
        checked={isPageSelected}
        onChange={() => selectRows(nodes, !isPageSelected)}
      />
    ),
    cell: (row) => (
      <Checkbox
        size="xs"
        aria-label={`Select ${row.template.name}`}
        checked={selection.has(row.id)}
        onChange={({ target }) => selectRows([row], target.checked)}
      />
    ),
  };
  const offset = cursors.length * PAGE_SIZE;
  return (
    <>
      {Actions && selected.length > 0 && (
        <Actions
          selected={selected}
          total={total ?? 0}
          filter={filter}
          setSelected={(rows) => setSelection(updateSelection(new Map(), rows, true))}
        />
      )}
      <Table
        label="Instances"
        rows={{ nodes, data: query.data, error: query.error, refetch: query.refetch }}
        empty={empty}
        columns={Actions ? [checkboxColumn, ...COLUMNS] : COLUMNS}
      />
      {(nodes.length > 0 || offset > 0) && (
        <Group justify="space-between">
          <Text size="sm" c="dimmed">
            {(offset + 1).toLocaleString()}–{(offset + nodes.length).toLocaleString()}
            {total != null && ` of ${Math.max(total, offset + nodes.length).toLocaleString()}`}
          </Text>
          <Group gap="xs">
            <Button
              variant="default"
              size="xs"
              leftSection={<IconChevronLeft size={14} />}
              disabled={!offset}
              onClick={() => setCursors(cursors.slice(0, -1))}
            >
              Previous
            </Button>
            <Button
              variant="default"
              size="xs"
              rightSection={<IconChevronRight size={14} />}
              disabled={!pageInfo?.hasNextPage}
              onClick={() => setCursors([...new Set([...cursors, pageInfo!.endCursor!])])}
            >
              Next
            </Button>
          </Group>
        </Group>
      )}
    </>
  );
}

const COLUMNS: Column<Row>[] = [
  {
    title: "Request",
    cell: ({ id, template, priority, data }) => (
      <>
        <Group gap="xs" mb={2}>
          <RowLink to={`/instances/${id}`}>{template.name}</RowLink>
          <PriorityBadge priority={priority} />
        </Group>
        <Note>{summarizeValues(data.trigger, template.triggerSchema, data.variables)}</Note>
      </>
    ),
  },
  {
    title: "Status",
    cell: ({ status, errorCode }) => (
      <>
        <StatusBadge value={status} />
        {errorCode && <Note>{humanizeCode(errorCode)}</Note>}
      </>
    ),
  },
  {
    title: "Progress",
    hideOnMobile: true,
    cell: ({ progress, status }) => (
      <Progress
        aria-label="Progress"
        value={Math.round(progress * 100)}
        color={`${getStatusColor(status)}.6`}
        size="sm"
        w={88}
      />
    ),
  },
  {
    title: "Started by",
    hideOnMobile: true,
    cell: (row) => row.initiator?.name ?? humanize(row.triggerType),
  },
  {
    title: "Started",
    hideOnMobile: true,
    cell: ({ createdAt }) => <RelativeTime timestamp={createdAt} />,
  },
];
