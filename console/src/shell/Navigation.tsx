import { Badge, NavLink, Stack, Text } from "@mantine/core";
import {
  type Icon,
  IconActivity,
  IconApi,
  IconBuilding,
  IconCalendar,
  IconChartBar,
  IconHistory,
  IconInbox,
  IconKey,
  IconLayoutGrid,
  IconLock,
  IconSend,
  IconShieldCheck,
  IconSitemap,
  IconTicket,
  IconUser,
  IconUsersGroup,
} from "@tabler/icons-react";
import { useState } from "react";
import { NavLink as Link } from "react-router";
import { graphql, refetchQueries, useSubscription } from "../api";
import { INBOX } from "../tasks/InboxPage";
import { useLiveViewer } from "./useLiveViewer";
import { usePermissionCheck } from "./viewer";

const MY_TASKS = graphql(`
  subscription MyTasks {
    myTasks(first: 25) {
      totalCount
    }
  }
`);

type MenuEntry = [label: string, path: string, icon: Icon, ...anyOf: string[]];

const SECTIONS: Record<string, MenuEntry[]> = {
  Work: [
    ["Inbox", "/tasks", IconInbox],
    ["Catalog", "/catalog", IconLayoutGrid, "startWorkflow"],
    ["My requests", "/requests", IconSend, "viewOwn", "viewAllInstances"],
    ["Tickets", "/tickets", IconTicket],
  ],
  Monitor: [
    ["Dashboard", "/dashboard", IconChartBar, "viewAllInstances"],
    ["Instances", "/instances", IconActivity, "viewAllInstances"],
  ],
  Build: [
    ["Templates", "/templates", IconSitemap, "viewTemplates"],
    ["API explorer", "/explorer", IconApi, "viewTemplates", "viewAllInstances"],
  ],
  Administration: [
    ["People", "/admin/people", IconUser, "managePeople"],
    ["Groups", "/admin/groups", IconUsersGroup, "managePeople"],
    ["Roles", "/admin/roles", IconShieldCheck, "managePeople"],
    ["API keys", "/admin/keys", IconKey, "managePeople"],
    ["Secrets", "/admin/secrets", IconLock, "manageSecrets"],
    ["Calendars", "/admin/calendars", IconCalendar, "managePeople"],
    ["Tenants", "/admin/tenants", IconBuilding, "manageTenants"],
    ["Audit log", "/admin/audit", IconHistory, "viewAudit"],
  ],
};

const isEntryAllowed = (
  hasPermission: ReturnType<typeof usePermissionCheck>,
  [, , , ...permissions]: MenuEntry,
) => !permissions.length || permissions.some(hasPermission);

/** Whether the viewer has a permission for `path`. A single instance's page requires none. */
export function useCanOpenPath(path: string) {
  const hasPermission = usePermissionCheck();
  const entry = Object.values(SECTIONS)
    .flat()
    .find(([, pathPrefix]) => path.startsWith(pathPrefix));
  return !entry || isEntryAllowed(hasPermission, entry) || /^\/instances\/./.test(path);
}

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const hasPermission = usePermissionCheck();
  useLiveViewer();
  const [openTaskCount, setOpenTaskCount] = useState(0);
  useSubscription(MY_TASKS, {}, ({ myTasks }) => {
    setOpenTaskCount(myTasks.totalCount);
    void refetchQueries(INBOX);
  });
  return (
    <Stack gap="md" p="sm">
      {Object.entries(SECTIONS).map(([section, entries]) => {
        const allowedEntries = entries.filter((entry) => isEntryAllowed(hasPermission, entry));
        return (
          allowedEntries.length > 0 && (
            <div key={section}>
              <Text size="xs" fw={600} c="dimmed" px="sm" mb={4}>
                {section}
              </Text>
              {allowedEntries.map(([label, path, EntryIcon]) => (
                <NavLink
                  key={path}
                  component={Link}
                  to={path}
                  label={label}
                  py={6}
                  onClick={onNavigate}
                  leftSection={<EntryIcon size={18} stroke={1.7} />}
                  rightSection={
                    path === "/tasks" &&
                    openTaskCount > 0 && (
                      <Badge variant="filled" radius="xl" px={7}>
                        {openTaskCount}
                      </Badge>
                    )
                  }
                />
              ))}
            </div>
          )
        );
      })}
    </Stack>
  );
}
