/** The errors that a form shows at its fields. */
import type { UserError } from "../api";
import { formatDisplayValue } from "./DataView";
import { type Field, type FormSchema, type Values, isObject, toText } from "./schema";

const isBlank = (value: unknown) => !isObject(value) && toText(value).trim() === "";

/** Whether the server would replace a blank value of `field` with its default. */
export const hasDefault = (field: Field) => !isBlank(field.default);

function describeBlankField(field: Field) {
  if (!hasDefault(field)) return field.required ? "A value is required." : undefined;
  const isReadable = !isObject(field.default) && !["user", "file"].includes(field.type ?? "");
  const hint = isReadable ? ` Its default is ${formatDisplayValue(field.default, field)}.` : "";
  return `This field can't be empty.${hint}`;
}

/** An error for each blank field that is required, or that would be sent as its default. */
export const findBlankFields = (schema: FormSchema, values: Values): UserError[] =>
  Object.entries(schema).flatMap(([name, field]) => {
    const value = values[name];
    if (field.type === "list" && Array.isArray(value)) {
      return value.flatMap((row, index) =>
        findBlankFields(field.fields ?? {}, row ?? {}).map((error) => ({
          ...error,
          field: [name, String(index), ...error.field!],
        })),
      );
    }
    const isEmpty = field.type === "password" ? !value : isBlank(value);
    const message = isEmpty && describeBlankField(field);
    return message ? [{ field: [name], message }] : [];
  });

function describeRange(min: string | undefined, max: string | undefined) {
  if (min && max) return `from ${min} to ${max}`;
  return min ? `at least ${min}` : max && `at most ${max}`;
}

/** What `field` accepts, in the browser's locale. Undefined if it declares no rule to explain. */
export function describeFieldRules(field: Field): string | undefined {
  const formatBound = (bound: unknown) =>
    bound == null ? undefined : formatDisplayValue(bound, field);
  const [min, max] = [formatBound(field.min), formatBound(field.max)];
  switch (field.type) {
    case "number":
    case "integer":
      return (min || max) && `The number must be ${describeRange(min, max)}.`;
    case "date":
    case "datetime":
      if (min && max) return `Choose a date from ${min} to ${max}.`;
      return min ? `Choose ${min} or later.` : max && `Choose ${max} or earlier.`;
    case "user":
      return "Choose an active person from the list.";
    case "file":
      return "This file can't be used, or its virus scan is not finished. Wait, or choose another.";
    case "select":
      return "Choose an entry from the list.";
    case "list":
    case "multiselect": {
      const minItems = field.minItems || (field.required ? 1 : undefined);
      const range = describeRange(minItems?.toString(), field.maxItems?.toString());
      return range && `The number of entries must be ${range}.`;
    }
    default: {
      const range = describeRange(field.minLength?.toString(), field.maxLength?.toString());
      const rules = [
        field.type === "email" && "Enter one email address, such as ana@example.com.",
        field.pattern && "Enter the text in the expected format.",
        range && `The length must be ${range} characters.`,
      ];
      return rules.filter(Boolean).join(" ") || undefined;
    }
  }
}
