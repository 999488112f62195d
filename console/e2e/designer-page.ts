/** Locators and actions that the designer's tests share. */
import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixtures";
import { getButton, getPanel } from "./locators";

export const getStepNode = (page: Page, name: string) =>
  page.getByRole("group", { name: new RegExp(`^${name},`) });
export const getEdge = (page: Page, name: string) =>
  page.locator(`.react-flow__edge[aria-label="${name}"]`);
export const getPropertiesPanel = (page: Page) => getPanel(page, "Properties");
export const getProblemsPanel = (page: Page) => getPanel(page, "Problems");
export const getYamlEditor = (page: Page) => page.getByLabel("The template as YAML");
export const openTab = (page: Page, name: string) =>
  page.getByRole("tab", { name, exact: true }).click();

export async function chooseOption(select: Locator, option: string) {
  await select.click();
  await select.page().getByRole("option", { name: option, exact: true }).click();
}

export async function dragElement(source: Locator, target: Locator) {
  await source.hover();
  await source.page().mouse.down();
  const box = (await target.boundingBox())!;
  await source.page().mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 });
  await source.page().mouse.up();
}

export async function importTemplate(page: Page, source: string) {
  await page.goto("/templates");
  await page
    .getByLabel("Template file")
    .setInputFiles({ name: "template.yaml", mimeType: "text/plain", buffer: Buffer.from(source) });
  await expect(getProblemsPanel(page)).toContainText("No problems");
}

export async function publishDraft(page: Page, version: number) {
  await getButton(page, "Publish").click();
  await expect(page.getByText(`Published, version ${version}`)).toBeVisible();
}

/** The YAML of a template with an approval followed by a timer. */
export const buildReviewYaml = (name: string) => `name: ${name}
steps:
  - {name: First look, type: APPROVAL, assignment: {type: user, users: [max@example.com]}, nextSteps: [pause]}
  - {id: pause, name: Pause, type: TIMER_EVENT, config: {timerType: duration, hours: 2}}
`;
