import { ID_PATTERN } from "../api/errorText";
import { type FormSchema, isObject } from "./schema";

const FULL_ID_PATTERN = new RegExp(`^${ID_PATTERN.source}(\\.\\d+)*$`);

const isId = (value: unknown) => typeof value === "string" && FULL_ID_PATTERN.test(value);

/** `value` without Waypost's own ids, at any depth. The fields that `schema` declares are kept. */
export function omitIds(value: unknown, schema?: FormSchema | null): any {
  if (Array.isArray(value)) return value.filter((item) => !isId(item)).map((item) => omitIds(item));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, item]) => {
      if (schema?.[name]) return [[name, item]];
      return isId(item) ? [] : [[name, omitIds(item)]];
    }),
  );
}
