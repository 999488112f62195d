import type { Page } from "@playwright/test";
import { importTemplate, openTab, buildReviewYaml, getStepNode } from "./designer-page";
import { expect, test } from "./fixtures";
import { getButton, getCombobox } from "./locators";
import type { Server } from "./server";

const expectSaved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();

async function createTemplate(page: Page, name: string) {
  await importTemplate(page, buildReviewYaml(name));
  await getButton(page, "Save").click();
  await expect(page).not.toHaveURL(/new$/);
  await expectSaved(page);
  return page.url().split("/").at(-1)!;
}

async function listDefinitions(server: Server, name: string) {
  const { templates } = await server.executeOperation(
    "query ($name: String) { templates(name: $name) { nodes { definition } } }",
    { name },
  );
  return templates.nodes.map((node: { definition: unknown }) => node.definition);
}

/** Makes the page refetch its queries, as it does when the user returns to its tab. */
const refocusTab = (page: Page) =>
  page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));

test("Ctrl+S saves the name or tag that is being typed", async ({ signIn, server }) => {
  const page = await signIn("admin");
  await createTemplate(page, "Shortcut");
  await getCombobox(page, "Tags").fill("travel");
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  await page.keyboard.press("Control+s");
  await expectSaved(page);

  await openTab(page, "Triggers and form");
  await getButton(page, "Add field").click();
  await page.getByLabel("Name in the data").fill("cost");
  await page.keyboard.press("Control+s");
  await expectSaved(page);
  await expect(page.getByLabel("Name in the data")).toBeFocused();
  expect(await listDefinitions(server, "Shortcut")).toMatchObject([
    { tags: ["travel"], triggerSchema: { cost: {} } },
  ]);
});

test("another user's save shows an alert, and Undo cannot revert it", async ({
  signIn,
  server,
}) => {
  const page = await signIn("admin");
  const id = await createTemplate(page, "Colleague");
  await page.getByLabel("Description").fill("Mine");
  await getButton(page, "Save").click();
  await expectSaved(page);
  const { userCreate } = await server.executeOperation(`mutation {
    userCreate(input: {email: "dee@example.com", name: "Dee", roles: ["designer"]}) { user { id } }
  }`);
  const { tokenCreate } = await server.executeOperation(
    `mutation ($id: ID) { tokenCreate(input: {name: "test", userId: $id}) { secret } }`,
    userCreate.user,
  );
  const colleague = await signIn("requester");
  await colleague.request.post("/api/auth/sign-in", { data: { token: tokenCreate.secret } });
  await colleague.goto(`/templates/${id}`);
  await getStepNode(colleague, "Pause").click();
  await colleague.getByRole("textbox", { name: "Hours" }).fill("9");
  await getButton(colleague, "Save").click();
  await expectSaved(colleague);

  await refocusTab(page);
  await expect(page.getByRole("alert")).toContainText(
    "Dee saved a newer draft: changed Hours in “Pause”.",
  );
  await expect(getButton(page, "Undo")).toBeDisabled();
  await getStepNode(page, "Pause").click();
  await expect(page.getByRole("textbox", { name: "Hours" })).toHaveValue("9");
});

test("the draft of a deleted template can be saved as a new one", async ({ signIn, server }) => {
  const page = await signIn("admin");
  const id = await createTemplate(page, "Deleted");
  await page.getByLabel("Description").fill("Mine");
  await server.executeOperation(
    "mutation ($id: ID!) { templateDelete(id: $id) { userErrors { message } } }",
    { id },
  );
  await refocusTab(page);
  await getButton(page, "Save as a new template").click();
  await expectSaved(page);
  await expect(page).not.toHaveURL(new RegExp(id));
  expect(await listDefinitions(server, "Deleted")).toMatchObject([{ description: "Mine" }]);
});

test("retrying a save after a lost response creates no duplicate template", async ({
  signIn,
  server,
  browserErrors,
}) => {
  const page = await signIn("admin");
  await importTemplate(page, buildReviewYaml("Lost response"));
  await page.route("/graphql", async (route) => {
    if (!route.request().postData()?.includes("DesignerCreate")) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await getButton(page, "Save").click();
  await expect(page.getByText("Not saved")).toBeVisible();
  await page.unrouteAll({ behavior: "wait" });
  expect(browserErrors.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);

  await page.getByLabel("Description").fill("Edited since");
  await page.keyboard.press("Control+s");
  await page.keyboard.press("Control+s");
  await expectSaved(page);
  expect(await listDefinitions(server, "Lost response")).toMatchObject([
    { description: "Edited since" },
  ]);
});

test("a duplicate template name requires confirmation", async ({ signIn, server }) => {
  const page = await signIn("admin");
  await createTemplate(page, "Twin");
  await importTemplate(page, buildReviewYaml("Twin"));
  await getButton(page, "Save").click();
  await getButton(page.getByRole("dialog"), "Back").click();
  expect(await listDefinitions(server, "Twin")).toHaveLength(1);
  await getButton(page, "Save").click();
  await getButton(page, "Use this name anyway").click();
  await expectSaved(page);
  expect(await listDefinitions(server, "Twin")).toHaveLength(2);

  await getButton(page, "More for Twin").click();
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("twin");
  await getButton(page, "Duplicate").click();
  await expect(page.getByText("A template with this name exists.")).toBeVisible();
  expect(await listDefinitions(server, "Twin")).toHaveLength(2);
});
