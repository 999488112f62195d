import { expect, test } from "vitest";
import {
  type ValueKind,
  describeParsedValue,
  formatValue,
  getComparisonValueKind,
  getSchemaValueKind,
  parseValue,
} from "./valueText";

test.for<[string, ValueKind, unknown]>([
  ["2.10", "text", "2.10"],
  ["true", "text", "true"],
  ['"etag"', "text", '"etag"'],
  ["2.10", "any", "2.10"],
  ["1e3", "any", "1e3"],
  ["007", "any", "007"],
  ["2.1", "any", 2.1],
  ['"500"', "any", "500"],
  ["[1]", "any", [1]],
  ["1250,5", "number", 1250.5],
  ["1,125", "number", 1.125],
  ["2027-03-04", "number", "2027-03-04"],
  ["{{ variables.limit }}", "number", "{{ variables.limit }}"],
])("%s as kind %s is parsed, and formatted as typed", ([text, kind, expected]) => {
  expect(parseValue(text, kind, "de")).toEqual(expected);
  expect(formatValue(expected, kind, "de")).toBe(text);
});

test.for<[string, ValueKind, string | undefined]>([
  ["10.000", "number", "Read as 10.000,00"],
  ["500", "number", undefined],
  ["10.50", "any", "Saved as text. For a number, write 10.5"],
  ["10.50", "text", undefined],
])("%s as kind %s is described", ([text, kind, expected]) => {
  expect(describeParsedValue(text, kind, "de")).toBe(expected);
});

test("a header takes text, although its schema also allows numbers", () => {
  expect(getSchemaValueKind({ anyOf: [{ type: "string" }, { type: "number" }] })).toBe("text");
});

test.for([
  ["trigger.code", "equals", "text"],
  ["trigger.year", "equals", "text"],
  ["trigger.code", "in", "any"],
  ["trigger.amount", "equals", "number"],
  ["variables.total", "lessThan", "number"],
  ["variables.total", "equals", "any"],
])("%s %s takes a value of kind %s", ([field, operator, expected]) => {
  const triggerSchema = {
    code: { type: "text" },
    year: { type: "select", options: ["2027"] },
    amount: { type: "number" },
  };
  expect(getComparisonValueKind({ triggerSchema }, [], { field, operator })).toBe(expected);
});
