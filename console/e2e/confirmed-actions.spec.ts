import {
  buildApprovalTemplate,
  clickButton,
  clickRowAction,
  createUser,
  runMutation,
  selectOption,
  submitDialog,
} from "./actions";
import { expect, expectAccessible, test } from "./fixtures";
import { getDialog, getRows } from "./locators";
import { buildPricingTemplate } from "./templates";

test("a bulk action excludes an unchecked row and instances started after the selection", async ({
  signIn,
  server,
}) => {
  const templateId = await server.publishTemplate(
    buildApprovalTemplate("Parking", "max@example.com"),
  );
  for (let index = 0; index < 27; index++) await server.startInstance("Parking");
  const page = await signIn("operator");
  await page.goto(`/instances?template=${templateId}`);
  await page.getByLabel("Select this page").check();
  await clickButton(page, "Select all 27 that match");
  await expect(page.getByText("27 instances selected")).toBeVisible();
  await expect(page.getByRole("button", { name: "Retry" })).toBeDisabled();
  const untickedUrl = await getRows(page, "Parking").first().getByRole("link").getAttribute("href");
  await page.getByLabel("Select Parking").first().uncheck();
  await clickButton(page, "Cancel");
  const laterId = await server.startInstance("Parking");
  await submitDialog(page, "Cancel 26 instances");

  const { instances } = await server.executeOperation(
    "query ($templateId: ID) { instances(filter: {templateId: $templateId, statuses: [RUNNING]}) { nodes { id } } }",
    { templateId },
  );
  expect(instances.nodes).toEqual([{ id: laterId }, { id: untickedUrl!.split("/").at(-1) }]);
});

test("editing a user from a stale list keeps another administrator's changes", async ({
  signIn,
  server,
}) => {
  const id = await createUser(server, "Rita", ["member", "operator"]);
  const page = await signIn("admin");
  await page.goto("/admin/people?search=rita");
  await clickButton(page, "Rita");
  await runMutation(
    server,
    `userUpdate(id: "${id}", input: {roles: ["member"], email: "rita@example.org"})`,
  );
  await getDialog(page).getByLabel("Name").fill("Rita Roth");
  await selectOption(page, "Roles", "designer");
  await getDialog(page).getByLabel("Name").focus();
  await submitDialog(page);

  const { user } = await server.executeOperation(
    `{ user(id: "${id}") { name email roles { name } } }`,
  );
  const roles = [{ name: "designer" }, { name: "member" }];
  expect(user).toEqual({ name: "Rita Roth", email: "rita@example.org", roles });
});

test("editing a role or a calendar keeps a concurrent change", async ({ signIn, server }) => {
  const { role } = await runMutation(
    server,
    'roleCreate(input: {name: "clerk", permissions: ["workflows.viewAudit"]})',
    "role { id }",
  );
  const page = await signIn("admin");
  await page.goto("/admin/roles");
  await clickRowAction(page, "clerk", "Edit");
  await runMutation(server, `roleUpdate(id: "${role.id}", input: {permissions: []})`);
  await getDialog(page).getByLabel("View own").check();
  await submitDialog(page);
  await expect(getRows(page, "clerk").getByRole("cell").nth(1)).toHaveText("View own");

  const rules = 'timezone: "UTC", hours: {monday: ["09:00-17:00"]}';
  const { calendar } = await runMutation(
    server,
    `calendarCreate(input: {name: "Depot", rules: {${rules}}})`,
    "calendar { id }",
  );
  await page.goto("/admin/calendars");
  await clickButton(page, "Depot");
  await runMutation(
    server,
    `calendarUpdate(id: "${calendar.id}", input: {rules: {${rules}, holidays: ["2030-01-01"]}})`,
  );
  await getDialog(page).getByLabel("Tuesday").fill("09:00-12:00");
  await submitDialog(page);
  await expect(getRows(page, "Depot")).toContainText("Mon, Tue1 holiday");
});

test("a new secret does not overwrite one of the same name", async ({ signIn, server }) => {
  const page = await signIn("admin");
  await page.goto("/admin/secrets");
  await clickButton(page, "New secret");
  await runMutation(server, 'secretSet(input: {name: "BANK_KEY", value: "first-value"})');
  await getDialog(page).getByLabel("Name").fill("BANK_KEY");
  await getDialog(page).getByLabel("Value").fill("second-value");
  await clickButton(page, "Save");
  await expect(getDialog(page).getByLabel("Name")).toHaveAttribute("aria-invalid", "true");
  await clickButton(page, "Back");

  await clickRowAction(page, "BANK_KEY", "Replace");
  await getDialog(page).getByLabel("Value").fill("second-value");
  await submitDialog(page);
});

test("the deactivation dialog describes the effect on the user's open tasks", async ({
  signIn,
  server,
}) => {
  await createUser(server, "Dora");
  await server.publishTemplate(buildApprovalTemplate("Badge", "dora@example.com"));
  await server.startInstance("Badge");
  const page = await signIn("admin");
  await page.goto("/admin/people");
  await clickRowAction(page, "Dora", "Deactivate");
  await expect(getDialog(page)).toContainText(
    /They lose their 1 open task\..*fallback.*Unassigned/,
  );
});

test("the correction dialog lists the instance's variables with their values", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildPricingTemplate("Tariff"));
  const id = await server.startInstance("Tariff");
  await runMutation(server, `instanceCorrectVariable(id: "${id}", name: "rate", value: "high")`);
  const page = await signIn("operator");
  await page.goto(`/instances/${id}`);
  await clickButton(page, "More");
  await page.getByRole("menuitem", { name: "Correct a variable" }).click();
  await expect(getDialog(page).getByRole("row")).toContainText([/Price.*Not set/, /Rate.*high/]);
  await expectAccessible(page);
  await clickButton(page, "Rate");
  await expect(getDialog(page).getByLabel("Value")).toHaveValue('"high"');
  await getDialog(page).getByLabel("Value").fill("21");
  await submitDialog(page);

  const { instance } = await server.executeOperation(`{ instance(id: "${id}") { data } }`);
  expect(instance.data.variables).toEqual({ rate: 21 });
});

test("Escape does not dismiss a token that is shown once", async ({ signIn }) => {
  const page = await signIn("admin");
  await page.goto("/admin/tenants");
  await clickButton(page, "New tenant");
  await getDialog(page).getByLabel("Organisation").fill("globex");
  await getDialog(page).getByLabel("Administrator's name").fill("Gil");
  await getDialog(page).getByLabel("Administrator's email").fill("gil@globex.example");
  await clickButton(page, "Save");
  await expect(getDialog(page).locator("pre")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await clickButton(page, "Copy");
  await expect(getDialog(page).locator("pre")).toHaveText(
    await page.evaluate(() => navigator.clipboard.readText()),
  );
  await submitDialog(page, "Done");
});

test("an administrator sets their own password under People", async ({ signIn, server }) => {
  const { password } = server.getCredentials("admin");
  const { viewer } = await server.executeOperation("{ viewer { name } }");
  const page = await signIn("admin");
  await page.goto("/admin/people");
  await clickRowAction(page, viewer.name, "Set a password");
  await getDialog(page).getByLabel("Current password").fill(password);
  await getDialog(page).getByLabel("New password").fill(password);
  await submitDialog(page);
});
