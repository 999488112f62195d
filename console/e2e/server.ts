import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const EMAILS = {
  admin: "admin@localhost",
  requester: "ana@example.com",
  manager: "max@example.com",
  legal: "lee@example.com",
  operator: "omar@example.com",
};
export type Persona = keyof typeof EMAILS;

/** A `waypost demo` process with a temporary data directory and a free port. */
export class Server {
  url = "";
  private dataDirectory = mkdtempSync(join(tmpdir(), "waypost-e2e-"));
  private process?: ChildProcess;

  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const options = ["--examples", "../examples", "--data-dir", this.dataDirectory, "--port", port];
    const child = (this.process = spawn("waypost", ["demo", ...options]));
    this.url = await new Promise((resolve, reject) => {
      let output = "";
      child.stderr.on("data", (text) => (output += text));
      child.stdout.on("data", (text) => {
        const readyMatch = /Waypost is serving (\S+)\s/.exec((output += text));
        if (readyMatch) resolve(readyMatch[1]);
      });
      child.on("error", reject);
      child.on("exit", () =>
        reject(new Error(`The server exited before it was ready:\n${output}`)),
      );
    });
  }

  async stop() {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.dataDirectory, { recursive: true });
  }

  getCredentials(persona: Persona): { email: string; password: string; token: string } {
    const logins = JSON.parse(readFileSync(join(this.dataDirectory, "logins.json"), "utf8"));
    return { email: EMAILS[persona], ...logins[EMAILS[persona]] };
  }

  /** Returns the `data` of `query`. Throws on any error, including `userErrors`. */
  async executeOperation(query: string, variables: object = {}, persona: Persona = "admin") {
    const response = await fetch(`${this.url}/graphql`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Authorization: `Bearer ${this.getCredentials(persona).token}`,
      },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = await response.json();
    const allErrors =
      errors ?? Object.values<any>(data).flatMap((field) => field?.userErrors ?? []);
    if (allErrors.length) throw new Error(JSON.stringify(allErrors));
    return data;
  }

  /** Creates and publishes a template, and returns its id. */
  async publishTemplate(definition: object): Promise<string> {
    const { templateCreate } = await this.executeOperation(
      `mutation ($definition: JSON) {
        templateCreate(input: {definition: $definition}) { template { id } userErrors { message } }
      }`,
      { definition },
    );
    const { id } = templateCreate.template;
    await this.executeOperation(
      "mutation ($id: ID!) { templatePublish(id: $id) { userErrors { message } } }",
      { id },
    );
    return id;
  }

  /** Starts the template called `name` as the requester, and returns the instance's id. */
  async startInstance(name: string, data: object = {}): Promise<string> {
    const { templates } = await this.executeOperation(
      "query ($name: String) { templates(name: $name) { nodes { id } } }",
      { name },
    );
    const { instanceStart } = await this.executeOperation(
      `mutation ($input: InstanceStartInput!) {
        instanceStart(input: $input) { instance { id } userErrors { message } }
      }`,
      { input: { templateId: templates.nodes[0].id, data } },
      "requester",
    );
    return instanceStart.instance.id;
  }
}
