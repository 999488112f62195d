import { Button, Code, CopyButton, Group, List, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { CredentialFragment, RevokedCredentialFragment, UserError } from "../api";
import { graphql } from "../api";
import { openFormDialog } from "../forms/Form";
import { StatusBadge } from "../ui/status";
import type { Column } from "../ui/Table";
import { EmptyValue, RelativeTime } from "../ui/text";
import { createMenuColumn } from "./ListPage";

graphql(`
  fragment Credential on Credential {
    id
    name
    createdAt
    expiresAt
    revokedAt
    lastUsedAt
    createdBy {
      name
    }
  }
`);
graphql(`
  fragment RevokedCredential on Credential {
    id
    kind
    name
    user {
      name
    }
    createdBy {
      name
    }
  }
`);

export const EXPIRY_FIELD = {
  type: "datetime",
  label: "Expires",
  helpText: "Leave it empty for never.",
};

export const showSecret = ({ secret }: { secret?: string | null }) =>
  modals.open({
    title: "Copy it now",
    closeOnClickOutside: false,
    closeOnEscape: false,
    withCloseButton: false,
    children: (
      <Stack>
        <Text size="sm">It is not shown again. Keep it as you would a password.</Text>
        <Code block className="user-text" style={{ userSelect: "all" }}>
          {secret}
        </Code>
        <Group justify="flex-end" gap="xs">
          {/* Browsers have no clipboard API on plain HTTP. */}
          {isSecureContext && (
            <CopyButton value={secret ?? ""}>
              {({ copied, copy }) => (
                <Button variant="default" onClick={copy} data-autofocus>
                  {copied ? "Copied" : "Copy"}
                </Button>
              )}
            </CopyButton>
          )}
          <Button onClick={() => modals.closeAll()}>Done</Button>
        </Group>
      </Stack>
    ),
  });

function describeCredential({ kind, name, user, createdBy }: RevokedCredentialFragment) {
  const title = kind === "PASSWORD" ? "Password" : `${user ? "Token" : "API key"} “${name}”`;
  return `${title}${user ? ` of ${user.name}` : ""}${createdBy ? `, created by ${createdBy.name}` : ""}`;
}

type RevocationPayload = { revokedCredentials: RevokedCredentialFragment[] };
type RevokeCredential = (variables: {
  id: string;
  keepDerived: boolean;
}) => Promise<{ payload?: RevocationPayload; errors: UserError[] }>;

export function showRevokedCredentials(
  payload?: RevocationPayload,
  reason = "someone without the new permissions may know them",
) {
  if (!payload?.revokedCredentials.length) return;
  const modalId = modals.open({
    title: "Credentials revoked",
    closeOnClickOutside: false,
    children: (
      <Stack>
        <Text size="sm">
          The change is saved. These no longer work, because {reason}. Replace those that are still
          needed.
        </Text>
        <List size="sm">
          {payload.revokedCredentials.map((credential) => (
            <List.Item key={credential.id}>{describeCredential(credential)}</List.Item>
          ))}
        </List>
        <Button ml="auto" onClick={() => modals.close(modalId)}>
          Done
        </Button>
      </Stack>
    ),
  });
}

const confirmRevocation = ({ id, name }: CredentialFragment, revoke: RevokeCredential) =>
  openFormDialog({
    title: `Revoke ${name}?`,
    text: "Whatever uses it stops working at once. So do the tokens and API keys that were created with it, unless you keep them.",
    schema: {
      keepDerived: {
        type: "boolean",
        label: "Keep the tokens and API keys created with it",
        helpText: "Only if nobody else can have used it.",
      },
    },
    submitLabel: "Revoke",
    isDestructive: true,
    submit: ({ keepDerived }) => revoke({ id, keepDerived: keepDerived === true }),
    onSuccess: (payload) => showRevokedCredentials(payload, `they were created with “${name}”`),
  });

function getCredentialStatus({ revokedAt, expiresAt }: CredentialFragment) {
  if (revokedAt) return "REVOKED";
  return expiresAt && Date.parse(expiresAt) < Date.now() ? "EXPIRED" : "ACTIVE";
}

export const createCredentialColumns = <Row extends CredentialFragment>(
  revoke: RevokeCredential,
): Column<Row>[] => [
  { title: "Status", cell: (row) => <StatusBadge value={getCredentialStatus(row)} /> },
  { title: "Created by", hideOnMobile: true, cell: (row) => row.createdBy?.name ?? <EmptyValue /> },
  {
    title: "Last used",
    hideOnMobile: true,
    cell: (row) => <RelativeTime timestamp={row.lastUsedAt} />,
  },
  {
    title: "Expires",
    hideOnMobile: true,
    cell: (row) => <RelativeTime timestamp={row.expiresAt} />,
  },
  createMenuColumn<Row>((row) => [
    !row.revokedAt && ["Revoke", () => confirmRevocation(row, revoke)],
  ]),
];
