import type { ComponentType, ReactNode } from "react";
import type { UserError } from "../api";
import { getRawNumberLiteral } from "../api/json";
import { humanize } from "../ui/text";

export type Values = Record<string, any>;

export interface InputProps {
  label: string;
  description?: string;
  placeholder?: string;
  required?: boolean;
  error?: ReactNode;
  value: any;
  onChange: (value: unknown) => void;
}

/** A field as described in docs/forms.md. The console's built-in forms may also set `input`. */
export interface Field {
  type?: string;
  input?: ComponentType<InputProps>;
  label?: string;
  description?: string;
  helpText?: string;
  placeholder?: string;
  required?: boolean;
  default?: unknown;
  options?: readonly unknown[];
  min?: unknown;
  max?: unknown;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  fields?: FormSchema;
}

export type FormSchema = Record<string, Field>;

export const getFieldLabel = (name: string, field?: Field) => field?.label || humanize(name);

export const toText = (value: unknown) => getRawNumberLiteral(value) ?? String(value ?? "");

export const isObject = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !getRawNumberLiteral(value);

export const getFieldOptions = (field?: Field) =>
  (field?.options ?? []).map((option) => {
    const { value, label } = isObject(option) ? option : { value: option, label: null };
    return { value, label: label || toText(value) };
  });

/** The initial value of each field: its entry in `presetValues`, or else its default. */
export function getInitialValues(schema?: FormSchema | null, presetValues?: Values | null): Values {
  const getEmptyValue = (field: Field) => {
    if (field.type === "boolean") return false;
    if (field.type !== "list") return undefined;
    const rowCount = field.required ? field.minItems || 1 : 0;
    return rowCount
      ? Array.from({ length: rowCount }, () => getInitialValues(field.fields))
      : undefined;
  };
  const presetsByName = new Map(Object.entries(presetValues ?? {}));
  return Object.fromEntries(
    Object.entries(schema ?? {}).map(([name, field]) => [
      name,
      presetsByName.get(name) ?? field.default ?? getEmptyValue(field),
    ]),
  );
}

/** The errors whose path starts with `key`, with that segment removed. */
export const getNestedErrors = (errors: UserError[], key: string) =>
  errors
    .filter(({ field }) => field?.[0] === key)
    .map((error) => ({ ...error, field: error.field!.slice(1) }));
