import { expect, expectAccessible, test } from "./fixtures";

test("every page is accessible, fits a phone, and makes no cross-origin request", async ({
  signIn,
  server,
}) => {
  test.slow();
  const instanceId = await server.startInstance("Purchase request", {
    item: "Test rig",
    amount: 12500,
    reason: "Worn out.",
  });
  const { ticketCreate } = await server.executeOperation(
    `mutation { ticketCreate(input: {title: "Door sticks"}) { ticket { number } } }`,
  );
  const { catalog, myTasks } = await server.executeOperation(
    "{ catalog { nodes { id } } myTasks { nodes { id } } }",
    {},
    "manager",
  );
  const [max, admin] = [await signIn("manager"), await signIn("admin")];
  const adminPages = [
    "people",
    "groups",
    "roles",
    "keys",
    "secrets",
    "calendars",
    "tenants",
    "audit",
  ];
  const pathsByPage = [
    [
      max,
      [
        "tasks",
        `tasks/${myTasks.nodes[0].id}`,
        "catalog",
        `catalog/${catalog.nodes[0].id}`,
        "requests",
        "account",
      ],
    ],
    [
      admin,
      [
        "dashboard",
        "instances",
        `instances/${instanceId}`,
        "tickets",
        `tickets/${ticketCreate.ticket.number}`,
        "explorer",
        ...adminPages.map((name) => `admin/${name}`),
      ],
    ],
  ] as const;

  const origins = new Set<string>();
  for (const [page, paths] of pathsByPage) {
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    for (const path of paths) {
      await page.setViewportSize({ width: 1360, height: 860 });
      await page.goto(`/${path}`);
      await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("Not found");
      if (path === "explorer") await expect(page.getByText("Operations run as you")).toBeVisible();
      await expectAccessible(page);
      await expect(page.getByText("could not be")).toHaveCount(0);
      await page.setViewportSize({ width: 375, height: 700 });
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth), path)
        .toBe(375);
    }
  }
  expect([...origins]).toEqual([server.url]);
});

test("an approver downloads no designer, charts or explorer", async ({ signIn }) => {
  const page = await signIn("manager");
  const resourceUrls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const scripts = resourceUrls.filter((url) => url.endsWith(".js"));
  const code = (
    await Promise.all(scripts.map(async (url) => (await page.request.get(url)).text()))
  ).join();
  expect(code).toContain("Nothing is waiting");
  expect(code.match(/react-flow__|recharts-|graphiql-/)?.[0]).toBeUndefined();
});

test("pages have a CSP, assets are cached, and unknown API and asset paths return 404", async ({
  request,
}) => {
  const page = await request.get("/instances/anything");
  expect(page.headers()["cache-control"]).toBe("no-cache");
  expect(page.headers()["content-security-policy"]).toMatch(
    /script-src 'self';.*frame-ancestors 'none'/,
  );
  const asset = await request.get(/\/assets\/[^"]+\.js/.exec(await page.text())![0]);
  expect(asset.headers()).toMatchObject({
    "cache-control": expect.stringContaining("immutable"),
    "content-encoding": "gzip",
  });
  for (const path of ["/api/nothing", "/graphql/x", "/assets/gone.js", "/assets/..%2Findex.html"]) {
    expect((await request.get(path)).status(), path).toBe(404);
  }
});
