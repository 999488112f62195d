import { Button, Group, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconEye } from "@tabler/icons-react";
import { type ComponentType, useState } from "react";
import { FormFields } from "../../forms/FormFields";
import { type FormSchema, getInitialValues } from "../../forms/schema";
import { getObject, getText, getUniqueName, moveItem } from "../document";
import { useRename } from "../useRenaming";
import { type FieldProps, type PropertiesProps, useEditing, useField } from "./editing";
import { NameInput } from "./inputs";
import { AddButton, Card, FieldGroup, Section } from "./containers";
import { getEntrySchema } from "./schema";

const MAIN_KEYS = ["label", "type", "options", "required"];

interface Props extends FieldProps {
  /** A prop, because `Properties` renders `FormBuilder` and importing it would be a cycle. */
  Properties: ComponentType<PropertiesProps>;
}

function Preview({ form }: { form: FormSchema }) {
  const [value, setValue] = useState(() => getInitialValues(form));
  return <FormFields schema={form} value={value} onChange={setValue} />;
}

function FieldRules({
  path,
  schema: form,
  Properties,
}: Pick<Props, "path" | "schema" | "Properties">) {
  const { value, error } = useField(path);
  const schema = getEntrySchema(form);
  return (
    <>
      <Properties path={path} schema={schema} only={MAIN_KEYS} />
      {getText(value, ["type"]) === "list" && (
        <FormBuilder
          path={[...path, "fields"]}
          schema={{ ...form, description: undefined }}
          label="Fields of a row"
          Properties={Properties}
        />
      )}
      <Section title="Help and limits" hasError={Boolean(error)}>
        <Properties path={path} schema={schema} except={[...MAIN_KEYS, "fields"]} />
      </Section>
    </>
  );
}

export function FormBuilder({ Properties, ...field }: Props) {
  const { value, set, error } = useField(field.path);
  const rename = useRename();
  const { steps } = useEditing();
  const stepId = field.path[0] === "steps" ? steps[Number(field.path[1])].id : undefined;
  // Below `triggerSchema` or `steps.N.config.formSchema`, a list's name alternates with `fields`.
  const listNames = field.path
    .slice(stepId ? 4 : 1)
    .filter((_, index) => index % 2 === 0)
    .map(String);
  const [isPreviewing, preview] = useDisclosure();
  const entries = Object.entries(getObject(value, []));
  const names = entries.map(([name]) => name);
  const setEntries = (next: typeof entries) =>
    set(next.length ? Object.fromEntries(next) : undefined);
  return (
    <>
      <FieldGroup field={field}>
        {entries.map(([name], index) => (
          <Card
            key={index}
            name={`Field ${index + 1}`}
            onRemove={() => setEntries(entries.toSpliced(index, 1))}
            order={{
              index,
              count: entries.length,
              onMove: (to) => setEntries(moveItem(entries, index, to)),
            }}
          >
            <NameInput
              label="Name in the data"
              name={name}
              existingNames={names}
              onRename={(newName) => rename({ stepId, path: [...listNames, name], newName })}
            />
            <FieldRules
              path={[...field.path, name]}
              schema={field.schema}
              Properties={Properties}
            />
          </Card>
        ))}
        <Group justify="space-between">
          <AddButton
            onClick={() =>
              setEntries([...entries, [getUniqueName("field", names), { type: "text" }]])
            }
          >
            Add field
          </AddButton>
          {entries.length > 0 && !error && (
            <Button
              variant="subtle"
              size="compact-sm"
              leftSection={<IconEye size={14} />}
              onClick={preview.open}
            >
              Preview
            </Button>
          )}
        </Group>
      </FieldGroup>
      <Modal opened={isPreviewing} onClose={preview.close} title="The form as people see it">
        <Preview form={value as FormSchema} />
      </Modal>
    </>
  );
}
