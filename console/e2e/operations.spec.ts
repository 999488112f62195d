import { clickButton, clickRowAction, selectOption, submitDialog } from "./actions";
import { expect, expectAccessible, ignoreErrors, test } from "./fixtures";
import { getDialog, getPanel, getRows } from "./locators";
import {
  buildBookingTemplate,
  buildChecklistTemplate,
  buildTimerLoopTemplate,
  buildPricingTemplate,
} from "./templates";

test("an operator reads a failed instance's error, corrects a variable and retries", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildPricingTemplate("Quote"));
  await server.startInstance("Quote");
  const page = await signIn("operator");
  await page.getByRole("link", { name: "Dashboard" }).click();
  await page.getByRole("link", { name: "Failed" }).click();
  await expect(page.getByRole("heading", { name: "Instances" })).toBeVisible();
  await page.getByRole("link", { name: "Quote" }).click();
  await page.getByRole("table", { name: "Steps" }).getByRole("button").click();
  await expect(getDialog(page)).toContainText("variables.rate");
  await expectAccessible(page);
  await clickButton(page, "Close");

  await clickButton(page, "More");
  await page.getByRole("menuitem", { name: "Correct a variable" }).click();
  await clickButton(page, "Rate");
  await getDialog(page).getByLabel("Value").fill("21");
  await submitDialog(page);
  await clickButton(page, "Retry");
  await expect(getPanel(page, "Request")).toContainText("Price42");
});

test("an operator reschedules a timer, and inspects the items of the next loop", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildTimerLoopTemplate("Mailing"));
  const page = await signIn("operator");
  await page.goto(`/instances/${await server.startInstance("Mailing")}`);
  await clickButton(page, "Cool off");
  await clickButton(page, "Move the timer");
  await page.getByLabel("Fire at").fill("2020-01-01T09:00");
  await clickButton(page, "Save");
  await expect(page.getByRole("dialog", { name: "Move the timer" })).toBeHidden();
  await expect(getDialog(page)).toContainText("StatusCompleted");
  await clickButton(page, "Close");

  await clickButton(page, "Halve each");
  await page.getByRole("button", { name: "Item 2 Failed eight" }).click();
  await expect(page.getByRole("region", { name: "Item 2" })).toContainText("EXPRESSION");
  await expectAccessible(page);
});

test("an operator skips a failed compensation with a reason", async ({ signIn, server }) => {
  await server.publishTemplate(buildBookingTemplate("Room"));
  const page = await signIn("operator");
  await page.goto(`/instances/${await server.startInstance("Room")}`);
  await clickButton(page, "Cancel");
  await submitDialog(page, "Cancel the request");
  await clickButton(page, "Skip the undo");
  await getDialog(page).getByLabel("Reason").fill("Released by phone.");
  await submitDialog(page, "Skip the undo");
  await expect(getPanel(page, "History")).toContainText("Released by phone.");
  await expect(page.getByRole("button", { name: "Retry" })).toBeHidden();
});

test("an operator without viewTemplates migrates instances to another version", async ({
  signIn,
  server,
}) => {
  const definition = buildChecklistTemplate("Lockers");
  const id = await server.publishTemplate(definition);
  await server.startInstance("Lockers");
  const page = await signIn("operator");
  await page.goto(`/instances/${await server.startInstance("Lockers")}`);
  await server.executeOperation(
    `mutation ($id: ID!, $definition: JSON) {
      templateUpdate(id: $id, input: {definition: $definition}) { userErrors { message } }
      templatePublish(id: $id) { userErrors { message } }
    }`,
    { id, definition: { ...definition, steps: [{ ...definition.steps[0], id: "keys" }] } },
  );
  await clickButton(page, "More");
  await page.getByRole("menuitem", { name: "Move to another version" }).click();
  await clickButton(page, "Dry run");
  await expect(getDialog(page)).toContainText("0 instances would move to version 2; 1 can't.");
  await expectAccessible(page);
  await page.getByLabel("Hand over the keys becomes").fill("keys");
  await page.getByLabel("Move every unfinished instance").check();
  await clickButton(page, "Dry run");
  await clickButton(page, "Move");
  await expect(getDialog(page)).toContainText("2 instances moved to version 2.");
  await expect(getPanel(page, "Details")).toContainText("Version2");
});

