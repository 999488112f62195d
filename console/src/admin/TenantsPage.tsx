import { IconBuilding } from "@tabler/icons-react";
import { sendMutationAndNotify, sendMutation, graphql, usePaginatedQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { StatusBadge } from "../ui/status";
import { Note, RelativeTime } from "../ui/text";
import { showSecret } from "./credentials";
import { ListPage, createDestructiveAction, createMenuColumn } from "./ListPage";

const TENANTS = graphql(`
  query Tenants($after: String) {
    tenants(after: $after) {
      nodes {
        id
        name
        active
        isFirst
        createdAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateTenant($input: TenantCreateInput!) {
    tenantCreate(input: $input) {
      secret
      userErrors {
        message
        field
      }
    }
  }
`);
const DISABLE = graphql(`
  mutation DisableTenant($id: ID!) {
    tenantDisable(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
const ENABLE = graphql(`
  mutation EnableTenant($id: ID!) {
    tenantEnable(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

const openCreateTenantDialog = () =>
  openFormDialog({
    title: "New tenant",
    text: "Next you are shown a token, with which its administrator signs in.",
    schema: {
      name: {
        required: true,
        label: "Organisation",
        helpText: "Its people give it when they sign in.",
      },
      adminName: { required: true, label: "Administrator's name" },
      adminEmail: { type: "email", required: true, label: "Administrator's email" },
    },
    submit: (input) => sendMutation(CREATE, { input }),
    onSuccess: showSecret,
  });

const DISABLE_WARNING =
  "Its people are locked out, and its triggers and timers hold. Nothing is deleted.";

export default function TenantsPage() {
  const tenants = usePaginatedQuery(TENANTS, {}, (result) => result.tenants);
  return (
    <ListPage
      title="Tenants"
      description="Each is an organisation with people, templates and instances of its own."
      icon={IconBuilding}
      createAction={["New tenant", openCreateTenantDialog]}
      rows={tenants}
      columns={[
        {
          title: "Name",
          cell: ({ name, isFirst }) => (
            <>
              <b>{name}</b>
              <Note>{isFirst && "Manages the others"}</Note>
            </>
          ),
        },
        {
          title: "Status",
          cell: ({ active }) => <StatusBadge value={active ? "ACTIVE" : "DISABLED"} />,
        },
        {
          title: "Added",
          hideOnMobile: true,
          cell: ({ createdAt }) => <RelativeTime timestamp={createdAt} />,
        },
        createMenuColumn<(typeof tenants.nodes)[number]>(({ id, name, active, isFirst }) => [
          active &&
            !isFirst &&
            createDestructiveAction("Disable", name, DISABLE_WARNING, () =>
              sendMutation(DISABLE, { id }),
            ),
          !active && ["Enable", () => sendMutationAndNotify(ENABLE, { id })],
        ]),
      ]}
    />
  );
}
