import { clickButton, submitDialog } from "./actions";
import { expect, test } from "./fixtures";
import { getDialog, getRows } from "./locators";

test.use({ locale: "de-DE" });

test("lists show a revised amount, next to the original one", async ({ signIn, server }) => {
  const id = await server.startInstance("Purchase request", {
    item: "Lathe",
    amount: 600,
    reason: "Old",
  });
  const [requester, manager] = [await signIn("requester"), await signIn("manager")];
  await getRows(manager, "Lathe").getByRole("link").click();
  await manager.getByLabel("Comment").fill("Add the delivery costs.");
  await clickButton(manager, "Reject");
  await requester.goto(`/instances/${id}`);
  await requester.getByRole("link", { name: "Open the task" }).click();
  await requester.getByLabel("Amount in EUR").fill("9.000");
  await clickButton(requester, "Submit");

  const expected = "Lathe · Amount in EUR: 9.000 (was 600)";
  await expect(getRows(manager, "Lathe")).toContainText(expected);
  await requester.goto("/requests");
  await expect(getRows(requester, "Lathe")).toContainText(expected);
});

test("a correction reads a number in the browser's locale", async ({ signIn, server }) => {
  const data = { item: "Drill", amount: 750.125, reason: "Broken" };
  const id = await server.startInstance("Purchase request", data);
  const page = await signIn("operator");
  await page.goto(`/instances/${id}`);
  const input = getDialog(page).getByLabel("Value");
  for (const [initialText, text, note, expected] of [
    ["750,125", "12.500", "Read as 12.500,00", 12500],
    ["12500", "1250,50", "Read as 1.250,50", 1250.5],
  ] as const) {
    await clickButton(page, "More");
    await page.getByRole("menuitem", { name: "Correct a variable" }).click();
    await expect(getDialog(page).getByRole("cell", { name: initialText })).toBeVisible();
    await clickButton(page, "Amount in EUR");
    await expect(input).toHaveValue(initialText);
    await input.fill(text);
    await expect(getDialog(page)).toContainText(note);
    await submitDialog(page);
    const { instance } = await server.executeOperation(`{ instance(id: "${id}") { data } }`);
    expect(instance.data.variables.amount).toBe(expected);
  }
});
