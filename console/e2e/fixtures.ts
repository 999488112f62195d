import { AxeBuilder } from "@axe-core/playwright";
import { type Page, test as base, expect } from "@playwright/test";
import { Server, type Persona } from "./server";

export { expect };

interface Fixtures {
  /** The tests of one file share a server, so no file depends on the data of another. */
  server: Server;
  /** Uncaught exceptions, console errors and CSP violations. The test fails if any remain. */
  browserErrors: string[];
  /** Opens the inbox in a new browser context, signed in as `persona`. */
  signIn: (persona: Persona) => Promise<Page>;
}

async function disposeServers(servers: Map<string, Server>) {
  for (const server of servers.values()) await server.dispose();
  servers.clear();
}

export const test = base.extend<Fixtures, { serversByFile: Map<string, Server> }>({
  serversByFile: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it.
    async ({}, provide) => {
      const servers = new Map<string, Server>();
      await provide(servers);
      await disposeServers(servers);
    },
    { scope: "worker" },
  ],

  async server({ serversByFile }, provide, { file }) {
    let server = serversByFile.get(file);
    if (!server) {
      await disposeServers(serversByFile);
      serversByFile.set(file, (server = new Server()));
      await server.start();
    }
    await provide(server);
  },

  baseURL: ({ server }, provide) => provide(server.url),

  // oxlint-disable-next-line no-empty-pattern
  async browserErrors({}, provide) {
    const browserErrors: string[] = [];
    await provide(browserErrors);
    expect(browserErrors).toEqual([]);
  },

  async signIn({ browser, server, browserErrors }, provide) {
    const pages: Page[] = [];
    await provide(async (persona) => {
      const page = await browser.newPage({ reducedMotion: "reduce" });
      pages.push(page);
      page.on("pageerror", (error) => browserErrors.push(error.stack ?? error.message));
      page.on("console", (entry) => entry.type() === "error" && browserErrors.push(entry.text()));
      const data = { token: server.getCredentials(persona).token };
      await expect(await page.request.post("/api/auth/sign-in", { data })).toBeOK();
      await page.goto("/");
      await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
      return page;
    });
    for (const page of pages) await page.close();
  },
});

/** Removes the entries of `errors` that match `pattern`, for a test that causes them on purpose. */
export function ignoreErrors(errors: string[], pattern: RegExp) {
  errors.splice(0, Infinity, ...errors.filter((text) => !pattern.test(text)));
}

/** Runs axe on the current page, in the dark and the light colour scheme. */
export async function expectAccessible(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    await page.waitForFunction(() =>
      document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
    );
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const seriousViolations = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect.soft(seriousViolations, `${page.url()} in ${colorScheme} colours`).toEqual([]);
  }
}
