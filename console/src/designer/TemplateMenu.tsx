import { ActionIcon, Badge, Menu } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import {
  type TemplateStateFragment,
  sendMutationAndNotify,
  sendMutation,
  graphql,
  sendGraphQLRequest,
} from "../api";
import { notifications } from "@mantine/notifications";
import { openFormDialog } from "../forms/Form";
import { usePermissionCheck } from "../shell/viewer";
import { slugify } from "./steps";
import { isTemplateNameTaken } from "./templateNames";

graphql(`
  fragment TemplateState on Template {
    id
    name
    latestVersion
    isPublished
    isActive
    isArchived
    hasUnpublishedChanges
  }
`);

const SOURCE = graphql(`
  query TemplateSource($id: ID!) {
    template(id: $id) {
      source
    }
  }
`);
const DUPLICATE = graphql(`
  mutation TemplateDuplicate($id: ID!, $name: String) {
    templateDuplicate(id: $id, name: $name) {
      template {
        id
      }
      userErrors {
        message
        field
      }
    }
  }
`);
const ACTIVATE = graphql(`
  mutation TemplateActivate($id: ID!) {
    templateActivate(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const DEACTIVATE = graphql(`
  mutation TemplateDeactivate($id: ID!) {
    templateDeactivate(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const UNPUBLISH = graphql(`
  mutation TemplateUnpublish($id: ID!) {
    templateUnpublish(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const ARCHIVE = graphql(`
  mutation TemplateArchive($id: ID!) {
    templateArchive(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const RESTORE = graphql(`
  mutation TemplateRestore($id: ID!) {
    templateRestore(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const DELETE = graphql(`
  mutation TemplateDelete($id: ID!) {
    templateDelete(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

export function TemplateStatus({ template }: { template?: TemplateStateFragment }) {
  if (template?.isArchived) return <Badge color="gray">Archived</Badge>;
  if (!template?.isPublished)
    return <Badge color="gray">{template?.latestVersion ? "Unpublished" : "Draft"}</Badge>;
  if (!template.isActive) return <Badge color="yellow">Deactivated</Badge>;
  return <Badge color="teal">Published, version {template.latestVersion}</Badge>;
}

async function downloadSource({ id, name }: TemplateStateFragment) {
  const { template } = await sendGraphQLRequest(SOURCE, { id });
  if (!template) throw new Error("This template no longer exists.");
  const href = URL.createObjectURL(new Blob([template.source], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: `${slugify(name)}.yaml` }).click();
  URL.revokeObjectURL(href);
}

export function TemplateMenu({ template }: { template: TemplateStateFragment }) {
  const hasPermission = usePermissionCheck();
  const navigate = useNavigate();
  const { id, name, isActive, isArchived, isPublished } = template;
  const openDuplicateDialog = () => {
    let confirmedName: string | undefined;
    openFormDialog({
      title: `Duplicate ${name}`,
      schema: { name: { type: "text", required: true } },
      initial: { name: `${name} (copy)` },
      submitLabel: "Duplicate",
      submit: async (values) => {
        // If the lookup fails, the mutation fails too and reports why.
        const isTaken = await isTemplateNameTaken(values.name).catch(() => false);
        if (!isTaken || values.name === confirmedName)
          return sendMutation(DUPLICATE, { id, name: values.name });
        confirmedName = values.name;
        const message =
          "A template with this name exists. Change it, or press Duplicate again to use it anyway.";
        return { errors: [{ message, field: ["name"] }] };
      },
      onSuccess: (payload) => navigate(`/templates/${payload.template?.id}`),
    });
  };
  const confirmDeletion = () =>
    openFormDialog({
      title: `Delete ${name}?`,
      text: "Its draft and all its versions are deleted for good.",
      submitLabel: "Delete",
      isDestructive: true,
      submit: () => sendMutation(DELETE, { id }),
      onSuccess: () => navigate("/templates", { state: { unguarded: true } }),
    });
  const renderItem = (isVisible: boolean, label: string, onClick: () => unknown) =>
    isVisible && <Menu.Item onClick={onClick}>{label}</Menu.Item>;
  const [canManage, canChangePublication] = [
    hasPermission("manageTemplates"),
    hasPermission("publishTemplates") && isPublished,
  ];
  return (
    <Menu position="bottom-end" width={210}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label={`More for ${name}`}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {renderItem(true, "Export the saved draft", () =>
          downloadSource(template).catch(({ message }) =>
            notifications.show({ color: "red", message }),
          ),
        )}
        {renderItem(canManage, "Duplicate", openDuplicateDialog)}
        {renderItem(canChangePublication && isActive, "Deactivate", () =>
          sendMutationAndNotify(
            DEACTIVATE,
            { id },
            `${name} takes no starts until it is activated.`,
          ),
        )}
        {renderItem(canChangePublication && !isActive, "Activate", () =>
          sendMutationAndNotify(ACTIVATE, { id }, `${name} is active.`),
        )}
        {renderItem(canChangePublication, "Unpublish", () =>
          sendMutationAndNotify(
            UNPUBLISH,
            { id },
            `${name} takes no starts until it is published.`,
          ),
        )}
        {renderItem(canManage && !isArchived, "Archive", () =>
          sendMutationAndNotify(ARCHIVE, { id }, `${name} is archived.`),
        )}
        {renderItem(canManage && isArchived, "Restore", () =>
          sendMutationAndNotify(RESTORE, { id }, `${name} is restored.`),
        )}
        {renderItem(canManage, "Delete", confirmDeletion)}
      </Menu.Dropdown>
    </Menu>
  );
}
