import { expect, test } from "vitest";
import { getChangedValues, rebaseChanges } from "./edits";

test.each([
  [{ name: "Ana", roles: ["a"] }, { name: "Anna", roles: ["a"] }, { name: "Anna" }],
  [{ roles: ["a", "b"] }, { roles: ["b", "a"] }, {}],
  [{ roles: ["a"] }, { roles: [] }, { roles: [] }],
  [{ managerId: "1" }, { managerId: undefined }, { managerId: null }],
  [{ managerId: undefined, groups: [] }, { managerId: null, groups: undefined }, {}],
  [{ count: undefined }, { count: 0 }, { count: 0 }],
])("getChangedValues(%j, %j) is %j", (initial, edited, expected) => {
  expect(getChangedValues(initial, edited)).toStrictEqual(expected);
});

test.each([
  ["a concurrent removal", ["a", "b"], ["a", "b", "c"], ["a"], ["a", "c"]],
  ["a concurrent addition", ["a", "b"], ["a"], ["a", "b", "c"], ["a", "c"]],
  ["one copy of an item that both added", ["a"], ["a", "b"], ["a", "b"], ["a", "b"]],
  ["a concurrent addition to a cleared list", ["a"], null, ["a", "b"], ["b"]],
])("rebaseChanges keeps %s", (_, initial, edited, current, expected) => {
  const rebased = rebaseChanges(
    { roles: initial },
    { roles: edited },
    { roles: current, name: "" },
  );
  expect(rebased).toEqual({ roles: expected });
});
