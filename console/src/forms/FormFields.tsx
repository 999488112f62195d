import {
  ActionIcon,
  Button,
  Checkbox,
  Group,
  Input,
  MultiSelect,
  Paper,
  PasswordInput,
  Select,
  Stack,
  Text,
  TextInput,
  Textarea,
} from "@mantine/core";
import { IconPlus, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import type { UserError } from "../api";
import { removeFieldPrefix } from "../api/errorText";
import { matchesSearch } from "../ui/search";
import { DateField } from "./DateField";
import { describeFieldRules, hasDefault } from "./fieldErrors";
import { FileField } from "./files";
import { NumberField } from "./NumberField";
import { PersonInput } from "./people";
import {
  type Field,
  type FormSchema,
  type InputProps,
  type Values,
  getFieldOptions,
  getNestedErrors,
  getInitialValues,
  getFieldLabel,
  toText,
} from "./schema";
import { SearchMultiSelect, SearchSelect } from "./SearchSelect";

const MAX_OPTIONS_WITHOUT_SEARCH = 8;

interface Props {
  schema: FormSchema;
  value: Values;
  onChange: (value: Values) => void;
  /** With paths that start at a field's name. */
  errors?: UserError[];
}

/** Renders the fields of `schema`. Inputs parse numbers and dates; the server checks constraints. */
export function FormFields({ schema, value, onChange, errors = [] }: Props) {
  return (
    <Stack>
      {Object.entries(schema).map(([name, field]) => {
        const fieldErrors = getNestedErrors(errors, name);
        const displayedError = fieldErrors.find(
          (error) => field.type !== "list" || !error.field.length,
        );
        const props: InputProps = {
          label: getFieldLabel(name, field),
          description: [field.description, field.helpText].filter(Boolean).join(" ") || undefined,
          placeholder: field.placeholder,
          required: field.required,
          error: displayedError && getFieldErrorText(displayedError, name, field),
          value: value[name],
          onChange: (nextValue) => onChange({ ...value, [name]: nextValue }),
        };
        if (field.input) return <field.input key={name} {...props} />;
        if (field.type === "list")
          return <ListField key={name} field={field} errors={fieldErrors} {...props} />;
        return <FieldInput key={name} field={field} {...props} />;
      })}
    </Stack>
  );
}

function getFieldErrorText({ code, message }: UserError, name: string, field: Field) {
  const rules = code === "FORM_VALIDATION_FAILED" ? describeFieldRules(field) : undefined;
  return rules ?? removeFieldPrefix(message, field.label || name);
}

function FieldInput({ field, value, onChange, ...props }: InputProps & { field: Field }) {
  const textInputProps = {
    value: toText(value),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  // Option values may be numbers or booleans, but Mantine requires strings, so it gets indexes.
  const options = getFieldOptions(field);
  const data = options.map(({ label }, index) => ({ value: String(index), label }));
  const selectedIndexes = [value ?? []]
    .flat()
    .map((selectedValue) =>
      options.findIndex((option) => toText(option.value) === toText(selectedValue)),
    )
    .filter((index) => index >= 0)
    .map(String);
  const isSearchable = data.length > MAX_OPTIONS_WITHOUT_SEARCH;
  const findOptions = (text: string) => data.filter(({ label }) => matchesSearch(label, text));

  switch (field.type) {
    case "textarea":
      return <Textarea {...props} {...textInputProps} autosize minRows={3} maxRows={12} />;
    case "password":
      return <PasswordInput {...props} {...textInputProps} autoComplete="new-password" />;
    case "boolean":
      return (
        <Checkbox
          {...props}
          checked={!!value}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    case "select": {
      const isOptional = !field.required && !hasDefault(field);
      const selectProps = {
        ...props,
        data,
        clearable: isOptional,
        value: selectedIndexes[0] ?? null,
        onChange: (index: string | null) => onChange(index && options[+index].value),
      };
      if (isSearchable) return <SearchSelect {...selectProps} findOptions={findOptions} />;
      return <Select {...selectProps} allowDeselect={isOptional} />;
    }
    case "multiselect": {
      const selectProps = {
        ...props,
        data,
        value: selectedIndexes,
        onChange: (indexes: string[]) => onChange(indexes.map((index) => options[+index].value)),
      };
      if (isSearchable) return <SearchMultiSelect {...selectProps} findOptions={findOptions} />;
      return <MultiSelect {...selectProps} />;
    }
    case "date":
    case "datetime":
      return (
        <DateField
          {...props}
          withTime={field.type === "datetime"}
          value={value}
          onChange={onChange}
        />
      );
    case "number":
    case "integer":
      return (
        <NumberField
          {...props}
          isInteger={field.type === "integer"}
          value={value}
          onChange={onChange}
        />
      );
    case "user":
      return <PersonInput {...props} value={value} onChange={onChange} />;
    case "file":
      return <FileField {...props} value={value} onChange={onChange} />;
    case "email":
      return <TextInput {...props} {...textInputProps} type="email" />;
    default:
      return <TextInput {...props} {...textInputProps} />;
  }
}

type ListFieldProps = InputProps & { field: Field; errors: UserError[] };

function ListField({ field, errors, value, onChange, ...props }: ListFieldProps) {
  const rows: Values[] = Array.isArray(value) ? value : [];
  // A row's key is stable, so its upload and its unparsed text stay with it when another is removed.
  const [storedKeys, setKeys] = useState<number[]>([]);
  const nextKey = (storedKeys.at(-1) ?? -1) + 1;
  const keys = rows.map((_, index) => storedKeys[index] ?? nextKey + index - storedKeys.length);
  function removeRow(index: number) {
    setKeys(keys.toSpliced(index, 1));
    onChange(rows.toSpliced(index, 1));
  }
  return (
    <Input.Wrapper {...props} labelElement="div">
      <Stack gap="xs" my={6} align="stretch">
        {rows.map((row, index) => (
          <Paper
            key={keys[index]}
            component="fieldset"
            aria-label={`Row ${index + 1}`}
            withBorder
            p="sm"
            m={0}
            miw={0}
          >
            <Group justify="space-between" mb={4}>
              <Text size="xs" fw={600} c="dimmed">
                Row {index + 1}
              </Text>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`Remove row ${index + 1}`}
                onClick={() => removeRow(index)}
              >
                <IconTrash size={16} />
              </ActionIcon>
            </Group>
            <FormFields
              schema={field.fields ?? {}}
              value={row}
              errors={getNestedErrors(errors, String(index))}
              onChange={(nextValue) => onChange(rows.with(index, nextValue))}
            />
          </Paper>
        ))}
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          leftSection={<IconPlus size={14} />}
          disabled={rows.length >= (field.maxItems ?? Infinity)}
          onClick={() => onChange([...rows, getInitialValues(field.fields)])}
        >
          Add a row
        </Button>
      </Stack>
    </Input.Wrapper>
  );
}
