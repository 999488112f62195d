import { expect, test } from "vitest";
import { containsRawNumber, parseJson } from "./json";

test.each(["99999999999999.99", "-0.12345678901234567891", "12345678901234567891", "0.1"])(
  "%s survives parsing and serializing",
  (literal) => {
    const text = `{"rows":[{"amount":${literal}}]}`;
    expect(JSON.stringify(parseJson(text))).toBe(text);
  },
);

test.each([
  ["[[99999999999999.99]]", true],
  ["[[0.30000000000000004]]", false],
  ['["99999999999999.99"]', false],
])("%s contains a raw number: %s", (text, expected) => {
  expect(containsRawNumber(parseJson(text))).toBe(expected);
});
