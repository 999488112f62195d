import { Button } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { ComponentType } from "react";
import { Navigate, createBrowserRouter } from "react-router";
import InboxPage from "../tasks/InboxPage";
import { NotFound } from "../ui/NotFound";
import { EmptyState, Loading } from "../ui/states";
import { Session } from "./Session";

// Lazy-loaded routes. A new first path segment must also be added to web/console.py.
const PAGES: Record<string, () => Promise<{ default: ComponentType }>> = {
  "tasks/:executionId": () => import("../tasks/TaskPage"),
  catalog: () => import("../catalog/CatalogPage"),
  "catalog/:id": () => import("../catalog/StartPage"),
  requests: () => import("../catalog/RequestsPage"),
  tickets: () => import("../tickets/TicketsPage"),
  "tickets/:id": () => import("../tickets/TicketPage"),
  dashboard: () => import("../dashboard/DashboardPage"),
  instances: () => import("../instances/InstancesPage"),
  "instances/:id": () => import("../instances/InstancePage"),
  templates: () => import("../designer/TemplatesPage"),
  "templates/:id": () => import("../designer/DesignerPage"),
  explorer: () => import("../explorer/ExplorerPage"),
  account: () => import("../admin/AccountPage"),
  "admin/people": () => import("../admin/PeoplePage"),
  "admin/groups": () => import("../admin/GroupsPage"),
  "admin/roles": () => import("../admin/RolesPage"),
  "admin/keys": () => import("../admin/KeysPage"),
  "admin/secrets": () => import("../admin/SecretsPage"),
  "admin/calendars": () => import("../admin/CalendarsPage"),
  "admin/tenants": () => import("../admin/TenantsPage"),
  "admin/audit": () => import("../admin/AuditPage"),
};

const errorElement = (
  <EmptyState icon={IconAlertTriangle} title="This page could not be shown">
    <p>Waypost may have been upgraded, or be out of reach.</p>
    <Button onClick={() => location.reload()}>Reload</Button>
  </EmptyState>
);

export const router = createBrowserRouter([
  {
    element: <Session />,
    errorElement,
    hydrateFallbackElement: <Loading />,
    children: [
      { index: true, element: <Navigate to="/tasks" replace /> },
      { path: "tasks", element: <InboxPage />, errorElement },
      ...Object.entries(PAGES).map(([path, load]) => ({
        path,
        errorElement,
        lazy: async () => ({ Component: (await load()).default }),
      })),
      { path: "*", element: <NotFound resourceName="page" /> },
    ],
  },
]);
