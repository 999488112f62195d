import {
  Anchor,
  Button,
  Center,
  Table as MantineTable,
  Paper,
  VisuallyHidden,
} from "@mantine/core";
import { type ReactNode, memo } from "react";
import { Link } from "react-router";
import { QueryBoundary } from "./states";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Hides the column below the `md` breakpoint. */
  hideOnMobile?: boolean;
  /** Makes this a narrow column of controls, with this node in place of its visible title. */
  controlHeader?: ReactNode;
}

export interface PaginatedRows<Row> {
  nodes: Row[];
  data: unknown;
  error: Error | null;
  refetch: () => unknown;
  hasNextPage?: boolean;
  isFetchingNextPage?: boolean;
  fetchNextPage?: () => unknown;
}

interface Props<Row> {
  label: string;
  rows: PaginatedRows<Row> | Row[];
  columns: Column<Row>[];
  empty: ReactNode;
}

const getMinBreakpoint = ({ hideOnMobile }: { hideOnMobile?: boolean }) =>
  hideOnMobile ? "md" : undefined;

/** Memoized: while `columns` keeps its identity, only changed rows re-render. */
const TableRow = memo(function TableRow({
  row,
  columns,
}: {
  row: unknown;
  columns: Column<any>[];
}) {
  return (
    <MantineTable.Tr className="link-container">
      {columns.map((column) => (
        <MantineTable.Td
          key={column.title}
          visibleFrom={getMinBreakpoint(column)}
          className={column.controlHeader ? "above-link" : undefined}
        >
          {column.cell(row)}
        </MantineTable.Td>
      ))}
    </MantineTable.Tr>
  );
});

export function Table<Row>({ label, rows, columns, empty }: Props<Row>) {
  const pages = Array.isArray(rows) ? { nodes: rows, data: rows, error: null, refetch() {} } : rows;
  const renderTable = () => (
    <MantineTable aria-label={label} verticalSpacing="sm" horizontalSpacing="md">
      <MantineTable.Thead>
        <MantineTable.Tr>
          {columns.map((column) => (
            <MantineTable.Th
              key={column.title}
              visibleFrom={getMinBreakpoint(column)}
              w={column.controlHeader ? 1 : undefined}
              c="dimmed"
              fz="xs"
              fw={600}
            >
              {column.controlHeader ? (
                <VisuallyHidden>{column.title}</VisuallyHidden>
              ) : (
                column.title
              )}
              {column.controlHeader}
            </MantineTable.Th>
          ))}
        </MantineTable.Tr>
      </MantineTable.Thead>
      <MantineTable.Tbody>
        {pages.nodes.map((row, index) => (
          <TableRow key={(row as { id?: string }).id ?? index} row={row} columns={columns} />
        ))}
      </MantineTable.Tbody>
    </MantineTable>
  );
  return (
    <Paper withBorder style={{ overflowX: "auto" }}>
      <QueryBoundary query={pages}>
        {() => (pages.nodes.length ? renderTable() : empty)}
      </QueryBoundary>
      <LoadMoreButton pages={pages} />
    </Paper>
  );
}

export const LoadMoreButton = ({ pages }: { pages: PaginatedRows<unknown> }) =>
  pages.hasNextPage && (
    <Center p="sm">
      <Button
        variant="default"
        size="xs"
        loading={pages.isFetchingNextPage}
        onClick={() => pages.fetchNextPage?.()}
      >
        Show more
      </Button>
    </Center>
  );

type RowLinkProps = { children: ReactNode } & ({ to: string } | { onClick: () => void });

/** The title link of a row or a card. Its click target covers the enclosing `.link-container`. */
export function RowLink(props: RowLinkProps) {
  const styleProps = {
    className: "stretched-link user-text",
    c: "inherit",
    fw: 600,
    fz: "sm",
    ta: "left",
  } as const;
  return "to" in props ? (
    <Anchor component={Link} underline="never" {...styleProps} {...props} />
  ) : (
    <Anchor component="button" type="button" underline="never" {...styleProps} {...props} />
  );
}
