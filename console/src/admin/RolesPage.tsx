import { Box, Checkbox, Stack } from "@mantine/core";
import { IconShieldCheck } from "@tabler/icons-react";
import { type RolesQuery, sendMutation, graphql, usePaginatedQuery, useGraphQLQuery } from "../api";
import { fetchAllNodes } from "../api/pagination";
import { openEditDialog } from "../forms/editDialog";
import { openFormDialog } from "../forms/Form";
import type { InputProps } from "../forms/schema";
import { Note, humanize } from "../ui/text";
import { showRevokedCredentials } from "./credentials";
import { ListPage, createDestructiveAction, createMenuColumn } from "./ListPage";

const ROLES = graphql(`
  query Roles($after: String) {
    roles(after: $after) {
      nodes {
        id
        name
        builtIn
        permissions
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const PERMISSIONS = graphql(`
  query Permissions {
    permissions {
      name
      description
    }
  }
`);
const CREATE = graphql(`
  mutation CreateRole($input: RoleCreateInput!) {
    roleCreate(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateRole($id: ID!, $input: RoleUpdateInput!) {
    roleUpdate(id: $id, input: $input) {
      revokedCredentials {
        ...RevokedCredential
      }
      userErrors {
        message
        field
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteRole($id: ID!) {
    roleDelete(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
type Role = RolesQuery["roles"]["nodes"][number];

const formatPermission = (permission: string) => humanize(permission.replace("workflows.", ""));

function PermissionsInput(props: InputProps) {
  const permissions = useGraphQLQuery(PERMISSIONS).data?.permissions ?? [];
  return (
    <Checkbox.Group {...props}>
      <Stack gap="xs" my="xs">
        {permissions.map(({ name, description }) => (
          <Checkbox
            key={name}
            value={name}
            label={formatPermission(name)}
            description={description}
          />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}

const schema = { name: { required: true }, permissions: { input: PermissionsInput, default: [] } };

const openCreateRoleDialog = (permissions?: string[]) =>
  openFormDialog({
    title: "New role",
    schema,
    initial: { permissions },
    submit: (input) => sendMutation(CREATE, { input }),
  });

const openEditRoleDialog = (role: Role) =>
  openEditDialog({
    title: `Edit ${role.name}`,
    schema,
    initial: role,
    async fetchCurrent() {
      const roles = await fetchAllNodes(ROLES, {}, (result) => result.roles);
      return roles.find(({ id }) => id === role.id);
    },
    submit: (input) => sendMutation(UPDATE, { id: role.id, input }),
    onSuccess: showRevokedCredentials,
  });

const formatPermissions = (permissions: string[]) => permissions.map(formatPermission).join(", ");

export default function RolesPage() {
  return (
    <ListPage
      title="Roles"
      description="A role is a set of permissions. People and API keys hold roles."
      icon={IconShieldCheck}
      createAction={["New role", () => openCreateRoleDialog()]}
      rows={usePaginatedQuery(ROLES, {}, (result) => result.roles)}
      columns={[
        {
          title: "Name",
          cell: ({ name, builtIn, permissions }) => (
            <>
              <b>{name}</b>
              <Note>{builtIn && "Built\u00a0in"}</Note>
              <Box hiddenFrom="md" mt={4}>
                <Note>{formatPermissions(permissions)}</Note>
              </Box>
            </>
          ),
        },
        {
          title: "Permissions",
          hideOnMobile: true,
          cell: ({ permissions }) => formatPermissions(permissions),
        },
        createMenuColumn<Role>((role) => [
          !role.builtIn && ["Edit", () => openEditRoleDialog(role)],
          ["Copy", () => openCreateRoleDialog(role.permissions)],
          !role.builtIn &&
            createDestructiveAction("Delete", role.name, "This can't be undone.", () =>
              sendMutation(DELETE, { id: role.id }),
            ),
        ]),
      ]}
    />
  );
}