test("signing out ends the session, and the single sign-on link returns to the requested page", async ({
  signIn,
  browserErrors,
}) => {
  const page = await signIn("requester");
  await page.route("/api/auth/methods", (route) =>
    route.fulfill({ json: { sso: "/api/auth/sso" } }),
  );
  await clickButton(page, "Account of Ana Silva");
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.waitForLoadState("networkidle");
  await page.goto("/requests?status=RUNNING");
  await expect(page.getByRole("link", { name: "Continue with single sign-on" })).toHaveAttribute(
    "href",
    "/api/auth/sso?next=%2Frequests%3Fstatus%3DRUNNING",
  );
  // The browser logs an error for each unauthenticated request.
  ignoreErrors(browserErrors, /401/);
});

test("a bulk action applies to the checked rows, or to the matches on all pages", async ({
  signIn,
  server,
}) => {
  const templateId = await server.publishTemplate(buildChecklistTemplate("Desk swap"));
  for (let index = 0; index < 27; index++) await server.startInstance("Desk swap");
  const page = await signIn("operator");
  await page.goto(`/instances?template=${templateId}`);
  await expect(page.getByText("1–25 of 27")).toBeVisible();
  await clickButton(page, "Next");
  await expect(getRows(page, "Desk swap")).toHaveCount(2);

  await page.getByLabel("Select this page").check();
  await clickButton(page, "Pause");
  await submitDialog(page, "Pause 2 instances");
  await expect(getRows(page, "Paused")).toHaveCount(2);

  await page.getByLabel("Select this page").check();
  await clickButton(page, "Select all 27 that match");
  await clickButton(page, "Cancel");
  await submitDialog(page, "Cancel 27 instances");
  await expect(page.getByText("27 instances cancelled")).toBeVisible();
});

test("a new user signs in at a deep link, and sees only a member's pages", async ({
  signIn,
  server,
  browser,
}) => {
  const admin = await signIn("admin");
  await admin.getByRole("link", { name: "People" }).click();
  await clickButton(admin, "Add a person");
  await getDialog(admin).getByLabel("Name").fill("Noor Aziz");
  await getDialog(admin).getByLabel("Email").fill("ana@example.com");
  await clickButton(admin, "Save");
  await expect(getDialog(admin).getByLabel("Email")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(admin);
  await getDialog(admin).getByLabel("Email").fill("noor@example.com");
  await selectOption(admin, "Manager", "Max Weber");
  await submitDialog(admin);
  await expect(getRows(admin, "Noor Aziz")).toContainText("Max Weber");
  await clickRowAction(admin, "Noor Aziz", "Set a password");
  await getDialog(admin).getByLabel("New password").fill("a long enough password");
  await submitDialog(admin);

  const noor = await browser.newPage({ baseURL: server.url });
  await noor.goto("/requests");
  await noor.getByLabel("Email").fill("noor@example.com");
  await noor.getByLabel("Password", { exact: true }).fill("not the password");
  await noor.keyboard.press("Enter");
  await expect(noor.getByRole("alert")).toBeVisible();
  await expectAccessible(noor);
  await noor.getByLabel("Password", { exact: true }).fill("a long enough password");
  await noor.keyboard.press("Enter");
  await expect(noor.getByRole("heading", { name: "My requests" })).toBeVisible();
  await expect(noor.getByRole("navigation").getByRole("link")).toHaveText([
    "Inbox",
    "Catalog",
    "My requests",
    "Tickets",
  ]);

  await clickRowAction(admin, "Noor Aziz", "Deactivate");
  await submitDialog(admin, "Deactivate");
  await expect(noor.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await noor.close();
});

test("a task appears in a delegate's inbox, and an operator reassigns it", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate({
    name: "Plant watering",
    steps: [
      {
        name: "Water",
        type: "MANUAL_TASK",
        assignment: { type: "user", users: ["lee@example.com"] },
      },
    ],
  });
  await server.startInstance("Plant watering");
  const [lee, omar] = [await signIn("legal"), await signIn("operator")];
  await lee.goto("/account");
  await clickButton(lee, "Choose a stand-in");
  await selectOption(lee, "Who stands in", "Omar Haddad");
  await lee
    .getByLabel("Until")
    .fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16));
  await submitDialog(lee);

  await getRows(omar, "Plant watering").getByRole("link").click();
  await clickButton(omar, "Reassign");
  await selectOption(omar, "Or to a group", "finance");
  await submitDialog(omar, "Reassign");
  await expect(getPanel(omar, "Task")).toContainText("Waiting forFay Okafor");
  await clickButton(lee, "I am back");
  await expect(lee.getByRole("button", { name: "Choose a stand-in" })).toBeVisible();
});

