import { readFileSync } from "node:fs";
import {
  chooseOption,
  importTemplate,
  getEdge,
  getPropertiesPanel,
  getProblemsPanel,
  getStepNode,
} from "./designer-page";
import { expect, expectAccessible, test } from "./fixtures";
import { getButton, getCombobox } from "./locators";

const PURCHASE = readFileSync("../examples/purchase.yaml", "utf8");

test("deleting a step reconnects its neighbours, or flags the dangling edge until it has a target", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  await importTemplate(page, PURCHASE);
  await getStepNode(page, "Cooling off").press("Enter");
  await getButton(page, "Delete step").click();
  for (const name of [
    "legal to order: Approved",
    "finance to order: Approved",
    "size to order: Otherwise",
  ]) {
    await expect(getEdge(page, name)).toBeAttached();
  }

  await getStepNode(page, "Large purchase\\?").press("Enter");
  await page.keyboard.press("Delete");
  await expect(getStepNode(page, "Manager approval")).toContainText("Cut: Approved");
  await expect(getProblemsPanel(page)).toContainText("“Approved” led to size");
  await getStepNode(page, "Manager approval").press("Enter");
  await expectAccessible(page);
  const targets = getPropertiesPanel(page).getByRole("combobox", { name: "Approved: go to" });
  await chooseOption(targets, "Legal sign-off");
  await page.getByRole("option", { name: "Finance sign-off" }).click();
  await expect(getProblemsPanel(page)).toContainText("No problems");
});

test("deleting a conditional branch that is the first step prompts for a new first step", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  await importTemplate(
    page,
    `name: Entry choice
steps:
  - name: Size
    type: CONDITIONAL_BRANCH
    config:
      paths:
        - {condition: {field: trigger.amount, operator: greaterThan, value: 5}, nextSteps: [check]}
        - {isDefault: true, nextSteps: [order]}
  - {name: Order, type: MANUAL_TASK, assignment: {type: initiator}}
  - {name: Check, type: MANUAL_TASK, assignment: {type: initiator}, nextSteps: [order]}
`,
  );
  await getStepNode(page, "Size").click();
  await page.keyboard.press("Delete");
  await getButton(page.getByRole("dialog"), "Back").click();
  await getStepNode(page, "Size").click();
  await getButton(page, "Delete step").click();
  await chooseOption(getCombobox(page, "First step"), "Check");
  await getButton(page.getByRole("dialog"), "Delete").click();
  await expect(getEdge(page, "Start to check")).toBeAttached();
  await expect(getStepNode(page, "Size")).toBeHidden();
});
