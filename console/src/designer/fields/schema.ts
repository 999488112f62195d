/** The subset of JSON Schema that the server generates. */
import { isObject } from "../document";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  title?: string;
  description?: string;
  type?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  pattern?: string;
  anyOf?: Schema[];
  allOf?: { if: Schema; then: Schema }[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

const EXPRESSION_PATTERN = "\\{\\{";

/** Resolves `$ref`, and removes the null and expression variants from `anyOf`. */
export function resolveSchema(schema: Schema, rootSchema: Schema): Schema {
  const { $ref, anyOf, ...keywords } = schema;
  if ($ref) {
    const target = resolveSchema(
      rootSchema.$defs?.[$ref.replace("#/$defs/", "")] ?? {},
      rootSchema,
    );
    return { ...target, ...keywords, title: target.title };
  }
  if (!anyOf) return schema;
  const variants = anyOf
    .filter((variant) => variant.type !== "null" && variant.pattern !== EXPRESSION_PATTERN)
    .map((variant) => resolveSchema(variant, rootSchema));
  if (variants.length !== 1) return { ...keywords, anyOf: variants };
  return { ...variants[0], ...keywords, title: variants[0].title };
}

/**
 * Returns the schema of `key` if `discriminator` is `value`, such as a step's `config` for its
 * `type`.
 */
export function getConditionalSchema(
  schema: Schema,
  discriminator: string,
  value: unknown,
  key: string,
) {
  return schema.allOf?.find((clause) => clause.if.properties?.[discriminator]?.const === value)
    ?.then.properties?.[key];
}

export function getJsonType(value: unknown): string {
  if (Array.isArray(value)) return "array";
  return isObject(value) || typeof value !== "object" ? typeof value : "number";
}

export const isCondition = (schema?: Schema) =>
  Boolean(schema?.properties?.operator && schema.properties.conditions);

export const getEntrySchema = ({ additionalProperties: entry }: Schema): Schema =>
  typeof entry === "object" ? entry : {};

export const DURATION_UNITS = ["days", "hours", "minutes", "seconds"];
const TEXT_KEYS = ["minLength", "maxLength", "pattern"];
const RANGE_KEYS = ["min", "max"];
const COUNT_KEYS = ["minItems", "maxItems"];

/**
 * Discriminated objects by schema title: the keys that apply for each value of the discriminator.
 */
export const VARIANTS: Record<
  string,
  { discriminator: string; keys: Record<string, string[]> } | undefined
> = {
  Assignment: {
    discriminator: "type",
    keys: {
      user: ["users"],
      group: ["group"],
      role: ["role"],
      dynamic: ["expression", "within"],
    },
  },
  TimerConfig: {
    discriminator: "timerType",
    keys: { duration: DURATION_UNITS, datetime: ["datetime"], expression: ["expression"] },
  },
  FormField: {
    discriminator: "type",
    keys: {
      text: TEXT_KEYS,
      textarea: TEXT_KEYS,
      email: TEXT_KEYS,
      number: RANGE_KEYS,
      integer: RANGE_KEYS,
      date: RANGE_KEYS,
      datetime: RANGE_KEYS,
      select: ["options"],
      multiselect: ["options", ...COUNT_KEYS],
      list: ["fields", ...COUNT_KEYS],
    },
  },
};

export function getInactiveKeys(title: string | undefined, variant: unknown): string[] {
  const groups = Object.entries(VARIANTS[title ?? ""]?.keys ?? {});
  const activeKeys = groups.find(([name]) => name === variant)?.[1] ?? [];
  return groups.flatMap(([, keys]) => keys).filter((key) => !activeKeys.includes(key));
}
