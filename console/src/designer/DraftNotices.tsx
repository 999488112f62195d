import { Alert, Button, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type DesignerTemplateFragment, graphql, useGraphQLQuery } from "../api";
import { useViewer } from "../shell/viewer";
import { summarizeDifferences } from "./changeSummary";
import type { Saving } from "./useSaving";

const REMOTE_CHANGE = graphql(`
  query DesignerRemoteChange($id: ID!, $definition: JSON!) {
    template(id: $id) {
      draftSavedBy {
        id
        name
      }
      diffFrom(definition: $definition) {
        kind
        path
        stepName
      }
    }
  }
`);

/** Names who saved the remote draft, and summarizes its differences from `base`. */
function RemoteChange({ base }: { base: DesignerTemplateFragment }) {
  const viewer = useViewer();
  const template = useGraphQLQuery(REMOTE_CHANGE, { id: base.id, definition: base.definition }).data
    ?.template;
  const author = template?.draftSavedBy;
  const subject = author?.id === viewer.id ? "You" : (author?.name ?? "Somebody");
  const summary = summarizeDifferences(template?.diffFrom ?? []);
  return `${subject} saved a newer draft${summary && `: ${summary}`}.`;
}

function Notice({
  color,
  text,
  children,
}: {
  color: string;
  text: ReactNode;
  children: ReactNode;
}) {
  return (
    <Alert color={color} mx="sm" mt="xs" py="xs" flex="none">
      <Group gap="xs">
        <Text size="sm" flex="1 1 240px" component="div">
          {text}
        </Text>
        {children}
      </Group>
    </Alert>
  );
}

/**
 * Reports a remote change or deletion of the open template. A new `revision` refetches the summary.
 */
export function DraftNotices({ saving, revision }: { saving: Saving; revision?: number }) {
  const { isDeleted, conflict, remoteChange } = saving;
  if (isDeleted) {
    return (
      <Notice color="yellow" text="This template was deleted. Your draft is still here.">
        <Button
          variant="default"
          size="xs"
          loading={Boolean(saving.pendingAction)}
          onClick={saving.save}
        >
          Save as a new template
        </Button>
      </Notice>
    );
  }
  if (conflict) {
    return (
      <Notice
        color="yellow"
        text={
          <>
            <RemoteChange key={revision} base={conflict.base} /> Loading it discards your unsaved
            changes. Keeping yours overwrites it when you save.
          </>
        }
      >
        <Button variant="default" size="xs" onClick={conflict.loadRemoteDraft}>
          Load that draft
        </Button>
        <Button variant="default" size="xs" onClick={conflict.keepLocalDraft}>
          Keep mine
        </Button>
      </Notice>
    );
  }
  return (
    remoteChange && (
      <Notice
        color="blue"
        text={
          <>
            <RemoteChange key={revision} base={remoteChange.base} /> You are now editing that draft.
          </>
        }
      >
        <Button variant="default" size="xs" onClick={remoteChange.dismiss}>
          Dismiss
        </Button>
      </Notice>
    )
  );
}
