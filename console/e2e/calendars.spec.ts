import { expect, test } from "./fixtures";
import { getButton, getRows } from "./locators";

test("a calendar keeps a night shift and a partial holiday, and reports an overlap", async ({
  signIn,
}) => {
  const page = await signIn("admin");
  const dialog = page.getByRole("dialog");
  const saveButton = getButton(dialog, "Save");
  const holidays = "2027-12-24 12:00-24:00\n2027-12-25";
  await page.getByRole("link", { name: "Calendars", exact: true }).click();
  await page.getByRole("button", { name: "New calendar" }).last().click();
  await dialog.getByLabel("Name").fill("Nights");
  await dialog.getByLabel("Sunday").fill("22:00-10:00");
  await dialog.getByLabel("Holidays").fill(holidays);
  await saveButton.click();
  await expect(dialog).toContainText("22:00-10:00 on sunday and 09:00-17:00 on monday overlap");

  await dialog.getByLabel("Sunday").fill("22:00-06:00");
  await saveButton.click();
  await expect(dialog).toBeHidden();
  await expect(getRows(page, "Nights")).toContainText("2 holidays");

  await getButton(page, "Nights").click();
  await expect(dialog.getByLabel("Sunday")).toHaveValue("22:00-06:00");
  await expect(dialog.getByLabel("Holidays")).toHaveValue(holidays);
});
