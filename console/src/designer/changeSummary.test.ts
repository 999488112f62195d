import { expect, test } from "vitest";
import { summarizeDifferences } from "./changeSummary";

test("differences are named by step and setting, once each", () => {
  const summary = summarizeDifferences([
    { kind: "ADDED", path: ["steps", "3"], stepName: "Review" },
    { kind: "CHANGED", path: ["steps", "1", "config", "hours"], stepName: "Pause" },
    { kind: "ADDED", path: ["steps", "0", "position"], stepName: "First" },
    { kind: "ADDED", path: ["steps", "1", "position"], stepName: "Pause" },
    { kind: "REMOVED", path: ["triggerSchema", "cost"] },
  ]);
  expect(summary).toBe(
    "added “Review”, changed Hours in “Pause”, moved steps on the canvas, changed the start form",
  );
});

test("a long list is truncated with a count", () => {
  const differences = Array.from({ length: 10 }, (_, index) => ({
    kind: "REMOVED",
    path: ["steps", `${index}`],
    stepName: `Step ${index}`,
  }));
  expect(summarizeDifferences(differences)).toMatch(/removed “Step 7” and 2 more$/);
});
