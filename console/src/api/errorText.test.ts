import { readFileSync } from "node:fs";
import { type GraphQLEnumType, buildSchema } from "graphql";
import { expect, test } from "vitest";
import {
  getErrorText,
  getPlainErrorText,
  removeFieldPrefix,
  setViewerPermissions,
} from "./errorText";

const schema = buildSchema(readFileSync("../schema.graphql", "utf8"));
const codes = (schema.getType("UserErrorCode") as GraphQLEnumType).getValues();

test.each(codes.map(({ name }) => name))("%s hides a technical message", (code) => {
  for (const message of [
    "Set WAYPOST_MAX_DEPTH.",
    "variables.amount is missing.",
    'There is no file "664590748e390f761981fbe6a".',
    "Step `manager` failed.",
    "It takes workflows.cancelInstances.",
  ]) {
    expect(getPlainErrorText({ code, message })).toMatch(/^[A-Z][A-Za-z ,.']+\.$/);
    expect(getPlainErrorText({ code, message })).not.toBe(message);
  }
});

test.each([
  [
    "DATA_TOO_LARGE",
    "The file is larger than 25,000,000 bytes (WAYPOST_MAX_ATTACHMENT_BYTES).",
    "The file is larger than 25 MB.",
  ],
  [
    "INVALID_INPUT",
    '"my_setup.exe" is a program, and can\'t be uploaded (WAYPOST_ATTACHMENT_TYPES).',
    '"my_setup.exe" is a program, and can\'t be uploaded.',
  ],
])("%s keeps the cause without the setting", (code, message, expected) => {
  expect(getPlainErrorText({ code, message })).toBe(expected);
});

test.each([
  ["workflows.viewOwn", "You are not allowed to do this."],
  ["workflows.manageTemplates", "See `allowedRoles`."],
])("a user with %s reads %j", (permission, expected) => {
  setViewerPermissions([permission]);
  expect(getErrorText({ code: "FORBIDDEN", message: "See `allowedRoles`." })).toBe(expected);
});

test("removeFieldPrefix removes the field's name", () => {
  expect(removeFieldPrefix("Amount: A value is required.", "Amount")).toBe("A value is required.");
});

test.each([
  "`comment` is required for `decision: REJECTED`.",
  '"comment" is not one of: a, b.',
  "Specify exactly one of: users, a group or a role.",
])("removeFieldPrefix leaves %j unchanged", (message) => {
  expect(removeFieldPrefix(message, "comment")).toBe(message);
});
