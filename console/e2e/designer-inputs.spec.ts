import {
  chooseOption,
  importTemplate,
  openTab,
  getProblemsPanel,
  buildReviewYaml,
  getStepNode,
  getYamlEditor,
} from "./designer-page";
import { expect, test } from "./fixtures";
import { getButton, getCombobox } from "./locators";

test("a header stays text, and Insert data offers secrets only where they can be used", async ({
  signIn,
  server,
}) => {
  await server.executeOperation(
    `mutation { secretSet(input: {name: "ERP_TOKEN", value: "value"}) { userErrors { message } } }`,
  );
  const page = await signIn("admin");
  await importTemplate(
    page,
    `name: Headers
steps:
  - name: Call
    type: AUTOMATED_ACTION
    config:
      actionType: webhook
      actionConfig: {url: "https://erp.example/", headers: {Version: "1", Authorization: ""}}
    nextSteps: [keep]
  - {name: Keep, type: AUTOMATED_ACTION, config: {actionType: update_field, actionConfig: {fields: {note: ""}}}}
`,
  );
  const insertData = (label: string) =>
    getButton(page.getByLabel(label).locator(".."), "Insert data").click();
  await getStepNode(page, "Call").click();
  await page.getByLabel("Value of Version").fill("2.10");
  await insertData("Value of Authorization");
  await page.getByRole("menuitem", { name: "secrets.ERP_TOKEN" }).click();
  await getStepNode(page, "Keep").click();
  await insertData("Value of note");
  await expect(page.getByRole("menuitem", { name: "initiator.name" })).toBeVisible();
  await expect(page.getByRole("menuitem", { name: /secrets/ })).toHaveCount(0);
  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).toHaveValue(/Version: ["']2\.10["']/);
  await expect(getYamlEditor(page)).toHaveValue(/{{ secrets.ERP_TOKEN }}/);
});

test("a condition compares the days between two dates", async ({ signIn }) => {
  const page = await signIn("admin");
  await importTemplate(
    page,
    `${buildReviewYaml("Leave")}triggerSchema: {start: {type: date, required: true}, end: {type: date, required: true}}`,
  );
  await getStepNode(page, "First look").click();
  await getButton(page, "Add Choice").click();
  await expect(getProblemsPanel(page)).toContainText("Choice:");
  await chooseOption(
    getCombobox(page, "Field"),
    "{{ trigger.end | date_diff(trigger.start, 'days') }}",
  );
  await chooseOption(getCombobox(page, "Operator"), "greater than");
  await page.getByLabel("Value", { exact: true }).fill("10");
  await expect(getProblemsPanel(page)).toContainText("No problems");
});

test("schedules in Asia/Kolkata and Europe/Kyiv show local times", async ({ signIn }) => {
  const page = await signIn("admin");
  const zones = ["Asia/Kolkata", "Europe/Kyiv"];
  const triggers = zones.map((timezone) => ({ type: "SCHEDULE", cron: "0 9 * * *", timezone }));
  await importTemplate(page, `${buildReviewYaml("Zones")}triggers: ${JSON.stringify(triggers)}`);
  await openTab(page, "Triggers and form");
  for (const [index, zone] of zones.entries()) {
    await expect(page.getByText(`Next times, in ${zone}`)).toBeVisible();
    await expect(page.getByRole("list", { name: "Next times" }).nth(index)).toContainText("09:00");
  }
});
