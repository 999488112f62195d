/** Compares the values of an edit dialog with those that it opened with. */
import type { Values } from "./schema";

const isEmpty = (value: unknown) =>
  value == null || value === "" || (Array.isArray(value) && !value.length);

/** The lists in edit dialogs are sets: order is not a change. */
export const diffLists = <Item>(initial: Item[] = [], edited: Item[] = []) => ({
  added: edited.filter((item) => !initial.includes(item)),
  removed: initial.filter((item) => !edited.includes(item)),
});

function isUnchanged(initial: unknown, edited: unknown) {
  if (!Array.isArray(initial) || !Array.isArray(edited)) {
    return initial === edited || (isEmpty(initial) && isEmpty(edited));
  }
  const { added, removed } = diffLists(initial, edited);
  return !added.length && !removed.length;
}

/** The entries of `edited` that differ from `initial`. A cleared field is null, as JSON has no undefined. */
export const getChangedValues = (initial: Values, edited: Values): Values =>
  Object.fromEntries(
    Object.entries(edited)
      .filter(([name, value]) => !isUnchanged(initial[name], value))
      .map(([name, value]) => [name, value ?? null]),
  );

/** Three-way merge: applies the additions and removals from `initial` to `edited` on `current`. */
export function mergeLists<Item>(initial: Item[], edited: Item[] | null, current: Item[]) {
  const { added, removed } = diffLists(initial, edited ?? []);
  return [...new Set([...current, ...added])].filter((item) => !removed.includes(item));
}

/** `changes`, with each list merged into its value in `current`, so that concurrent edits remain. */
export const rebaseChanges = (initial: Values, changes: Values, current: Values): Values =>
  Object.fromEntries(
    Object.entries(changes).map(([name, value]) => [
      name,
      Array.isArray(current[name]) ? mergeLists(initial[name] ?? [], value, current[name]) : value,
    ]),
  );
