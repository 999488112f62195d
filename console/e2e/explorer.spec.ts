import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./fixtures";
import { EMAILS } from "./server";

const PURCHASE_DATA = { item: "Pens", amount: 5, reason: "None left." };

const getEditor = (page: Page) => page.getByRole("region", { name: "Operation Editor" });
const getResultPane = (page: Page) => page.getByRole("region", { name: "Result Window" });

async function openExplorer(page: Page) {
  await page.getByRole("link", { name: "API explorer" }).click();
  await expect(getEditor(page)).toContainText("instances");
  await expect(page.getByText(/\d+ types/)).toBeVisible();
}

/** Replaces the editor's content with `text`. The editor auto-closes each typed bracket. */
async function replaceOperation(page: Page, text: string) {
  await getEditor(page).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await page.keyboard.type(text);
}

test("the explorer runs a query as the signed-in user", async ({ signIn, server }) => {
  await server.startInstance("Purchase request", PURCHASE_DATA);
  const page = await signIn("operator");
  await openExplorer(page);
  await page.getByRole("button", { name: "Run operation" }).click();
  await expect(getResultPane(page)).toContainText("Purchase request");
  await expectAccessible(page);

  await replaceOperation(page, "{ viewer { email } }");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(getResultPane(page)).toContainText(EMAILS.operator);
});

test("the explorer streams the results of a subscription", async ({ signIn, server }) => {
  const page = await signIn("admin");
  await openExplorer(page);
  const since = new Date().toISOString();
  await replaceOperation(page, `subscription { instanceChanges(since: "${since}") { id } }`);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(getResultPane(page)).toContainText(
    await server.startInstance("Purchase request", PURCHASE_DATA),
  );
  await expect(getResultPane(page)).toContainText(
    await server.startInstance("Purchase request", PURCHASE_DATA),
  );
});

test("the explorer autocompletes, validates and formats without cross-origin requests", async ({
  signIn,
  server,
}) => {
  const page = await signIn("admin");
  const origins = new Set<string>();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  await openExplorer(page);

  await replaceOperation(page, "{ auditEn");
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("listbox", { name: "Suggest" })).toContainText("auditEntries");
  await page.keyboard.press("Escape");
  await expect(getEditor(page).locator(".squiggly-error")).not.toHaveCount(0);

  await replaceOperation(page, "{viewer{email}}");
  await page.getByRole("button", { name: "Prettify editors" }).click();
  await expect(getEditor(page)).toContainText("viewer {");
  expect([...origins]).toEqual([server.url]);
});

test("keyboard focus can enter and leave the explorer's editor", async ({ signIn }) => {
  const page = await signIn("admin");
  await openExplorer(page);
  await getEditor(page).locator(".graphiql-editor").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.type("# Typed");
  await expect(getEditor(page)).toContainText("# Typed");
  await page.keyboard.press("Control+M");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Show editor tools" })).toBeFocused();
});

test("the explorer puts the result beneath the query on a phone", async ({ signIn }) => {
  const page = await signIn("admin");
  await openExplorer(page);
  await page.setViewportSize({ width: 375, height: 700 });
  const [editorBox, resultBox] = [
    await getEditor(page).boundingBox(),
    await getResultPane(page).boundingBox(),
  ];
  expect(resultBox!.y).toBeGreaterThanOrEqual(editorBox!.y + editorBox!.height);
});