test("each administration page saves its dialog's values, and the audit log records the change", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  async function fillCreateDialog(link: string, action: string, values: Record<string, string>) {
    await page.getByRole("link", { name: link, exact: true }).click();
    await clickButton(page, action);
    for (const [label, value] of Object.entries(values))
      await getDialog(page).getByLabel(label).fill(value);
  }

  await fillCreateDialog("Groups", "New group", { Name: "Buyers" });
  await selectOption(page, "Members", "Ida Berg");
  await getDialog(page).getByLabel("Name").focus();
  await submitDialog(page);
  await expect(getRows(page, "Buyers")).toContainText("Ida Berg");

  await fillCreateDialog("Roles", "New role", { Name: "Auditor" });
  await getDialog(page).getByLabel("View audit").check();
  await submitDialog(page);
  await expect(getRows(page, "Auditor")).toContainText("View audit");

  await fillCreateDialog("Secrets", "New secret", { Name: "SHOP_TOKEN", Value: "s3cret-value" });
  await submitDialog(page);
  await expect(getRows(page, "SHOP_TOKEN")).toBeVisible();

  await fillCreateDialog("Calendars", "New calendar", { Name: "Shop", Saturday: "ten to two" });
  await clickButton(page, "Save");
  await expect(getDialog(page).getByLabel("Saturday")).toHaveAttribute("aria-invalid", "true");
  await getDialog(page).getByLabel("Saturday").fill("10:00-12:00, 13:00-14:00");
  await submitDialog(page);
  await expect(getRows(page, "Shop")).toContainText("Fri, Sat");

  await fillCreateDialog("API keys", "New key", { Name: "Web shop" });
  await clickButton(page, "Save");
  await expect(getDialog(page).locator("pre")).toHaveText(/^\S{20,}$/);
  await submitDialog(page, "Done");

  await fillCreateDialog("Tenants", "New tenant", {
    Organisation: "acme",
    Name: "Ivy",
    Email: "it@acme.example",
  });
  await clickButton(page, "Save");
  await expect(getDialog(page).locator("pre")).toHaveText(/^\S{20,}$/);
  await submitDialog(page, "Done");
  await clickRowAction(page, "acme", "Disable");
  await submitDialog(page, "Disable");
  await expect(getRows(page, "acme")).toContainText("Disabled");

  await fillCreateDialog("Tickets", "New ticket", { Title: "Printer jam" });
  await submitDialog(page);
  await page.getByRole("link", { name: "Printer jam" }).click();
  await clickButton(page, "Edit");
  await selectOption(page, "Status", "Resolved");
  await submitDialog(page);
  await page.getByLabel("Your comment").fill("It was a paper clip.");
  await clickButton(page, "Add comment");
  await expect(page.getByLabel("Your comment")).toBeEmpty();
  await expect(page.getByRole("main")).toContainText(/Resolved.*It was a paper clip/);

  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(getRows(page, "Group created")).toContainText(["Buyers"]);
});
