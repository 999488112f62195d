import { expect, ignoreErrors, test } from "./fixtures";
import { getPanel } from "./locators";
import { buildPricingTemplate } from "./templates";

const TECHNICAL_TEXT = /WAYPOST_|variables\.|\{\{|[0-9a-f]{25}|[A-Z]+_[A-Z]+/;

test("a rule's decision is plain text for a requester, and code for an operator", async ({
  signIn,
  server,
}) => {
  const instanceId = await server.startInstance("Purchase request", {
    item: "Pens",
    amount: 5,
    reason: "None left.",
  });
  const [requester, operator] = [await signIn("requester"), await signIn("operator")];
  for (const page of [requester, operator]) await page.goto(`/instances/${instanceId}`);

  await expect(requester.getByRole("main")).toContainText("Decided by a rule of the process.");
  await expect(requester.getByRole("main")).not.toContainText(TECHNICAL_TEXT, {
    useInnerText: true,
  });
  await expect(operator.getByRole("main")).toContainText("variables.amount lessThan 500");
});

test("a failure is plain text on the page, in the step and in the notification", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildPricingTemplate("Plain failure"));
  const page = await signIn("requester");
  await page.goto(`/instances/${await server.startInstance("Plain failure")}`);
  const expectedText = "The process could not work with the details of this request.";
  await expect(getPanel(page, "History")).toContainText(expectedText);
  await expect(page.getByRole("main")).not.toContainText(TECHNICAL_TEXT, { useInnerText: true });

  await page.getByRole("button", { name: /^Notifications/ }).click();
  await expect(page.getByRole("dialog")).toContainText("Plain failure has stopped");
  await expect(page.getByRole("dialog")).not.toContainText(TECHNICAL_TEXT);
  await page.keyboard.press("Escape");

  await page.getByRole("table").getByRole("button", { name: "Work out the price" }).click();
  const drawer = page.getByRole("dialog", { name: "Work out the price" });
  await expect(drawer).toContainText(expectedText);
  await expect(drawer).not.toContainText(TECHNICAL_TEXT);
});

test("a rejected upload names the cause and no setting", async ({
  signIn,
  server,
  browserErrors,
}) => {
  await server.publishTemplate(buildPricingTemplate("Plain upload"));
  const page = await signIn("requester");
  await page.goto(`/instances/${await server.startInstance("Plain upload")}`);
  const panel = getPanel(page, "Attachments");
  await panel
    .locator("input[type=file]")
    .setInputFiles({ name: "setup.exe", mimeType: "text/plain", buffer: Buffer.from("text") });

  await expect(panel.getByRole("alert")).toContainText("is a program");
  await expect(panel).not.toContainText(TECHNICAL_TEXT);
  ignoreErrors(browserErrors, /400/);
});
