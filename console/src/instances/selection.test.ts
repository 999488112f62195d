import { expect, test } from "vitest";
import { BATCH_SIZE, type SelectedInstance, planBatches } from "./selection";

const createInstance = (id: string, fields?: Partial<SelectedInstance>): SelectedInstance => ({
  id,
  status: "RUNNING",
  retryable: false,
  ...fields,
});

test("planBatches puts each id in exactly one batch", () => {
  const ids = Array.from({ length: BATCH_SIZE * 2 + 1 }, (_, index) => String(index));
  const { batches } = planBatches(
    ids.map((id) => createInstance(id)),
    "Cancel",
  );
  expect(batches.map((batch) => batch.length)).toEqual([BATCH_SIZE, BATCH_SIZE, 1]);
  expect(batches.flat()).toEqual(ids);
});

test.each([
  [true, { batches: [["parent"]], followerCount: 1 }],
  [false, { batches: [["child", "parent"]], followerCount: 0 }],
])("planBatches for a child whose parent has retryable: %s", (retryable, expected) => {
  const child = createInstance("child", { retryable: true, parent: { id: "parent" } });
  expect(planBatches([child, createInstance("parent", { retryable })], "Retry")).toEqual(expected);
});
