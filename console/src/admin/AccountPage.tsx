import { Button, Group, Text } from "@mantine/core";
import { IconKey } from "@tabler/icons-react";
import { sendMutation, graphql, usePaginatedQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { useViewer } from "../shell/viewer";
import { Page } from "../ui/Page";
import { DescriptionList, Panel } from "../ui/Panel";
import { EmptyState } from "../ui/states";
import { Table } from "../ui/Table";
import { formatDateTime } from "../ui/text";
import { openDelegationDialog, openPasswordDialog, clearDelegation } from "./account";
import { EXPIRY_FIELD, createCredentialColumns, showSecret } from "./credentials";

const TOKENS = graphql(`
  query Tokens($after: String) {
    tokens(after: $after) {
      nodes {
        ...Credential
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateToken($input: TokenCreateInput!) {
    tokenCreate(input: $input) {
      secret
      userErrors {
        message
        field
      }
    }
  }
`);
const REVOKE = graphql(`
  mutation RevokeToken($id: ID!, $keepDerived: Boolean!) {
    tokenRevoke(id: $id, keepDerived: $keepDerived) {
      revokedCredentials {
        ...RevokedCredential
      }
      userErrors {
        message
      }
    }
  }
`);
const SMALL_BUTTON_PROPS = { variant: "default", size: "xs" };

const openCreateTokenDialog = () =>
  openFormDialog({
    title: "New token",
    schema: { name: { required: true }, expiresAt: EXPIRY_FIELD },
    submit: (input) => sendMutation(CREATE, { input }),
    onSuccess: showSecret,
  });

export default function AccountPage() {
  const viewer = useViewer();
  const { delegation, hasPassword } = viewer;
  const tokens = usePaginatedQuery(TOKENS, {}, (result) => result.tokens);
  return (
    <Page title="Account" width={800}>
      <Panel
        title="Profile"
        actions={
          <Button {...SMALL_BUTTON_PROPS} onClick={() => openPasswordDialog(viewer, hasPassword)}>
            {hasPassword ? "Change password" : "Set a password"}
          </Button>
        }
      >
        <DescriptionList
          items={[
            ["Name", viewer.name],
            ["Email", viewer.email],
          ]}
        />
      </Panel>
      <Panel
        title="Out of office"
        actions={
          <Group gap="xs">
            {delegation && (
              <Button {...SMALL_BUTTON_PROPS} onClick={() => clearDelegation(viewer)}>
                I am back
              </Button>
            )}
            <Button {...SMALL_BUTTON_PROPS} onClick={() => openDelegationDialog(viewer)}>
              {delegation ? "Change" : "Choose a stand-in"}
            </Button>
          </Group>
        }
      >
        <Text size="sm" c={delegation ? undefined : "dimmed"}>
          {delegation
            ? `${delegation.delegate.name} stands in for you from ${formatDateTime(delegation.startsAt)} until ${formatDateTime(delegation.endsAt)}.`
            : "While you are away, a colleague can act on your tasks. The history names you both."}
        </Text>
      </Panel>
      <Panel
        title="Personal tokens"
        actions={
          <Button {...SMALL_BUTTON_PROPS} onClick={openCreateTokenDialog}>
            New token
          </Button>
        }
      >
        <Table
          label="Tokens"
          rows={tokens}
          empty={
            <EmptyState icon={IconKey} title="No tokens">
              With a token, a script or the command line acts as you.
            </EmptyState>
          }
          columns={[
            { title: "Name", cell: ({ name }) => name },
            ...createCredentialColumns((variables) => sendMutation(REVOKE, variables)),
          ]}
        />
      </Panel>
    </Page>
  );
}
