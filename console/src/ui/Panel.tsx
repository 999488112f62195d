import { Group, Paper, Stack, Title } from "@mantine/core";
import { Fragment, type ReactNode } from "react";

interface Props {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export const Panel = ({ title, actions, children }: Props) => (
  <Paper component="section" aria-label={title} withBorder p={{ base: "md", sm: "lg" }}>
    <Stack>
      <Group justify="space-between" gap="xs">
        <Title order={2}>{title}</Title>
        {actions}
      </Group>
      {children}
    </Stack>
  </Paper>
);

export type DescriptionItem = [label: string, value: ReactNode, isFullWidth?: boolean];

/** A list of labelled values. Items with a falsy value are omitted. */
export const DescriptionList = ({ items }: { items: DescriptionItem[] }) => (
  <div className="description-list-frame">
    <dl className="description-list">
      {items.map(
        ([label, value, isFullWidth], index) =>
          !!value && (
            <Fragment key={index}>
              <dt className={isFullWidth ? "full-width" : undefined}>{label}</dt>
              <dd className={isFullWidth ? "full-width" : "user-text"}>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  </div>
);
