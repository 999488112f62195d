/**
 * The instances that are selected for a bulk action. A selection is always an explicit set of ids.
 */
import type { InstanceStatus } from "../api";

export interface SelectedInstance {
  id: string;
  status: InstanceStatus;
  retryable: boolean;
  parent?: { id: string } | null;
}

export type Selection = ReadonlyMap<string, SelectedInstance>;

export const BATCH_SIZE = 200;

export const IS_APPLICABLE = {
  Pause: ({ status }) => status === "RUNNING",
  Resume: ({ status }) => status === "PAUSED",
  Retry: ({ retryable }) => retryable,
  Cancel: ({ status }) => !["COMPLETED", "CANCELLING", "CANCELLED"].includes(status),
} satisfies Record<string, (instance: SelectedInstance) => boolean>;

export type BulkVerb = keyof typeof IS_APPLICABLE;

export function updateSelection(
  selection: Selection,
  rows: SelectedInstance[],
  isSelected: boolean,
) {
  const updated = new Map(selection);
  for (const row of rows) {
    if (isSelected) updated.set(row.id, row);
    else updated.delete(row.id);
  }
  return updated;
}

/**
 * Splits `instances` into batches of ids. A sub-workflow whose parent gets the same command follows
 * that parent. The server applies this rule only within one batch, so it is left out here.
 */
export function planBatches(instances: SelectedInstance[], verb: BulkVerb) {
  const applicableIds = new Set(instances.filter(IS_APPLICABLE[verb]).map(({ id }) => id));
  const ids = instances
    .filter(({ parent }) => !parent || !applicableIds.has(parent.id))
    .map(({ id }) => id);
  const batches = Array.from({ length: Math.ceil(ids.length / BATCH_SIZE) }, (_, index) =>
    ids.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  );
  return { batches, followerCount: instances.length - ids.length };
}
