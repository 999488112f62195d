import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, ignoreErrors, test } from "./fixtures";
import { getButton, getCombobox, getPanel, getRows } from "./locators";
import { buildExpenseTemplate, buildChecklistTemplate } from "./templates";

const getRowLink = (page: Page, text: string) => getRows(page, text).getByRole("link");

async function attachFile(page: Page, label: string, name: string, text: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    getButton(page, label).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function downloadFile(page: Page, panelName: string, name: string) {
  const link = getPanel(page, panelName).getByRole("link", { name });
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a request is rejected, revised and approved, and both users see each update live", async ({
  signIn,
}) => {
  const [ana, max] = [await signIn("requester"), await signIn("manager")];
  await ana.getByRole("link", { name: "Catalog" }).click();
  await ana.getByRole("searchbox").fill("purchase");
  await ana.getByRole("link", { name: "Purchase request" }).click();
  await ana.getByLabel("What do you need?").fill("Standing desk");
  await ana.getByLabel("Amount in EUR").fill(" 1200 ");
  await ana.getByLabel("Why?").fill("My back aches.");
  await getButton(ana, "Send request").click();
  await expect(getPanel(ana, "History")).toContainText("Manager approval assigned to Max Weber");

  await getRowLink(max, "Standing desk").click();
  await expect(getPanel(max, "Request")).toContainText("Amount in EUR1,200");
  await getButton(max, "Reject").click();
  await expect(max.getByLabel("Comment")).toHaveAccessibleDescription("Say why you reject it.");
  await max.getByLabel("Comment").fill("Find a cheaper one.");
  await getButton(max, "Reject").click();

  await expect(getPanel(ana, "History")).toContainText("Find a cheaper one.");
  await ana.getByRole("link", { name: "Open the task" }).click();
  await expect(ana.getByLabel("Amount in EUR")).toHaveValue("1200");
  await ana.getByLabel("Amount in EUR").fill("800");
  await getButton(ana, "Submit").click();
  await expect(ana.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await ana.getByRole("link", { name: "My requests" }).click();
  await getRowLink(ana, "Standing desk").click();

  await getRowLink(max, "Standing desk").click();
  await expect(getPanel(max, "Request")).toContainText("Amount in EUR800");
  await getButton(max, "Approve").click();
  await expect(getPanel(ana, "History")).toContainText("Manager approval approved by Max Weber");
  await expect(getPanel(ana, "Details")).toContainText("A timer at Cooling off");
  await expect(getRowLink(max, "Standing desk")).toHaveCount(0);
});

test("a form shows each error beside its field, and its values reach the approver as typed", async ({
  signIn,
  server,
}) => {
  const id = await server.publishTemplate(buildExpenseTemplate("Travel expenses"));
  const ana = await signIn("requester");
  await ana.goto(`/catalog/${id}`);
  await ana.getByLabel("Total in EUR").fill("12,5");
  await getButton(ana, "Add a row").click();
  await ana.getByLabel("Quantity").fill("0");
  await getButton(ana, "Send request").click();
  await expect(ana.getByLabel("Purpose")).toHaveAccessibleDescription("A value is required.");
  await expect(ana.getByLabel("Purpose")).toBeFocused();
  await expect(ana.getByLabel("Total in EUR")).toHaveAccessibleDescription(/^Enter a number/);
  await expect(ana.getByLabel("Article")).toHaveAccessibleDescription("A value is required.");
  await expectAccessible(ana);

  const chooseOption = async (label: string, name: string) => {
    await getCombobox(ana, label).click();
    await ana.getByRole("option", { name }).click();
  };
  await ana.getByLabel("Purpose").fill("Trade fair");
  await ana.getByLabel("Total in EUR").fill("125.5");
  await ana.getByLabel("Booking number").fill("12345678901234567891");
  await ana.getByLabel("Day of travel").fill("2027-03-04");
  await ana.getByLabel("Back at").fill("2027-03-05T18:30");
  await chooseOption("Class", "Second");
  await chooseOption("Travelled with", "Lee Chen");
  await ana.getByLabel("Abroad").check();
  await ana.getByLabel("Article").fill("Ticket");
  await getButton(ana, "Send request").click();
  await expect(ana.getByLabel("Quantity")).toHaveAccessibleDescription(
    "The number must be at least 1.",
  );
  await ana.getByLabel("Quantity").fill("2");
  await attachFile(ana, "Choose a file for Receipt", "Quittung März.txt", "125.50 EUR");
  await expect(ana.getByRole("link", { name: "Quittung März.txt" })).toBeVisible();
  await getButton(ana, "Send request").click();
  await attachFile(ana, "Attach a file", "programme.txt", "Hall 4");
  await expect(getPanel(ana, "Attachments")).toContainText("programme.txt");

  const max = await signIn("manager");
  await getRowLink(max, "Trade fair").click();
  await expect(getPanel(max, "Request").getByRole("definition")).toContainText([
    "Trade fair",
    "125.5",
    "12345678901234567891",
    "4 Mar 2027",
    "5 Mar 2027, 18:30 CET",
    "Second",
    "Lee Chen",
    "Yes",
    "Quittung März.txt",
    "Ticket2",
  ]);
  expect(await downloadFile(max, "Request", "Quittung März.txt")).toBe("125.50 EUR");
  expect(await downloadFile(max, "Attachments", "programme.txt")).toBe("Hall 4");
});

