/** Converts between the text in a value input and the JSON value in the template. */
import { parseJson } from "../../api/json";
import { describeParsedNumber, formatNumber, parseNumber } from "../../forms/numberText";
import { type JsonObject, type Path, getList, getObject, getText } from "../document";
import type { Step } from "../steps";
import type { Schema } from "./schema";

/**
 * `text` is never converted. `number` is read in the locale if it can be, and else like `any`.
 * `any` is JSON, except that a number which would lose characters, such as `2.10`, stays text.
 */
export type ValueKind = "text" | "number" | "any";

function parseAnyValue(text: string): unknown {
  try {
    const value = parseJson(text);
    return typeof value === "number" && String(value) !== text.trim() ? text : value;
  } catch {
    return text;
  }
}

export function parseValue(text: string, kind: ValueKind, locale?: string): unknown {
  if (kind === "text") return text;
  const literal = kind === "number" && parseNumber(text, locale);
  return literal ? parseJson(literal) : parseAnyValue(text);
}

export function formatValue(value: unknown, kind: ValueKind, locale?: string): string {
  if (value === undefined) return "";
  if (typeof value === "number" && kind === "number") {
    return formatNumber(String(value), { useGrouping: false }, locale);
  }
  const needsNoQuotes = typeof value === "string" && parseValue(value, kind, locale) === value;
  return needsNoQuotes ? value : JSON.stringify(value);
}

/** Says how `text` was read, where the user could expect another value. */
export function describeParsedValue(text: string, kind: ValueKind, locale?: string) {
  const description = kind === "text" ? undefined : describeParsedNumber(text, locale);
  if (!description || kind === "number") return description;
  const literal = parseNumber(text, locale);
  const isText = typeof parseValue(text, kind, locale) === "string";
  return isText ? `Saved as text. For a number, write ${Number(literal)}` : undefined;
}

export function getSchemaValueKind(schema: Schema): ValueKind {
  const variants = schema.anyOf ?? [schema];
  if (variants.some((variant) => variant.type === "string" && !variant.enum)) return "text";
  return variants.some(({ type }) => type === "number" || type === "integer") ? "number" : "any";
}

const TEXT_OPERATORS = ["startsWith", "endsWith", "matches"];
const ORDERING_OPERATORS = ["greaterThan", "lessThan", "greaterOrEqual", "lessOrEqual"];
const SCALAR_OPERATORS = ["equals", "notEquals", "contains", "notContains"];
const NUMBER_FIELD_TYPES = ["number", "integer"];
const TEXT_FIELD_TYPES = ["text", "textarea", "email"];

export const formatMember = (key: string) =>
  /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;

/** Returns the definition of the form field that `dataPath`, such as `trigger.amount`, reads. */
function findFormField(document: JsonObject, steps: Step[], dataPath: string) {
  const forms: [prefix: string, path: Path][] = [
    ["trigger", ["triggerSchema"]],
    ...steps.map(({ name, path }): [string, Path] => [
      `stepOutputs${formatMember(name)}`,
      [...path, "config", "formSchema"],
    ]),
  ];
  return forms
    .filter(([prefix]) => dataPath.startsWith(prefix))
    .flatMap(([prefix, path]) =>
      Object.entries(getObject(document, path)).filter(
        ([key]) => prefix + formatMember(key) === dataPath,
      ),
    )[0]?.[1];
}

/** The kind of value that a comparison's operator and field expect. */
export function getComparisonValueKind(
  document: JsonObject,
  steps: Step[],
  comparison: unknown,
): ValueKind {
  const operator = getText(comparison, ["operator"]);
  if (TEXT_OPERATORS.includes(operator)) return "text";
  if (ORDERING_OPERATORS.includes(operator)) return "number";
  const field = findFormField(document, steps, getText(comparison, ["field"]).trim());
  if (!field || !SCALAR_OPERATORS.includes(operator)) return "any";
  const type = getText(field, ["type"]) || "text";
  if (NUMBER_FIELD_TYPES.includes(type)) return "number";
  const options = getList(field, ["options"]).map(
    (option) => getObject(option, []).value ?? option,
  );
  const hasTextOptions =
    options.length > 0 && options.every((option) => typeof option === "string");
  return TEXT_FIELD_TYPES.includes(type) || hasTextOptions ? "text" : "any";
}
