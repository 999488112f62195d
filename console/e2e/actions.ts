/** Browser actions and API calls that several specs share. */
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { getButton, getCombobox, getDialog } from "./locators";
import type { Persona, Server } from "./server";

export const clickButton = (page: Page, name: string) => getButton(page, name).last().click();

export async function submitDialog(page: Page, buttonName = "Save") {
  await getButton(getDialog(page), buttonName).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export async function selectOption(page: Page, label: string, name: string) {
  await getCombobox(page, label).focus();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("option", { name }).first().click();
}

export async function clickRowAction(page: Page, rowName: string, action: string) {
  await clickButton(page, `Actions for ${rowName}`);
  await page.getByRole("menuitem", { name: action }).click();
}

/** Runs the mutation `field`, which includes its literal arguments, and returns its payload. */
export async function runMutation(
  server: Server,
  field: string,
  selection = "",
  persona?: Persona,
) {
  const query = `mutation { payload: ${field} { ${selection} userErrors { message } } }`;
  return (await server.executeOperation(query, {}, persona)).payload;
}

/** Returns the id of a new user, whose email is `name` in lower case at example.com. */
export async function createUser(server: Server, name: string, roles = ["member"]) {
  const input = `name: "${name}", email: "${name.toLowerCase()}@example.com", roles: ${JSON.stringify(roles)}`;
  return (await runMutation(server, `userCreate(input: {${input}})`, "user { id }")).user
    .id as string;
}

export async function getFirstStepId(server: Server, instanceId: string): Promise<string> {
  const query = "query ($id: ID!) { instance(id: $id) { stepExecutions { nodes { id } } } }";
  const { instance } = await server.executeOperation(query, { id: instanceId });
  return instance.stepExecutions.nodes[0].id;
}

/** A template with one approval step, assigned to the emails in `users`. */
export const buildApprovalTemplate = (name: string, ...users: string[]) => ({
  name,
  steps: [{ name: "Check", type: "APPROVAL", assignment: { type: "user", users } }],
});
