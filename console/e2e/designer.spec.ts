import { readFileSync } from "node:fs";
import {
  chooseOption,
  dragElement,
  importTemplate,
  getEdge,
  openTab,
  getPropertiesPanel,
  getProblemsPanel,
  publishDraft,
  buildReviewYaml,
  getStepNode,
  getYamlEditor,
} from "./designer-page";
import { expect, expectAccessible, test } from "./fixtures";
import { getButton, getCombobox } from "./locators";

test("a template built in the designer is published, started and approved, with live updates", async ({
  signIn,
}) => {
  test.slow();
  const page = await signIn("admin");
  await page.goto("/templates");
  await expect(page.getByRole("link", { name: "Purchase request" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "New template" }).click();
  await getPropertiesPanel(page).getByRole("textbox", { name: "Name" }).fill("Conference trip");

  await openTab(page, "Triggers and form");
  await getButton(page, "Add field").click();
  await page.getByLabel("Name in the data").fill("cost");
  await chooseOption(getCombobox(page, "Type"), "Number");

  await getButton(page, "Add Approval").click();
  await page.getByLabel("Step name").fill("Travel approval");
  await getPropertiesPanel(page).getByText("Automatic decisions").click();
  const rules = page.getByRole("group", { name: "Approve automatically if" });
  await getButton(rules, "Add condition").click();
  await chooseOption(getCombobox(rules, "Field"), "trigger.cost");
  await chooseOption(getCombobox(rules, "Operator"), "less than");
  await rules.getByLabel("Value").fill("100");

  await getButton(page, "Add Notification").dragTo(page.locator(".react-flow__pane"), {
    targetPosition: { x: 300, y: 400 },
  });
  await expect(getStepNode(page, "Notification")).toContainText("problem");
  await page.getByRole("textbox", { name: "Message" }).fill("Have a good trip.");
  await dragElement(
    getStepNode(page, "Travel approval").locator('[data-handleid="NEXT:"]'),
    getStepNode(page, "Notification"),
  );
  await expect(getProblemsPanel(page)).toContainText("No problems");
  await expectAccessible(page);
  await publishDraft(page, 1);

  const requester = await signIn("requester");
  await requester.goto("/catalog");
  await requester.getByRole("link", { name: "Conference trip" }).click();
  await requester.getByLabel("Cost").fill("900");
  await getButton(requester, "Send request").click();
  await expect(getStepNode(requester, "Travel approval")).toContainText("Assigned");

  const manager = await signIn("manager");
  await manager.goto("/tasks");
  await manager
    .getByRole("row", { name: /Conference trip/ })
    .getByRole("link")
    .click();
  await getButton(manager, "Approve").click();
  await expect(getStepNode(requester, "Travel approval")).toContainText("Completed");
  await expect(getStepNode(requester, "Notification")).toContainText("Completed");

  await getStepNode(page, "Travel approval").click();
  await rules.getByLabel("Value").fill("1000");
  await openTab(page, "What if");
  await expect(page.getByText("1 of 1 instance would have gone another way.")).toBeVisible();
  await expect(page.getByRole("link", { name: /^Ana / })).toBeVisible();
  await expectAccessible(page);
});

test("an edit in the panel changes nothing else in the YAML, not even a long integer", async ({
  signIn,
}) => {
  const source = `name: Exact
steps:
- name: Keep
  type: AUTOMATED_ACTION
  config:
    actionType: update_field
    actionConfig:
      fields:
        zebra: 12345678901234567891
        answer: 'NO'
        code: '007'
        nested:
          list:
          - 9007199254740993
          - null
          empty: {}
        note: |-
          Grüße
          <b>two lines</b>
  retry:
    count: 1
`;
  const page = await signIn("admin");
  await importTemplate(page, source);
  await getButton(page, "Save").click();
  await expect(page).not.toHaveURL(/new$/);
  await page.reload();
  await getStepNode(page, "Keep").click();
  await expect(page.getByLabel("Value of zebra")).toHaveValue("12345678901234567891");
  await page.getByLabel("Value of zebra").fill("12345678901234567893");
  const expected = source.replace("67891", "67893");
  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).toHaveValue(expected);
  await expectAccessible(page);

  await getYamlEditor(page).fill("name: [");
  await expect(getProblemsPanel(page)).toContainText("not valid YAML");
  await getYamlEditor(page).fill(expected.replace("Keep", "Hold"));
  await openTab(page, "Design");
  await expect(getStepNode(page, "Hold")).toBeVisible();
  await getButton(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  const downloadPromise = page.waitForEvent("download");
  await getButton(page, "More for Exact").click();
  await page.getByRole("menuitem", { name: "Export" }).click();
  expect(readFileSync(await (await downloadPromise).path(), "utf8")).toBe(
    expected.replace("Keep", "Hold"),
  );
});

test("a problem is shown on its step, edits can be undone, and leaving unsaved requires confirmation", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  await importTemplate(page, buildReviewYaml("Undoing"));
  await getStepNode(page, "Pause").click();
  await page.getByRole("textbox", { name: "Hours" }).fill("-1");
  await expect(getStepNode(page, "Pause")).toContainText("1 problem");
  await expect(getStepNode(page, "First look")).not.toContainText("problem");
  await expect(getProblemsPanel(page)).toContainText("Pause:");
  await expect(page.getByRole("textbox", { name: "Hours" })).toHaveAttribute(
    "aria-invalid",
    "true",
  );
  await getButton(page, "Undo").click();
  await expect(page.getByRole("textbox", { name: "Hours" })).toHaveValue("2");

  await getStepNode(page, "Pause").press("Delete");
  await expect(getStepNode(page, "Pause")).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(getEdge(page, "first-look to pause: Approved")).toBeAttached();

  await getStepNode(page, "First look").press("Enter");
  await getButton(page, "Add Task").press("Enter");
  await expect(getEdge(page, "first-look to task: Approved")).toBeAttached();
  await expect(getEdge(page, "task to pause: Next")).toBeAttached();

  await getStepNode(page, "First look").press("Enter");
  await getCombobox(page, "Rejected: go to").pressSequentially("Pau");
  await page.keyboard.press("Enter");
  await expect(getEdge(page, "first-look to pause: Rejected")).toBeAttached();
  await getButton(page, "Undo").click();
  await expect(getEdge(page, "first-look to pause: Rejected")).not.toBeAttached();
  await getButton(page, "Redo").click();

  await page.getByRole("link", { name: "Back to templates" }).click();
  await getButton(page, "Keep editing").click();
  await expect(getEdge(page, "first-look to pause: Rejected")).toBeAttached();
});

