import { IconKey } from "@tabler/icons-react";
import { sendMutation, graphql, usePaginatedQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { Note } from "../ui/text";
import { EXPIRY_FIELD, createCredentialColumns, showSecret } from "./credentials";
import { ListPage } from "./ListPage";
import { useRoleNames } from "./roleNames";

const KEYS = graphql(`
  query Keys($after: String) {
    apiKeys(after: $after) {
      nodes {
        ...Credential
        role {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateKey($input: ApiKeyCreateInput!) {
    apiKeyCreate(input: $input) {
      secret
      userErrors {
        message
        field
      }
    }
  }
`);
const REVOKE = graphql(`
  mutation RevokeKey($id: ID!, $keepDerived: Boolean!) {
    apiKeyRevoke(id: $id, keepDerived: $keepDerived) {
      revokedCredentials {
        ...RevokedCredential
      }
      userErrors {
        message
      }
    }
  }
`);

export default function KeysPage() {
  const roles = useRoleNames();
  const openCreateKeyDialog = () =>
    openFormDialog({
      title: "New API key",
      schema: {
        name: { required: true },
        role: { type: "select", options: roles, required: true, default: "member" },
        expiresAt: EXPIRY_FIELD,
      },
      submit: (input) => sendMutation(CREATE, { input }),
      onSuccess: showSecret,
    });
  return (
    <ListPage
      title="API keys"
      description="With a key, another system acts in a role of your choice."
      icon={IconKey}
      createAction={["New key", openCreateKeyDialog]}
      rows={usePaginatedQuery(KEYS, {}, (result) => result.apiKeys)}
      columns={[
        {
          title: "Name",
          cell: ({ name, role }) => (
            <>
              {name}
              <Note>{role?.name}</Note>
            </>
          ),
        },
        ...createCredentialColumns((variables) => sendMutation(REVOKE, variables)),
      ]}
    />
  );
}
