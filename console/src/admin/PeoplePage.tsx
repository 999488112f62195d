import { IconUser } from "@tabler/icons-react";
import {
  type UsersQuery,
  sendMutationAndNotify,
  sendMutation,
  graphql,
  sendGraphQLRequest,
  usePaginatedQuery,
} from "../api";
import { openEditDialog } from "../forms/editDialog";
import { openFormDialog } from "../forms/Form";
import { GroupsInput } from "../forms/people";
import type { FormSchema } from "../forms/schema";
import { useViewer } from "../shell/viewer";
import { SelectFilter, SearchFilter, useFilter } from "../ui/filters";
import { StatusBadge } from "../ui/status";
import { RowLink } from "../ui/Table";
import { Note, EmptyValue } from "../ui/text";
import { openDelegationDialog, openPasswordDialog, clearDelegation } from "./account";
import { confirmDeactivation } from "./deactivation";
import { showRevokedCredentials } from "./credentials";
import { describeDelegation } from "./delegation";
import { ListPage, createMenuColumn } from "./ListPage";
import { useRoleNames } from "./roleNames";

const USERS = graphql(`
  query Users($search: String, $role: String, $after: String) {
    users(search: $search, role: $role, after: $after) {
      nodes {
        id
        name
        email
        timezone
        active
        password {
          createdBy {
            id
            name
          }
        }
        manager {
          id
          name
        }
        roles {
          name
        }
        groups {
          name
        }
        delegation {
          delegate {
            id
            name
          }
          startsAt
          endsAt
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const MEMBERSHIPS = graphql(`
  query UserMemberships($id: ID!) {
    user(id: $id) {
      roles {
        name
      }
      groups {
        name
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateUser($input: UserCreateInput!) {
    userCreate(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateUser($id: ID!, $input: UserUpdateInput!) {
    userUpdate(id: $id, input: $input) {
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
const REACTIVATE = graphql(`
  mutation ReactivateUser($id: ID!) {
    userReactivate(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
type User = UsersQuery["users"]["nodes"][number];

const getNames = (records: { name: string }[]) => records.map(({ name }) => name);

async function fetchMemberships(id: string) {
  const { user } = await sendGraphQLRequest(MEMBERSHIPS, { id });
  return user ? { roles: getNames(user.roles), groups: getNames(user.groups) } : undefined;
}

export default function PeoplePage() {
  const viewer = useViewer();
  const [search] = useFilter("search");
  const [role] = useFilter("role");
  const roles = useRoleNames();
  const schema: FormSchema = {
    name: { required: true },
    email: { type: "email", required: true },
    roles: { type: "multiselect", options: roles, default: ["member"] },
    groups: { input: GroupsInput },
    managerId: { type: "user", label: "Manager" },
    timezone: {
      label: "Time zone",
      required: true,
      default: Intl.DateTimeFormat().resolvedOptions().timeZone,
    },
  };
  const openCreateUserDialog = () =>
    openFormDialog({
      title: "Add a person",
      schema,
      submit: (input) => sendMutation(CREATE, { input }),
    });
  const openEditUserDialog = (user: User) =>
    openEditDialog({
      title: `Edit ${user.name}`,
      schema,
      initial: {
        ...user,
        roles: getNames(user.roles),
        groups: getNames(user.groups),
        managerId: user.manager?.id,
      },
      fetchCurrent: () => fetchMemberships(user.id),
      submit: (input) => sendMutation(UPDATE, { id: user.id, input }),
      onSuccess: showRevokedCredentials,
    });
  return (
    <ListPage
      title="People"
      description="Who can sign in, with their roles, groups and managers."
      icon={IconUser}
      createAction={["Add a person", openCreateUserDialog]}
      filters={
        <>
          <SearchFilter label="Search people" />
          <SelectFilter
            name="role"
            label="Any role"
            options={roles.map((value) => ({ value, label: value }))}
          />
        </>
      }
      rows={usePaginatedQuery(USERS, { search, role }, (result) => result.users)}
      columns={[
        {
          title: "Name",
          cell: (user) => (
            <>
              <RowLink onClick={() => openEditUserDialog(user)}>{user.name}</RowLink>
              <Note>{user.email}</Note>
            </>
          ),
        },
        {
          title: "Roles",
          hideOnMobile: true,
          cell: (user) => getNames(user.roles).join(", ") || <EmptyValue />,
        },
        {
          title: "Groups",
          hideOnMobile: true,
          cell: (user) => getNames(user.groups).join(", ") || <EmptyValue />,
        },
        {
          title: "Manager",
          hideOnMobile: true,
          cell: (user) => user.manager?.name ?? <EmptyValue />,
        },
        {
          title: "Status",
          cell: ({ id, active, delegation, password }) => (
            <>
              <StatusBadge value={active ? "ACTIVE" : "DEACTIVATED"} />
              <Note>{delegation && describeDelegation(delegation)}</Note>
              {password?.createdBy && password.createdBy.id !== id && (
                <Note>Password set by {password.createdBy.name}</Note>
              )}
            </>
          ),
        },
        createMenuColumn<User>((user) => [
          ["Edit", () => openEditUserDialog(user)],
          [
            "Set a password",
            () => openPasswordDialog(user, user.id === viewer.id && viewer.hasPassword),
          ],
          ["Out of office", () => openDelegationDialog(user)],
          !!user.delegation && ["Back in office", () => clearDelegation(user)],
          user.active
            ? ["Deactivate", () => confirmDeactivation(user)]
            : ["Reactivate", () => sendMutationAndNotify(REACTIVATE, { id: user.id })],
        ]),
      ]}
    />
  );
}
