import { expect, test } from "vitest";
import { omitIds } from "./omitIds";

const ID = "664590748e390f761981fbe6a";

test("ids are omitted at any depth, unless the form declares their field", () => {
  const value = { ticketId: ID, buyer: ID, order: { steps: [`${ID}.0000002`, "sent"], total: 5 } };
  expect(omitIds(value, { buyer: { type: "user" } })).toEqual({
    buyer: ID,
    order: { steps: ["sent"], total: 5 },
  });
});
