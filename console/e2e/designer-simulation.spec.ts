import { readFileSync } from "node:fs";
import { importTemplate, openTab, getStepNode } from "./designer-page";
import { expect, test } from "./fixtures";
import { getButton } from "./locators";

test("an imported graph fits the viewport, and its rework and timeout can be simulated", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  await importTemplate(page, readFileSync("../examples/purchase.yaml", "utf8"));
  for (const name of ["Start", "Request lapsed", "Finance sign-off", "Order placed"]) {
    await expect(getStepNode(page, name)).toBeInViewport({ ratio: 0.99 });
  }

  await openTab(page, "Simulate");
  await page.getByLabel("What do you need?").fill("Test rig");
  await page.getByLabel("Amount in EUR").fill("900");
  await page.getByLabel("Why?").fill("Worn out");
  await getButton(page, "Run").click();
  await getButton(page, "Reject: Manager approval").click();
  await getButton(page, "Let it time out: Revise request").click();
  await expect(page.getByText(/after 14 days/)).toBeVisible();

  await getButton(page, "Take back an answer").click();
  await getButton(page, "Fill in: Revise request").click();
  await expect(page.getByLabel("Why?")).toHaveValue("Worn out");
  await page.getByLabel("Amount in EUR").fill("-1");
  await getButton(page, "Go on").click();
  await expect(page.getByText(/The answer was rejected/)).toBeVisible();
  await getButton(page, "Fill in: Revise request").click();
  await page.getByLabel("Amount in EUR").fill("400");
  await getButton(page, "Go on").click();
  await expect(page.getByRole("region", { name: "Simulation" })).toContainText("Order placed");

  await getButton(page, "Start again").click();
  await expect(page.getByLabel("What do you need?")).toHaveValue("Test rig");
  await expect(page.getByLabel("Amount in EUR")).toHaveValue("900");
});
