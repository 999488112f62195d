import { once } from "node:events";
import type { Page } from "@playwright/test";
import { clickButton } from "./actions";
import { expect, expectAccessible, ignoreErrors, test } from "./fixtures";
import { getButton, getCombobox, getDialog, getPanel } from "./locators";
import type { Server } from "./server";
import { buildExpenseTemplate } from "./templates";

test.use({ locale: "de-DE" });

async function openExpenseForm(page: Page, server: Server) {
  await page.goto(
    `/catalog/${await server.publishTemplate(buildExpenseTemplate(test.info().title))}`,
  );
  await page.getByLabel("Purpose").fill("Messe");
  await page.getByLabel("Total in EUR").fill("40");
}

/** Submits the start form, and returns the body of its request. */
async function submitForm(page: Page) {
  const [request] = await Promise.all([
    page.waitForRequest((candidate) => !!candidate.postData()?.includes("instanceStart")),
    getButton(page, "Send request").click(),
  ]);
  await expect(getPanel(page, "Request")).toBeVisible();
  return request.postData()!;
}

const getSentData = (body: string) => JSON.parse(body).variables.input.data;

test("an invalid date blocks the form, and keeps its text", async ({ signIn, server }) => {
  const page = await signIn("requester");
  await openExpenseForm(page, server);
  const [date, timestamp] = [page.getByLabel("Day of travel"), page.getByLabel("Back at")];
  for (const [text, expected] of [
    ["31.04.2027", /doesn't exist/],
    ["03.04.27", /four digits/],
  ] as const) {
    await date.fill(text);
    await date.press("Enter");
    await expect(date).toHaveAccessibleDescription(expected);
    await expect(date).toHaveValue(text);
  }
  await date.fill("3.4.2027");
  await timestamp.fill("05.04.2027");
  await timestamp.press("Enter");
  await expect(timestamp).toHaveAccessibleDescription(/Add a time/);

  await page.getByRole("button", { name: "Choose a date" }).last().click();
  await getButton(page, "6 April 2027").click();
  await page.getByLabel("Hours").pressSequentially("18");
  await page.getByLabel("Minutes").pressSequentially("30");
  await expectAccessible(page);
  await getButton(page, "Done").click();
  await expect(page.getByText(/6\. April 2027 um 18:30 MESZ.*Europe\/Berlin/)).toBeVisible();
  expect(getSentData(await submitForm(page))).toMatchObject({
    day: "2027-04-03",
    back: "2027-04-06T16:30:00.000Z",
  });
});

test("a half-typed date blocks a dialog, and Escape closes only the calendar", async ({
  signIn,
}) => {
  const page = await signIn("manager");
  await page.goto("/account");
  await page.getByRole("button", { name: "Choose a stand-in" }).click();
  await getCombobox(page, "Who stands in").fill("Lee");
  await page.keyboard.press("Tab");
  await page.getByLabel("From").fill("01.02.");
  await page.getByLabel("Until").fill("01.03.2099 09:00");
  await page.getByRole("button", { name: "Choose a date" }).last().click();
  await expect(page.getByLabel("Hours")).toHaveValue("09");
  await page.getByLabel("Hours").press("Escape");
  await expect(page.getByLabel("Hours")).toBeHidden();
  await getButton(page, "Save").click();
  await expect(page.getByLabel("From")).toBeFocused();
  await expect(page.getByLabel("From")).toHaveAccessibleDescription(/Enter the date as/);
});

test("the API key dialog rejects a half-typed expiry date, and creates no key", async ({
  signIn,
  server,
}) => {
  async function listExpiryTimes() {
    const { apiKeys } = await server.executeOperation("{ apiKeys { nodes { name expiresAt } } }");
    return (apiKeys.nodes as { name: string; expiresAt: string | null }[])
      .filter(({ name }) => name === "Kiosk")
      .map(({ expiresAt }) => expiresAt && new Date(expiresAt).toISOString());
  }
  const page = await signIn("admin");
  await page.goto("/admin/keys");
  await clickButton(page, "New key");
  await getDialog(page).getByLabel("Name").fill("Kiosk");
  const expiryInput = getDialog(page).getByLabel("Expires");
  await expiryInput.fill("01.03.");
  await clickButton(page, "Save");

  await expect(expiryInput).toBeFocused();
  await expect(expiryInput).toHaveAccessibleDescription(/Enter the date as/);
  await expect(expiryInput).toHaveValue("01.03.");
  expect(await listExpiryTimes()).toEqual([]);

  await expiryInput.fill("01.03.2099 09:00");
  await clickButton(page, "Save");
  await expect(page.getByRole("dialog", { name: "Copy it now" })).toBeVisible();
  expect(await listExpiryTimes()).toEqual(["2099-03-01T08:00:00.000Z"]);
});

for (const [text, displayed, literal] of [
  ["1250,50", "1.250,5", "1250.5"],
  ["99.999.999.999.999,99", "99.999.999.999.999,99", "99999999999999.99"],
]) {
  test(`the number ${text} is sent exactly`, async ({ signIn, server }) => {
    const page = await signIn("requester");
    await openExpenseForm(page, server);
    await page.getByLabel("Total in EUR").fill(text);
    await expect(page.getByText(`Read as ${displayed}`)).toBeVisible();
    expect(await submitForm(page)).toContain(`"total":${literal},`);
    await expect(getPanel(page, "Request")).toContainText(displayed);
  });
}

for (const key of ["Enter", "Tab"]) {
  test(`${key} selects the only matching person`, async ({ signIn, server }) => {
    const page = await signIn("requester");
    await openExpenseForm(page, server);
    const person = getCombobox(page, "Travelled with");
    await person.fill("Nobody at all");
    await person.press(key);
    await expect(person).toHaveAccessibleDescription(/Choose an entry/);
    await expect(person).toHaveValue("Nobody at all");

    await person.fill("lee");
    await person.press(key);
    await expect(person).toHaveValue("Lee Chen");
    await submitForm(page);
    await expect(getPanel(page, "Request")).toContainText("Lee Chen");
  });
}

test("a cleared field is not sent as its default", async ({ signIn, server }) => {
  const page = await signIn("requester");
  await openExpenseForm(page, server);
  await getButton(page, "Add a row").click();
  await page.getByLabel("Article").fill("Ticket");
  await page.getByLabel("Quantity").clear();
  await getButton(page, "Send request").click();
  await expect(page.getByLabel("Quantity")).toHaveAccessibleDescription(
    "This field can't be empty. Its default is 1.",
  );
});

test("an upload stays with its row when another row is removed", async ({ signIn, server }) => {
  const fields = { name: { type: "text" }, receipt: { type: "file" } };
  const templateId = await server.publishTemplate({
    ...buildExpenseTemplate("Receipts"),
    triggerSchema: { lines: { type: "list", required: true, fields } },
  });
  const page = await signIn("requester");
  await page.goto(`/catalog/${templateId}`);
  await getButton(page, "Add a row").click();
  await getButton(page, "Add a row").click();
  const getRow = (number: number) => page.getByRole("group", { name: `Row ${number}` });
  for (const [index, name] of ["A", "B", "C"].entries()) {
    await getRow(index + 1)
      .getByLabel("Name")
      .fill(name);
  }
  const uploadGate = new EventTarget();
  const gateOpened = once(uploadGate, "open");
  await page.route("**/api/attachments", (route) => gateOpened.then(() => route.continue()));
  await getRow(2)
    .locator("input[type=file]")
    .setInputFiles({ name: "b.txt", mimeType: "text/plain", buffer: Buffer.from("B") });
  await getButton(page, "Remove row 1").click();
  await getRow(2).getByLabel("Name").fill("C2");
  uploadGate.dispatchEvent(new Event("open"));

  await expect(getRow(1)).toContainText("b.txt");
  expect(getSentData(await submitForm(page)).lines).toEqual([
    { name: "B", receipt: expect.any(String) },
    { name: "C2" },
  ]);
});

test("a start form survives a reload until it is sent or discarded", async ({ signIn, server }) => {
  const page = await signIn("requester");
  await openExpenseForm(page, server);
  const formUrl = page.url();
  await page.reload();
  await expect(page.getByLabel("Purpose")).toHaveValue("Messe");
  await getButton(page, "Discard it").click();
  await expect(page.getByLabel("Purpose")).toHaveValue("");

  await page.getByLabel("Purpose").fill("Tagung");
  await page.getByLabel("Total in EUR").fill("12,5");
  await page.reload();
  await expect(page.getByLabel("Total in EUR")).toHaveValue("12,5");
  await submitForm(page);
  await page.goto(formUrl);
  await expect(page.getByLabel("Purpose")).toHaveValue("");
});

test("resubmitting an edited form after a lost response links to the first instance", async ({
  signIn,
  server,
  browserErrors,
}) => {
  const page = await signIn("requester");
  await openExpenseForm(page, server);
  await page.route("**/graphql", async (route) => {
    if (!route.request().postData()?.includes("instanceStart")) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await getButton(page, "Send request").click();
  await expect(page.getByText("Waypost can't be reached")).toBeVisible();
  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await page.getByLabel("Purpose").fill("Tagung");
  await getButton(page, "Send request").click();

  await expect(page.getByText("The first version of this request was sent")).toBeVisible();
  await page.getByRole("link", { name: "Open the sent request" }).click();
  await expect(getPanel(page, "Request")).toContainText("Messe");
  ignoreErrors(browserErrors, /net::ERR_/);
});

for (const sessionEnd of ["sign-out", "expiry"]) {
  test(`the explorer's queries are cleared for the next user after ${sessionEnd}`, async ({
    signIn,
    server,
    browserErrors,
  }) => {
    const page = await signIn("admin");
    const readStorage = () => page.evaluate(() => JSON.stringify(localStorage));
    const editor = page.getByRole("region", { name: "Operation Editor" });
    await page.getByRole("link", { name: "API explorer" }).click();
    await expect(editor).toContainText("instances");
    await editor.click();
    await page.keyboard.type("# hunter2");
    await expect.poll(readStorage).toContain("hunter2");
    if (sessionEnd === "sign-out") {
      await page.getByRole("button", { name: /^Account of/ }).click();
      await page.getByRole("menuitem", { name: "Sign out" }).click();
      await page.waitForURL(`${server.url}/`);
      await expect(getButton(page, "Sign in")).toBeVisible();
      expect(await readStorage()).not.toContain("hunter2");
    }

    await page.request.post("/api/auth/sign-in", {
      data: { token: server.getCredentials("operator").token },
    });
    await page.goto("/");
    await page.getByRole("link", { name: "API explorer" }).click();
    await expect(editor).toContainText("instances");
    await expect(editor).not.toContainText("hunter2");
    expect(await readStorage()).not.toContain("hunter2");
    ignoreErrors(browserErrors, /401/);
  });
}
