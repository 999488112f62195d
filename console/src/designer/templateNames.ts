import { modals } from "@mantine/modals";
import { graphql, sendGraphQLRequest } from "../api";

const TEMPLATES_BY_NAME = graphql(`
  query DesignerTemplatesByName($name: String!) {
    templates(name: $name, first: 2) {
      nodes {
        id
      }
    }
  }
`);

/** Whether a template other than `excludedId` has `name`, compared case-insensitively. */
export async function isTemplateNameTaken(name: string, excludedId?: string): Promise<boolean> {
  const { templates } = await sendGraphQLRequest(TEMPLATES_BY_NAME, { name });
  return templates.nodes.some(({ id }) => id !== excludedId);
}

/** Resolves to false if `name` is taken and the user cancels. */
export async function confirmTemplateName(name: string, excludedId?: string): Promise<boolean> {
  if (!name || !(await isTemplateNameTaken(name, excludedId))) return true;
  return new Promise((resolve) =>
    modals.openConfirmModal({
      title: `A template named “${name}” already exists`,
      children: "If you go on, there will be two templates with this name.",
      labels: { confirm: "Use this name anyway", cancel: "Back" },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    }),
  );
}
