import { Button, Group } from "@mantine/core";
import { IconPlus, IconSend } from "@tabler/icons-react";
import { Link } from "react-router";
import { InstanceList } from "../instances/InstanceList";
import { usePermissionCheck, useViewer } from "../shell/viewer";
import { SelectFilter, SearchFilter, useEnumFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/states";
import { INSTANCE_STATUSES } from "../ui/status";
import { toOptions } from "../ui/text";

export default function RequestsPage() {
  const hasPermission = usePermissionCheck();
  const viewer = useViewer();
  const [search] = useFilter("search");
  const status = useEnumFilter("status", INSTANCE_STATUSES);
  return (
    <Page
      title="My requests"
      description="What you have asked for, and how far it has come."
      actions={
        hasPermission("startWorkflow") && (
          <Button component={Link} to="/catalog" leftSection={<IconPlus size={16} />}>
            New request
          </Button>
        )
      }
    >
      <Group gap="sm">
        <SearchFilter label="Search my requests" />
        <SelectFilter name="status" label="Any status" options={toOptions(INSTANCE_STATUSES)} />
      </Group>
      <InstanceList
        filter={{ initiatorId: viewer.id, search, statuses: status && [status] }}
        empty={
          <EmptyState
            icon={IconSend}
            title={search || status ? "No request matches" : "No requests yet"}
          >
            Requests that you start from the catalog appear here.
          </EmptyState>
        }
      />
    </Page>
  );
}
