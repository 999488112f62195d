import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  importTemplate,
  openTab,
  getPropertiesPanel,
  getProblemsPanel,
  publishDraft,
  getStepNode,
  getYamlEditor,
} from "./designer-page";
import { expect, test } from "./fixtures";
import { getButton } from "./locators";
import type { Server } from "./server";

const PURCHASE = readFileSync(new URL("../../examples/purchase.yaml", import.meta.url), "utf8");

async function importPurchase(page: Page, name: string) {
  const source = PURCHASE.replace("name: Purchase request", `name: ${name}`);
  await importTemplate(page, source);
  await saveDraft(page);
  await expect(page).not.toHaveURL(/new$/);
  await page.reload();
  return source;
}

async function saveDraft(page: Page) {
  await expect(page.getByText(/^Saved(, not yet published)?$/)).toBeHidden();
  await page.keyboard.press("Control+s");
  await expect(page.getByText(/^Saved(, not yet published)?$/)).toBeVisible();
}

async function fetchSource(server: Server, page: Page): Promise<string> {
  const { template } = await server.executeOperation(
    "query ($id: ID!) { template(id: $id) { source } }",
    {
      id: page.url().split("/").at(-1),
    },
  );
  return template.source;
}

test("an edit in the panel changes one line, and a typed comment is saved", async ({
  signIn,
  server,
}) => {
  const page = await signIn("admin");
  const source = await importPurchase(page, "Commented purchase");
  await getStepNode(page, "Large purchase\\?").click();
  await page.getByLabel("Value", { exact: true }).fill("5000");
  await saveDraft(page);
  const expected = source.replace("value: 10000", "value: 5000");
  expect(await fetchSource(server, page)).toBe(expected);

  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).toHaveValue(expected);
  await getYamlEditor(page).fill(`${expected}# A note.\n`);
  await expect(getProblemsPanel(page)).toContainText("No problems");
  await saveDraft(page);
  expect(await fetchSource(server, page)).toBe(`${expected}# A note.\n`);
});

test("renaming a field or a step updates its references", async ({ signIn, server }) => {
  const page = await signIn("admin");
  const source = await importPurchase(page, "Renamed purchase");
  await publishDraft(page, 1);
  await openTab(page, "Triggers and form");
  await page.getByLabel("Name in the data").first().fill("goods");
  await getStepNode(page, "Revise request").click();
  await page.getByLabel("Name in the data").first().fill("total");
  await page.getByLabel("Step name").fill("Rework");
  await getPropertiesPanel(page).getByText("More", { exact: true }).click();
  await page.getByLabel("Id", { exact: true }).fill("rework");
  await saveDraft(page);

  await expect(page.getByLabel("Step name")).toHaveValue("Rework");
  expect(await fetchSource(server, page)).toBe(
    source
      .replace("  item: {", "  goods: {")
      .replaceAll("trigger.item", "trigger.goods")
      .replace("['Revise request'].amount", "['Revise request'].total")
      .replace("formSchema:\n        amount:", "formSchema:\n        total:")
      .replace("prefillFields:\n        amount:", "prefillFields:\n        total:")
      .replaceAll("Revise request", "Rework")
      .replaceAll("d: revise", "d: rework"),
  );
  await openTab(page, "Versions");
  await expect(page.getByRole("table", { name: "Differences" })).toContainText("Manager approval");
});

test("an edit made while a rename is in flight is kept", async ({ signIn, server }) => {
  const page = await signIn("admin");
  await importPurchase(page, "Slow rename");
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/graphql", async (route) => {
    if (route.request().postData()?.includes("templateRenameStep")) await released;
    await route.continue();
  });
  await getStepNode(page, "Revise request").click();
  await page.getByLabel("Step name").fill("Rework");
  await page.getByLabel("Instructions").fill("Try again.");
  await expect(page.getByLabel("Step name")).toHaveValue("Rework");
  release();
  await saveDraft(page);

  const source = await fetchSource(server, page);
  expect(source).toContain("stepOutputs['Rework'].amount");
  expect(source).toContain("instructions: Try again.");
});

test("an incomplete draft is saved, and is not published", async ({ signIn }) => {
  const page = await signIn("admin");
  await importPurchase(page, "Incomplete purchase");
  await openTab(page, "YAML");
  await getYamlEditor(page).fill(
    "name: Incomplete purchase\nsteps: [{id: review, type: APPROVAL}]\n",
  );
  await saveDraft(page);
  await page.reload();
  await expect(getProblemsPanel(page)).toContainText("assignment");
  await getButton(page, "Publish").click();
  await expect(page.getByText("Not published", { exact: true }).first()).toBeVisible();
});