test("on a phone, a shared task is claimed and its checklist completed", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildChecklistTemplate("Office move"));
  await server.startInstance("Office move");
  const [max, lee] = [await signIn("manager"), await signIn("legal")];
  await lee.setViewportSize({ width: 375, height: 700 });
  await expect(getRowLink(max, "Office move")).toBeVisible();
  await getRowLink(lee, "Office move").click();
  await getButton(lee, "Claim").click();
  await expect(getRowLink(max, "Office move")).toHaveCount(0);

  await getButton(lee, "Mark as done").click();
  await expect(getPanel(lee, "Task").getByRole("alert")).toContainText("Office key");
  await lee.getByLabel("Office key").check();
  await getButton(lee, "Mark as done").click();
  await expect(lee.getByText("The task is closed.")).toBeVisible();
});

test("HTML in names, labels, values and comments is escaped", async ({ signIn, server }) => {
  const buildMarkup = (word: string) => `<img src=x onerror=alert(1)><i>${word}</i>`;
  await server.publishTemplate({
    ...buildExpenseTemplate(buildMarkup("name")),
    triggerSchema: { purpose: { type: "text", label: buildMarkup("label") } },
  });
  const id = await server.startInstance(buildMarkup("name"), { purpose: buildMarkup("value") });
  const max = await signIn("manager");
  await max.getByRole("button", { name: /^Notifications/ }).click();
  await max
    .getByRole("dialog")
    .locator(".link-container", { hasText: buildMarkup("name") })
    .click();
  await max.getByLabel("Comment").fill(buildMarkup("comment"));
  await getButton(max, "Approve").click();
  await expect(max.getByRole("heading", { name: "Inbox" })).toBeVisible();

  await max.goto(`/instances/${id}`);
  for (const word of ["name", "label", "value", "comment"]) {
    await expect(max.getByRole("main")).toContainText(buildMarkup(word));
  }
  await expect(max.locator("main img, main i")).toHaveCount(0);
});

test("open pages reconnect after a restart, and show the updates that they missed", async ({
  signIn,
  server,
  browserErrors,
}) => {
  await server.publishTemplate(buildChecklistTemplate("Key return"));
  const id = await server.startInstance("Key return");
  const [ana, max] = [await signIn("requester"), await signIn("manager")];
  await ana.goto(`/instances/${id}`);
  await expect(getPanel(ana, "History")).toContainText("assigned");
  await expect(getRowLink(max, "Key return")).toBeVisible();

  await server.stop();
  for (const page of [ana, max]) {
    await expect(page.getByText("Reconnecting…")).toBeVisible();
    await page.context().setOffline(true);
  }
  await server.start();
  await server.executeOperation(
    `mutation ($id: ID!) { instanceCancel(id: $id, reason: "Found them.") { userErrors { message } } }`,
    { id },
  );
  for (const page of [ana, max]) await page.context().setOffline(false);

  await expect(getPanel(ana, "History")).toContainText("Found them.");
  await expect(getRowLink(max, "Key return")).toHaveCount(0);
  for (const page of [ana, max]) await expect(page.getByText("Reconnecting…")).toBeHidden();
  ignoreErrors(browserErrors, /net::ERR_|WebSocket/);
});

test("a partly filled form survives session expiry", async ({ signIn, server, browserErrors }) => {
  const id = await server.publishTemplate(buildExpenseTemplate("Mileage"));
  const ana = await signIn("requester");
  await ana.goto(`/catalog/${id}`);
  await ana.getByLabel("Purpose").fill("Site visit");
  await ana.getByLabel("Total in EUR").fill("40");
  await ana.context().clearCookies();
  await getButton(ana, "Send request").click();

  await getButton(ana, "Use a token").click();
  await ana.getByLabel("Personal token").fill(server.getCredentials("requester").token);
  await getButton(ana, "Sign in").click();
  await getButton(ana, "Send request").click();
  await expect(getPanel(ana, "Request")).toContainText("Site visit");
  ignoreErrors(browserErrors, /401/);
});
