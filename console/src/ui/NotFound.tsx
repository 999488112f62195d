import { IconMapOff } from "@tabler/icons-react";
import { Page } from "./Page";
import { EmptyState } from "./states";

export const NotFound = ({ resourceName }: { resourceName: string }) => (
  <Page title="Not found">
    <EmptyState icon={IconMapOff} title={`There is no such ${resourceName}`}>
      It may have been removed, or you may not have access to it.
    </EmptyState>
  </Page>
);
