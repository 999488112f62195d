/** Layout components that group the designer's inputs. */
import { ActionIcon, Button, Group, Input, Paper, Stack, Text } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconChevronRight, IconPlus, IconX } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { Path } from "../document";
import { TextWithCode } from "../../ui/TextWithCode";
import { type FieldProps, useEditing, useField } from "./editing";

interface SectionProps {
  title: ReactNode;
  /** Whether the section is initially open. */
  open?: boolean;
  hasError?: boolean;
  children: ReactNode;
}

/** A native disclosure, so that it still opens inside a disabled fieldset. */
export function Section({ title, open = false, hasError, children }: SectionProps) {
  const [isOpen, setOpen] = useState(open);
  return (
    <details
      className="designer-section"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <IconChevronRight size={14} aria-hidden />
        {title}
        {hasError && !isOpen && <span className="designer-section-error">Has a problem</span>}
      </summary>
      {isOpen && <Stack gap="sm">{children}</Stack>}
    </details>
  );
}

/** A labelled group of inputs, with the error that applies to the whole group. */
export function FieldGroup({ field, children }: { field: FieldProps; children: ReactNode }) {
  const { directError } = useField(field.path);
  const { description } = field.schema;
  return (
    <Stack component="fieldset" className="designer-fieldset" gap={6} aria-label={field.label}>
      {!field.isItem && (
        <div>
          <Text size="sm" fw={600}>
            {field.label}
          </Text>
          {description && (
            <Text size="xs" c="dimmed">
              <TextWithCode text={description} />
            </Text>
          )}
        </div>
      )}
      {children}
      {directError && <Input.Error>{directError}</Input.Error>}
    </Stack>
  );
}

export function AddButton({ onClick, children }: { onClick: () => void; children: string }) {
  if (useEditing().readOnly) return null;
  return (
    <Button
      variant="subtle"
      size="compact-sm"
      w="fit-content"
      leftSection={<IconPlus size={14} />}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}

interface RowProps {
  name: string;
  onRemove: () => void;
  order?: { index: number; count: number; onMove: (to: number) => void };
}

export function RowButtons({ name, onRemove, order }: RowProps) {
  if (useEditing().readOnly) return null;
  const renderButton = (label: string, ButtonIcon: typeof IconX, onClick: () => void) => (
    <ActionIcon
      variant="subtle"
      color="gray"
      size={24}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <ButtonIcon size={14} />
    </ActionIcon>
  );
  return (
    <Group gap={0} wrap="nowrap" flex="none">
      {order &&
        order.index > 0 &&
        renderButton(`Move ${name} up`, IconArrowUp, () => order.onMove(order.index - 1))}
      {order &&
        order.index < order.count - 1 &&
        renderButton(`Move ${name} down`, IconArrowDown, () => order.onMove(order.index + 1))}
      {renderButton(`Remove ${name}`, IconX, onRemove)}
    </Group>
  );
}

export function Card({ children, ...row }: RowProps & { children: ReactNode }) {
  return (
    <Paper component="fieldset" aria-label={row.name} withBorder p="xs" m={0} miw={0}>
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Text size="xs" fw={600} c="dimmed" truncate>
            {row.name}
          </Text>
          <RowButtons {...row} />
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

/** A section for the optional key at `path`. It is initially open if the key is set. */
export function KeySection({
  title,
  path,
  children,
}: {
  title: string;
  path: Path;
  children: ReactNode;
}) {
  const { readOnly } = useEditing();
  const { value, set, error } = useField(path);
  return (
    <Section title={title} open={value !== undefined} hasError={Boolean(error)}>
      {children}
      {value !== undefined && !readOnly && (
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          aria-label={`Clear: ${title}`}
          onClick={() => set(undefined)}
        >
          Clear
        </Button>
      )}
    </Section>
  );
}
