import { Code } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import { sendMutation, graphql, usePaginatedQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { RelativeTime } from "../ui/text";
import { ListPage, createDestructiveAction, createMenuColumn } from "./ListPage";

const SECRETS = graphql(`
  query Secrets($after: String) {
    secrets(after: $after) {
      nodes {
        id
        name
        updatedAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const SET = graphql(`
  mutation SetSecret($input: SecretInput!) {
    secretSet(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteSecret($name: String!) {
    secretDelete(name: $name) {
      userErrors {
        message
      }
    }
  }
`);

const openSecretDialog = (name?: string) =>
  openFormDialog({
    title: name ? `Replace ${name}` : "New secret",
    text: name && "The stored value is overwritten, and can't be restored.",
    schema: {
      ...(!name && { name: { required: true, placeholder: "SUPPLIER_TOKEN" } }),
      value: { type: "password", required: true },
    },
    submit: (input) => sendMutation(SET, { input: { name, ...input, overwrite: !!name } }),
    successMessage: "The secret is stored.",
  });

export default function SecretsPage() {
  return (
    <ListPage
      title="Secrets"
      description="Actions use these. They are stored encrypted, and nobody can read them back."
      icon={IconLock}
      createAction={["New secret", () => openSecretDialog()]}
      rows={usePaginatedQuery(SECRETS, {}, (result) => result.secrets)}
      columns={[
        { title: "Name", cell: ({ name }) => <b className="user-text">{name}</b> },
        {
          title: "In a template",
          hideOnMobile: true,
          cell: ({ name }) => <Code>{`{{ secrets.${name} }}`}</Code>,
        },
        { title: "Changed", cell: ({ updatedAt }) => <RelativeTime timestamp={updatedAt} /> },
        createMenuColumn<{ name: string }>(({ name }) => [
          ["Replace", () => openSecretDialog(name)],
          createDestructiveAction("Delete", name, "Actions that use it will fail.", () =>
            sendMutation(DELETE, { name }),
          ),
        ]),
      ]}
    />
  );
}
