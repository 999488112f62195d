/** Reads and immutably updates a template document, which may hold any YAML value. */
import { getRawNumberLiteral } from "../api/json";

export type Path = readonly (string | number)[];
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !getRawNumberLiteral(value)
  );
}

export function getValue(root: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? (value as JsonObject)[key]
        : undefined,
    root,
  );
}

/** Whether `field`, a path in one of the server's problems, is at or below `prefix`. */
export const startsWithPath = (field: string[], prefix: Path) =>
  prefix.every((key, index) => String(key) === field[index]);

export function getList(root: unknown, path: Path): unknown[] {
  const value = getValue(root, path);
  return Array.isArray(value) ? value : [];
}

export function getObject(root: unknown, path: Path): JsonObject {
  const value = getValue(root, path);
  return isObject(value) ? value : {};
}

export function getText(root: unknown, path: Path): string {
  const value = getValue(root, path) ?? "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function replaceValue(parent: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = replaceValue(getValue(parent, [key]), rest, value);
  if (typeof key === "number") {
    const list = getList(parent, []);
    return rest.length || child !== undefined
      ? list.toSpliced(key, 1, child ?? (rest.length ? {} : null))
      : list.toSpliced(key, 1);
  }
  const object = { ...getObject(parent, []), [key]: child };
  if (child !== undefined) return object;
  delete object[key];
  return Object.keys(object).length ? object : undefined;
}

/**
 * Returns a copy of `root` with `value` at `path`. Undefined removes the key and any emptied
 * object.
 */
export function withValue(root: JsonObject, path: Path, value: unknown): JsonObject {
  return getObject(replaceValue(root, path, value), []);
}

export const emptyToUndefined = <Item>(list: Item[]) => (list.length ? list : undefined);

export function moveItem<Item>(list: Item[], from: number, to: number): Item[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, list[from]);
}

export function getUniqueName(base: string, existingNames: string[], separator = ""): string {
  let name = base;
  for (let suffix = 2; existingNames.includes(name); suffix++)
    name = `${base}${separator}${suffix}`;
  return name;
}
