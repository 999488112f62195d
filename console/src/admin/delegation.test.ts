import { expect, test } from "vitest";
import { describeDelegation } from "./delegation";

test.each([
  ["2000-06-01T00:00:00Z", /^Max stands in until .*2999/],
  ["2998-06-01T00:00:00Z", /^Max will stand in from .*2998/],
])("describeDelegation with startsAt %s", (startsAt, expected) => {
  const delegation = { delegate: { name: "Max" }, startsAt, endsAt: "2999-06-01T00:00:00Z" };
  expect(describeDelegation(delegation)).toMatch(expected);
});
