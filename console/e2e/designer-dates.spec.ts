import { openTab, getProblemsPanel, getStepNode, getYamlEditor } from "./designer-page";
import { expect, test } from "./fixtures";

test("a timer's time is typed in local time, and an impossible one stays in the draft", async ({
  signIn,
  server,
}) => {
  const config = { timerType: "datetime", datetime: "2099-01-01T08:00:00Z" };
  const templateId = await server.publishTemplate({
    name: "Launch",
    steps: [{ name: "Wait", type: "TIMER_EVENT", config }],
  });
  const page = await signIn("admin");
  await page.goto(`/templates/${templateId}`);
  await getStepNode(page, "Wait").press("Enter");
  const input = page.getByPlaceholder("DD/MM/YYYY HH:MM");
  await expect(input).toHaveValue("01/01/2099 09:00");

  await input.fill("31/04/2099 09:00");
  await input.blur();
  await expect(input).toHaveAccessibleDescription(/doesn't exist/);
  await expect(getProblemsPanel(page)).toContainText("1 problem");

  await input.fill("30/04/2099 09:00");
  await openTab(page, "YAML");
  await expect(getYamlEditor(page)).toHaveValue(/2099-04-30T07:00:00/);
});
