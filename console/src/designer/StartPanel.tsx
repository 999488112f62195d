import { Box, Button, Code, CopyButton, Group, List, Menu, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { sendMutation, graphql, useGraphQLQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { type JsonObject, emptyToUndefined, getText, withValue } from "./document";
import { getTriggers } from "./elements";
import { useEditing } from "./fields/editing";
import { Properties } from "./fields/Field";
import { Card, Section } from "./fields/containers";
import { resolveSchema } from "./fields/schema";
import { TextWithCode } from "../ui/TextWithCode";
import { getValueLabel } from "./labels";

const PREVIEW = graphql(`
  query DesignerSchedule($cron: String!, $timezone: String!) {
    schedulePreview(cron: $cron, timezone: $timezone)
  }
`);
const ROTATE = graphql(`
  mutation DesignerRotateWebhook($id: ID!) {
    templateRotateWebhook(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

const TRIGGER_DEFAULTS: Record<string, JsonObject | undefined> = {
  SCHEDULE: { cron: "0 9 * * 1-5", timezone: Intl.DateTimeFormat().resolvedOptions().timeZone },
};

/** Returns undefined if the browser does not know `timeZone`. */
function createZoneFormat(timeZone: string) {
  // Intl accepts more names than `Intl.supportedValuesOf` lists, such as Asia/Kolkata.
  try {
    return new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short", timeZone });
  } catch {
    return undefined;
  }
}
const UTC_FORMAT = createZoneFormat("UTC")!;

function FireTimes({ trigger }: { trigger: unknown }) {
  const [cron] = useDebouncedValue(getText(trigger, ["cron"]), 300);
  const [timezone] = useDebouncedValue(getText(trigger, ["timezone"]) || "UTC", 300);
  // Errors are ignored here: an invalid `cron` or `timezone` is reported at its own input.
  const times = useGraphQLQuery(PREVIEW, { cron, timezone }, { enabled: cron !== "" }).data
    ?.schedulePreview;
  if (!times) return null;
  const format = createZoneFormat(timezone);
  return (
    <Box>
      <Text size="sm" fw={600}>
        Next times, in {format ? timezone : "UTC"}
      </Text>
      <List size="xs" c="dimmed" aria-label="Next times">
        {times.map((timestamp) => (
          <List.Item key={timestamp}>
            {(format ?? UTC_FORMAT).format(new Date(timestamp))}
          </List.Item>
        ))}
      </List>
    </Box>
  );
}

interface Props {
  template?: { id: string; webhookUrl?: string | null };
}

function WebhookUrl({ template }: Props) {
  if (!template?.webhookUrl) return <Text size="sm">The URL appears here once this is saved.</Text>;
  const url = new URL(template.webhookUrl, location.origin).href;
  const confirmRotation = () =>
    openFormDialog({
      title: "Replace the webhook URL?",
      text: "The present URL stops working at once.",
      submitLabel: "Replace",
      isDestructive: true,
      submit: () => sendMutation(ROTATE, { id: template.id }),
    });
  return (
    <>
      <Code className="user-text">{url}</Code>
      <Group gap="xs">
        <CopyButton value={url}>
          {({ copied, copy }) => (
            <Button variant="default" size="xs" onClick={copy}>
              {copied ? "Copied" : "Copy URL"}
            </Button>
          )}
        </CopyButton>
        <Button variant="default" size="xs" onClick={confirmRotation}>
          Replace URL
        </Button>
      </Group>
    </>
  );
}

export function StartPanel({ template }: Props) {
  const { document, rootSchema, edit, readOnly } = useEditing();
  const triggers = getTriggers(document);
  const variants =
    resolveSchema(rootSchema.properties?.triggers.items ?? {}, rootSchema).anyOf ?? [];
  const schemasByType = new Map(
    variants.map((schema) => [String(schema.properties?.type.const), schema]),
  );
  const setTriggers = (list: unknown[]) =>
    edit((previous) =>
      withValue(
        withValue(previous, ["triggerType"], undefined),
        ["triggers"],
        emptyToUndefined(list),
      ),
    );
  const isShorthand = document.triggers == null;

  const renderTrigger = (trigger: unknown, index: number) => {
    const type = getText(trigger, ["type"]);
    const schema = schemasByType.get(type);
    const path = ["triggers", index];
    const mainKeys = type === "SCHEDULE" ? ["cron", "timezone"] : ["event", "condition"];
    const optionKeys = Object.keys(schema?.properties ?? {}).filter(
      (key) => key !== "type" && !mainKeys.includes(key),
    );
    return (
      <Card
        key={index}
        name={getValueLabel(type, "Trigger")}
        onRemove={() => setTriggers(triggers.toSpliced(index, 1))}
      >
        <Text size="xs" c="dimmed">
          <TextWithCode
            text={
              type === "MANUAL"
                ? "A person starts it from the catalog."
                : (schema?.properties?.type.description ?? "")
            }
          />
        </Text>
        {schema && mainKeys[0] in (schema.properties ?? {}) && (
          <Properties path={path} schema={schema} only={mainKeys} />
        )}
        {type === "SCHEDULE" && <FireTimes trigger={trigger} />}
        {type === "WEBHOOK" && <WebhookUrl template={template} />}
        {schema && optionKeys.length > 0 && !isShorthand && (
          <Section title="Options">
            <Properties path={path} schema={schema} only={optionKeys} />
          </Section>
        )}
        {optionKeys.length > 0 && isShorthand && (
          <Button variant="default" size="xs" onClick={() => setTriggers(triggers)}>
            Set options
          </Button>
        )}
      </Card>
    );
  };

  return (
    <fieldset className="designer-fieldset" disabled={readOnly}>
      <Section title="Triggers" open>
        <Stack gap="xs">{triggers.map(renderTrigger)}</Stack>
        {!readOnly && (
          <Menu>
            <Menu.Target>
              <Button
                variant="subtle"
                size="compact-sm"
                w="fit-content"
                leftSection={<IconPlus size={14} />}
              >
                Add trigger
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {[...schemasByType.keys()].map((type) => (
                <Menu.Item
                  key={type}
                  onClick={() => setTriggers([...triggers, { type, ...TRIGGER_DEFAULTS[type] }])}
                >
                  {getValueLabel(type, "Trigger")}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        )}
      </Section>
      <Section title="Start form" open>
        <Properties path={[]} schema={rootSchema} only={["triggerSchema"]} />
      </Section>
    </fieldset>
  );
}
