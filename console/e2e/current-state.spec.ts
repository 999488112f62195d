import {
  buildApprovalTemplate,
  clickButton,
  createUser,
  getFirstStepId,
  runMutation,
  selectOption,
} from "./actions";
import { expect, expectAccessible, test } from "./fixtures";
import { getDialog, getRows } from "./locators";
import { buildPricingTemplate } from "./templates";

// Shorter than the server's 15 s polling interval, so only a pushed update passes.
const LIVE_UPDATE_TIMEOUT = { timeout: 10_000 };

test("the dashboard's Today filter rolls over at midnight, and shows the empty state", async ({
  signIn,
  server,
}) => {
  const templateId = await server.publishTemplate(
    buildApprovalTemplate("Locker", "max@example.com"),
  );
  await server.startInstance("Locker");
  const page = await signIn("operator");
  await page.clock.install();
  await page.goto(`/dashboard?days=1&template=${templateId}`);
  await expect(page.getByText("of 1 started").first()).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 25 * 3_600_000);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("No instance matches")).toBeVisible();
});

test("an open task page shows a new attachment without a reload", async ({ signIn, server }) => {
  await server.publishTemplate(buildApprovalTemplate("Offer", "max@example.com"));
  const id = await server.startInstance("Offer");
  const page = await signIn("manager");
  await page.goto(`/tasks/${await getFirstStepId(server, id)}`);
  await expect(page.getByText("No files yet")).toBeVisible();
  const body = new FormData();
  body.set("file", new File(["text"], "offer.pdf"));
  const headers = { Authorization: `Bearer ${server.getCredentials("requester").token}` };
  await fetch(`${server.url}/api/attachments/WORKFLOW/${id}`, { method: "POST", headers, body });
  await expect(page.getByRole("link", { name: "offer.pdf" })).toBeVisible(LIVE_UPDATE_TIMEOUT);
});

test("the Unassigned list updates live, and keeps the task of a paused instance", async ({
  signIn,
  server,
}) => {
  const userId = await createUser(server, "Uma");
  await server.publishTemplate(buildApprovalTemplate("Visa", "uma@example.com"));
  const id = await server.startInstance("Visa");
  const page = await signIn("admin");
  await page.goto("/tasks?whose=nobody");
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await runMutation(server, `userDeactivate(id: "${userId}")`);
  await expect(getRows(page, "Visa")).toBeVisible(LIVE_UPDATE_TIMEOUT);
  await runMutation(server, `instancePause(id: "${id}")`);
  await expect(getRows(page, "Visa")).toContainText("Paused", LIVE_UPDATE_TIMEOUT);
});

test("tickets update live, and so does the menu after a role change", async ({
  signIn,
  server,
}) => {
  const page = await signIn("legal");
  await page.getByRole("link", { name: "Tickets" }).click();
  await expect(page.getByText("Nothing to show")).toBeVisible();
  const { ticket } = await runMutation(
    server,
    'ticketCreate(input: {title: "Renew lease", assignee: "lee@example.com"})',
    "ticket { id }",
  );
  await page.getByRole("link", { name: "Renew lease" }).click(LIVE_UPDATE_TIMEOUT);
  await expect(page.getByLabel("Your comment")).toBeVisible();
  await runMutation(server, `ticketAddComment(id: "${ticket.id}", comment: "Due in May.")`);
  await expect(page.getByText("Due in May.")).toBeVisible(LIVE_UPDATE_TIMEOUT);

  const menuLink = page.getByRole("link", { name: "Dashboard" });
  await runMutation(
    server,
    'userUpdate(id: "lee@example.com", input: {roles: ["member", "operator"]})',
  );
  await expect(menuLink).toBeVisible(LIVE_UPDATE_TIMEOUT);
  await runMutation(server, 'userUpdate(id: "lee@example.com", input: {roles: ["member"]})');
  await expect(menuLink).toBeHidden(LIVE_UPDATE_TIMEOUT);
});

test("a decision that loses a race shows who closed the task", async ({ signIn, server }) => {
  await server.publishTemplate(
    buildApprovalTemplate("Sponsoring", "max@example.com", "lee@example.com"),
  );
  const stepId = await getFirstStepId(server, await server.startInstance("Sponsoring"));
  const page = await signIn("manager");
  await page.goto(`/tasks/${stepId}`);
  await page.route("/graphql", async (route) => {
    if (route.request().postData()?.includes("approvalDecide")) {
      await runMutation(
        server,
        `approvalDecide(id: "${stepId}", input: {decision: APPROVED})`,
        "",
        "legal",
      );
    }
    await route.continue();
  });
  await page.getByLabel("Comment").fill("Too expensive.");
  await clickButton(page, "Reject");
  await expect(
    page.getByRole("alert").filter({ hasText: "Your answer was not recorded" }),
  ).toContainText(/Lee .*closed this task/);
  await expectAccessible(page);
});