test("the designer is read-only for a user with only viewTemplates", async ({ signIn, server }) => {
  await server.executeOperation(`mutation {
    roleCreate(input: {name: "reader", permissions: ["workflows.viewTemplates"]}) { userErrors { message } }
  }`);
  const { userCreate } = await server.executeOperation(`mutation {
    userCreate(input: {email: "rae@example.com", name: "Rae", roles: ["reader"]}) { user { id } }
  }`);
  const { tokenCreate } = await server.executeOperation(
    `mutation ($id: ID) { tokenCreate(input: {name: "test", userId: $id}) { secret } }`,
    userCreate.user,
  );
  const page = await signIn("requester");
  await page.request.post("/api/auth/sign-in", { data: { token: tokenCreate.secret } });
  await page.goto("/templates");
  await page.getByRole("link", { name: "Purchase request" }).click();
  await getStepNode(page, "Manager approval").press("Enter");
  await expect(page.getByLabel("Step name")).toBeDisabled();
  await page.keyboard.press("Delete");
  await expect(getStepNode(page, "Manager approval")).toBeVisible();
  await expect(getButton(page, "Save")).toHaveCount(0);
  await expect(getButton(page, "Add Task")).toHaveCount(0);
  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).not.toBeEditable();
});

test("a save does not overwrite a concurrent save without confirmation", async ({ signIn }) => {
  const [firstPage, secondPage] = [await signIn("admin"), await signIn("admin")];
  await importTemplate(firstPage, buildReviewYaml("Shared"));
  await getButton(firstPage, "Save").click();
  await expect(firstPage).not.toHaveURL(/new$/);
  await firstPage.getByLabel("Description").fill("Mine");
  await secondPage.goto(firstPage.url());
  await secondPage.getByLabel("Description").fill("Theirs");
  await getButton(secondPage, "Save").click();
  await expect(secondPage.getByText("Saved", { exact: true })).toBeVisible();

  await getButton(firstPage, "Save").click();
  await expect(firstPage.getByLabel("Description")).toHaveValue("Mine");
  await getButton(firstPage, "Load that draft").click();
  await expect(firstPage.getByLabel("Description")).toHaveValue("Theirs");
});

test("a draft is simulated, and versions are compared, migrated to and rolled back", async ({
  signIn,
}) => {
  test.slow();
  const page = await signIn("admin");
  await importTemplate(page, buildReviewYaml("Versioned"));
  await openTab(page, "Simulate");
  await getButton(page, "Run").click();
  await getButton(page, "Approve: First look").click();
  await expect(getStepNode(page, "Pause")).toContainText("Completed");
  await expect(page.getByText(/after 2 h/)).toBeVisible();
  await expectAccessible(page);
  await publishDraft(page, 1);

  const requester = await signIn("requester");
  await requester.goto(page.url().replace("/templates/", "/catalog/"));
  await getButton(requester, "Send request").click();
  await expect(getStepNode(requester, "First look")).toContainText("Assigned");

  await openTab(page, "YAML");
  await getYamlEditor(page).fill(
    buildReviewYaml("Versioned")
      .replace("hours: 2", "hours: 3")
      .replace("{name: First", "{id: look, name: First"),
  );
  await publishDraft(page, 2);
  await openTab(page, "Versions");
  await expect(page.getByRole("row", { name: /Hours 2 3/ })).toBeVisible();
  await expectAccessible(page);

  await getButton(page, "Move running instances").click();
  await getButton(page, "Dry run").click();
  await expect(page.getByText("0 instances would move to version 2; 1 can't.")).toBeVisible();
  await chooseOption(getCombobox(page, "First look becomes"), "First look");
  await getButton(page, "Dry run").click();
  await getButton(page, "Move").click();
  await expect(page.getByText("1 instance moved to version 2.")).toBeVisible();
  await getButton(page.getByRole("dialog"), "Close").click();

  await getButton(page, "Roll back to version 1").click();
  await getButton(page, "Roll back").click();
  await expect(page.getByText("Published, version 3")).toBeVisible();
  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).toHaveValue(/hours: 2/);
});
