import { Group } from "@mantine/core";
import type { InstanceFilter } from "../api";
import { usePermissionCheck } from "../shell/viewer";
import { SelectFilter, SearchFilter, useEnumFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/states";
import { INSTANCE_STATUSES, PRIORITIES } from "../ui/status";
import { toOptions } from "../ui/text";
import { BulkActions } from "./BulkActions";
import { InstanceList } from "./InstanceList";
import { PERIODS, usePeriod } from "./periods";
import { TemplateFilter } from "./TemplateFilter";

const SORTS = [
  { value: "UPDATED_AT", label: "Last changed first" },
  { value: "PRIORITY", label: "Most urgent first" },
] as const;

export default function InstancesPage() {
  const hasPermission = usePermissionCheck();
  const status = useEnumFilter("status", INSTANCE_STATUSES);
  const priority = useEnumFilter("priority", PRIORITIES);
  const sort = useEnumFilter(
    "sort",
    SORTS.map(({ value }) => value),
  );
  const filter: InstanceFilter = {
    search: useFilter("search")[0],
    templateId: useFilter("template")[0],
    statuses: status && [status],
    priorities: priority && [priority],
    createdAfter: usePeriod().createdAfter,
  };
  const canRunBulkActions = ["pauseInstances", "retryInstances", "cancelInstances"].some(
    hasPermission,
  );
  return (
    <Page title="Instances" description="Every run of every template.">
      <Group gap="sm">
        <SearchFilter label="Search instances" />
        <SelectFilter name="status" label="Any status" options={toOptions(INSTANCE_STATUSES)} />
        <TemplateFilter />
        <SelectFilter name="priority" label="Any priority" options={toOptions(PRIORITIES)} />
        <SelectFilter name="days" label="Any time" options={PERIODS} />
        <SelectFilter name="sort" label="Newest first" options={[...SORTS]} />
      </Group>
      <InstanceList
        filter={filter}
        sort={sort}
        empty={
          <EmptyState title="No instance matches">
            Try fewer filters, or start a request.
          </EmptyState>
        }
        actions={canRunBulkActions ? BulkActions : undefined}
      />
    </Page>
  );
}