test("a half-typed answer survives a pause", async ({ signIn, server }) => {
  await server.publishTemplate(buildApprovalTemplate("Training", "max@example.com"));
  const id = await server.startInstance("Training");
  const page = await signIn("manager");
  await page.goto(`/tasks/${await getFirstStepId(server, id)}`);
  await page.getByLabel("Comment").fill("Only the first day.");
  await runMutation(server, `instancePause(id: "${id}")`);
  await expect(page.getByLabel("Comment")).toBeHidden();
  await runMutation(server, `instanceResume(id: "${id}")`);
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("Only the first day.");
});

test("a failed instance that was compensated offers no retry or repair", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate({
    ...buildPricingTemplate("Final quote"),
    compensateOnFailure: true,
  });
  const page = await signIn("operator");
  await page.goto(`/instances/${await server.startInstance("Final quote")}`);
  await expect(page.getByRole("button", { name: "Cancel" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Retry|More)$/ })).toHaveCount(0);
});

test("hidden error details name the permission that they require", async ({ signIn, server }) => {
  const actionConfig = { url: `${server.url}/api/no-such-route`, body: {} };
  await server.publishTemplate({
    name: "Courier",
    steps: [
      { name: "Call", type: "AUTOMATED_ACTION", config: { actionType: "webhook", actionConfig } },
    ],
  });
  const id = await server.startInstance("Courier");
  const page = await signIn("operator");
  await page.goto(`/instances/${id}?step=${await getFirstStepId(server, id)}`);
  await expect(getDialog(page)).toContainText("needs the permission “View templates”");
});

test("the audit log names instances, and filters by one or by a deactivated user", async ({
  signIn,
  server,
}) => {
  await server.publishTemplate(buildApprovalTemplate("Company car", "max@example.com"));
  const id = await server.startInstance("Company car");
  await runMutation(server, `instancePause(id: "${id}")`, "", "operator");
  await runMutation(server, 'userDeactivate(id: "omar@example.com")');
  try {
    const page = await signIn("admin");
    await page.goto("/admin/audit");
    await selectOption(page, "Any instance", "Company car");
    await expect(page.locator("tbody tr")).toHaveText([
      /paused.*Company car/,
      /started.*Company car/,
    ]);
    await selectOption(page, "Anyone", "Omar Haddad");
    await expect(page.locator("tbody tr")).toHaveText([/paused.*Omar Haddad/]);
    await expect(page.getByRole("link", { name: "Export CSV" })).toHaveAttribute(
      "href",
      new RegExp(`subjectId=${id}`),
    );
    await expectAccessible(page);
  } finally {
    await runMutation(server, 'userReactivate(id: "omar@example.com")');
  }
});

test("a list column is as wide as its longest word", async ({ signIn }) => {
  const page = await signIn("admin");
  await page.goto("/admin/roles");
  const getLineCounts = () =>
    page.locator("tbody .user-text").evaluateAll((elements) =>
      elements
        .filter((element) => /^\S+$/.test(element.textContent.replaceAll("\u00a0", "_")))
        .map((element) => {
          const range = document.createRange();
          range.selectNodeContents(element);
          return range.getClientRects().length;
        }),
    );
  await expect(getRows(page, "operator")).toBeVisible();
  await page.setViewportSize({ width: 1000, height: 800 });
  expect(Math.max(...(await getLineCounts()))).toBe(1);
});

test("an unbreakable value does not widen a list on a phone", async ({ signIn, server }) => {
  await runMutation(server, `ticketCreate(input: {title: "${"x".repeat(150)}"})`);
  const page = await signIn("admin");
  await page.setViewportSize({ width: 390, height: 800 });
  for (const path of ["/tickets", "/admin/audit"]) {
    await page.goto(path);
    await expect(getRows(page, "xxxxx")).toBeVisible();
    const overflowWidth = await page
      .getByRole("table")
      .evaluate(({ parentElement: container }) => container!.scrollWidth - container!.clientWidth);
    expect(overflowWidth).toBe(0);
  }
});
