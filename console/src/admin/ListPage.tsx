import { ActionIcon, Button, Group, Menu } from "@mantine/core";
import { type Icon, IconDots, IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { UserError } from "../api";
import { openFormDialog } from "../forms/Form";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/states";
import { type Column, type PaginatedRows, Table } from "../ui/Table";

type RowAction = [label: string, run: () => unknown] | false;

interface Props<Row> {
  title: string;
  description: string;
  icon: Icon;
  createAction?: [label: string, run: () => unknown];
  filters?: ReactNode;
  rows: PaginatedRows<Row>;
  columns: Column<Row>[];
}

/** A page with an optional create button, filters and a paginated table. */
export function ListPage<Row>({
  title,
  description,
  icon,
  createAction,
  filters,
  ...tableProps
}: Props<Row>) {
  const createButton = createAction && (
    <Button leftSection={<IconPlus size={16} />} onClick={createAction[1]}>
      {createAction[0]}
    </Button>
  );
  return (
    <Page title={title} description={description} actions={createButton}>
      {filters && <Group gap="sm">{filters}</Group>}
      <Table
        label={title}
        empty={<EmptyState icon={icon} title="Nothing to show" />}
        {...tableProps}
      />
    </Page>
  );
}

/** A table column with a menu of the actions that `getActions` returns for each row. */
export const createMenuColumn = <Row extends { name: string }>(
  getActions: (row: Row) => RowAction[],
): Column<Row> => ({
  title: "Actions",
  controlHeader: true,
  cell: (row) => {
    const actions = getActions(row).filter((action) => !!action);
    return (
      actions.length > 0 && (
        <Menu position="bottom-end" shadow="md">
          <Menu.Target>
            <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${row.name}`}>
              <IconDots size={18} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {actions.map(([label, onClick]) => (
              <Menu.Item key={label} onClick={onClick}>
                {label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )
    );
  },
});

/** A row action that calls `submit` after a confirmation dialog. */
export const createDestructiveAction = (
  verb: string,
  name: string,
  text: string,
  submit: () => Promise<{ errors: UserError[] }>,
): RowAction => [
  verb,
  () =>
    openFormDialog({
      title: `${verb} ${name}?`,
      text,
      submitLabel: verb,
      isDestructive: true,
      submit,
    }),
];
