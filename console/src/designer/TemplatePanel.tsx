import { Stack } from "@mantine/core";
import { useEditing } from "./fields/editing";
import { Properties } from "./fields/Field";
import { KeySection, Section } from "./fields/containers";

const MAIN_KEYS = ["name", "description", "category", "tags"];
const ACCESS_KEYS = ["allowedRoles", "allowedUsers"];
const KEYS_EDITED_ELSEWHERE = ["steps", "triggers", "triggerType", "triggerSchema", "sla"];

export function TemplatePanel() {
  const { rootSchema, readOnly } = useEditing();
  return (
    <fieldset className="designer-fieldset" disabled={readOnly}>
      <Stack gap="sm" p="md">
        <Properties path={[]} schema={rootSchema} only={MAIN_KEYS} />
      </Stack>
      <Section title="Who may start it">
        <Properties path={[]} schema={rootSchema} only={ACCESS_KEYS} />
      </Section>
      <KeySection title="Overall deadline" path={["sla"]}>
        <Properties path={["sla"]} schema={rootSchema.properties?.sla ?? {}} />
      </KeySection>
      <Section title="More">
        <Properties
          path={[]}
          schema={rootSchema}
          except={[...MAIN_KEYS, ...ACCESS_KEYS, ...KEYS_EDITED_ELSEWHERE]}
        />
      </Section>
    </fieldset>
  );
}
