import { Anchor, Box, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconChevronLeft } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface Props {
  title: string;
  description?: ReactNode;
  badge?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  width?: number;
  children: ReactNode;
}

export function Page({ title, description, badge, actions, back, width = 1280, children }: Props) {
  useDocumentTitle(`${title} · Waypost`);
  return (
    <Stack maw={width} mx="auto" p={{ base: "md", sm: "xl" }} gap="lg">
      <Box>
        {back && (
          <Anchor component={Link} to={back.to} size="sm" c="dimmed" mb={6} className="inline">
            <IconChevronLeft size={14} /> {back.label}
          </Anchor>
        )}
        <Group justify="space-between" align="flex-start" gap="sm">
          <Box miw={0}>
            <Group gap="sm">
              <Title order={1}>{title}</Title>
              {badge}
            </Group>
            {description && (
              <Text c="dimmed" size="sm" mt={4} component="div">
                {description}
              </Text>
            )}
          </Box>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
      </Box>
      {children}
    </Stack>
  );
}
