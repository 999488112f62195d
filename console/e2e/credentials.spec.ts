import { expect, expectAccessible, test } from "./fixtures";
import { getCombobox } from "./locators";

const MEMBER_PERMISSIONS = ["workflows.startWorkflow", "workflows.completeSteps"];

test("adding a role to a user lists the credentials that it revoked", async ({
  server,
  signIn,
}) => {
  await server.executeOperation(
    `mutation ($helpdesk: [String!]!, $intern: [String!]!) {
      helpdesk: roleCreate(input: {name: "helpdesk", permissions: $helpdesk}) { userErrors { message } }
      intern: roleCreate(input: {name: "intern", permissions: $intern}) { userErrors { message } }
      userCreate(input: {email: "zoe@example.com", name: "Zoë Crème", roles: ["intern"]}) {
        userErrors { message }
      }
    }`,
    { helpdesk: [...MEMBER_PERMISSIONS, "workflows.managePeople"], intern: MEMBER_PERMISSIONS },
  );
  const { apiKeyCreate } = await server.executeOperation(
    `mutation { apiKeyCreate(input: {name: "Service desk", role: "helpdesk"}) { secret } }`,
  );
  const page = await signIn("admin");
  const query = `mutation {
    tokenCreate(input: {userId: "zoe@example.com", name: "Laptop"}) { secret }
    passwordSet(input: {userId: "zoe@example.com", password: "correct horse battery"}) { user { id } }
  }`;
  const headers = { Authorization: `Bearer ${apiKeyCreate.secret}` };
  await expect(await page.request.post("/graphql", { data: { query }, headers })).toBeOK();

  await page.getByRole("link", { name: "API keys" }).click();
  await expect(page.getByRole("row", { name: /Service desk/ })).toContainText("Administrator");
  await page.getByRole("link", { name: "People" }).click();
  await page.getByLabel("Search people").fill("zoe creme");
  const row = page.getByRole("row", { name: /Zoë Crème/ });
  await expect(row).toContainText("Password set by Service desk");
  await row.getByText("Zoë Crème").click();
  await getCombobox(page, "Roles").press("ArrowDown");
  await page.getByRole("option", { name: "operator" }).click();
  await page.getByRole("heading", { name: "Edit Zoë Crème" }).click();
  await page.getByRole("button", { name: "Save" }).click();

  const dialog = page.getByRole("dialog", { name: "Credentials revoked" });
  await expect(dialog.getByRole("listitem")).toHaveText([
    "Token “Laptop” of Zoë Crème, created by Service desk",
    "Password of Zoë Crème, created by Service desk",
  ]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Done" }).click();
  await expect(row).not.toContainText("Password set by");
});

for (const keepDerived of [false, true])
  test(`revoking a key ${keepDerived ? "can keep" : "revokes"} the keys created with it`, async ({
    server,
    signIn,
  }) => {
    const [source, derived] = ["Source", "Derived"].map((name) => `${name} ${keepDerived}`);
    const query = `mutation ($name: String!) {
      apiKeyCreate(input: {name: $name, role: "admin"}) { secret }
    }`;
    const { apiKeyCreate } = await server.executeOperation(query, { name: source });
    const page = await signIn("admin");
    const headers = { Authorization: `Bearer ${apiKeyCreate.secret}` };
    const data = { query, variables: { name: derived } };
    await expect(await page.request.post("/graphql", { data, headers })).toBeOK();

    await page.getByRole("link", { name: "API keys" }).click();
    const sourceRow = page.getByRole("row", { name: new RegExp(`^${source}`) });
    await sourceRow.getByRole("button").click();
    await page.getByRole("menuitem", { name: "Revoke" }).click();
    if (keepDerived) await page.getByText("Keep the tokens and API keys created with it").click();
    await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
    if (!keepDerived) {
      const dialog = page.getByRole("dialog", { name: "Credentials revoked" });
      await expect(dialog.getByRole("listitem")).toContainText([derived!]);
      await dialog.getByRole("button", { name: "Done" }).click();
    }

    await expect(sourceRow).toContainText("Revoked");
    await expect(page.getByRole("row", { name: new RegExp(`^${derived}`) })).toContainText(
      keepDerived ? "Active" : "Revoked",
    );
  });
