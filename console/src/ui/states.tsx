import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from "@mantine/core";
import { type Icon, IconAlertTriangle, IconSearch } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon?: Icon;
  title: string;
  children?: ReactNode;
}

export function EmptyState({ icon: StateIcon = IconSearch, title, children }: EmptyStateProps) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <ThemeIcon size={48} radius="xl" variant="light" color="gray" mb={6}>
        <StateIcon size={24} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" size="sm" maw={420} component="div">
        {children}
      </Text>
    </Stack>
  );
}

export const Loading = () => (
  <Center component="output" py={64} aria-label="Loading">
    <Loader size="sm" />
  </Center>
);

export const QueryError = ({ error, retry }: { error: Error; retry: () => unknown }) => (
  <Alert color="red" icon={<IconAlertTriangle />} title="This could not be loaded" m="md">
    <Text size="sm">{error.message}</Text>
    <Button variant="default" size="xs" mt="sm" onClick={() => retry()}>
      Try again
    </Button>
  </Alert>
);

interface QueryBoundaryProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Renders the data, error or spinner of `query`. Stale data stays on error, to keep form input. */
export function QueryBoundary<Data>({ query, children }: QueryBoundaryProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <QueryError error={query.error} retry={query.refetch} /> : <Loading />;
}
