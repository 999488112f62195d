import { ActionIcon, Button, Group, Modal, Text, Title } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { IconArrowBackUp, IconArrowForwardUp, IconChevronLeft } from "@tabler/icons-react";
import { Link, useBlocker } from "react-router";
import type { DesignerTemplateFragment } from "../api";
import { usePermissionCheck } from "../shell/viewer";
import { DraftNotices } from "./DraftNotices";
import { TemplateMenu, TemplateStatus } from "./TemplateMenu";
import type { Draft } from "./useDraft";
import type { Saving } from "./useSaving";

function LeaveGuard({ isDirty }: { isDirty: boolean }) {
  const blocker = useBlocker(
    ({ nextLocation, historyAction }) =>
      isDirty && (historyAction === "POP" || !nextLocation.state?.unguarded),
  );
  useWindowEvent("beforeunload", (event) => isDirty && event.preventDefault());
  return (
    <Modal
      opened={blocker.state === "blocked"}
      onClose={() => blocker.reset?.()}
      title="Leave without saving?"
    >
      <Text size="sm">Your changes to this template will be lost.</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" data-autofocus onClick={() => blocker.reset?.()}>
          Keep editing
        </Button>
        <Button color="red" onClick={() => blocker.proceed?.()}>
          Discard changes
        </Button>
      </Group>
    </Modal>
  );
}

interface Props {
  name: string;
  template?: DesignerTemplateFragment;
  draft: Draft;
  saving: Saving;
}

export function Toolbar({ name, template, draft, saving }: Props) {
  const hasPermission = usePermissionCheck();
  const canManage = hasPermission("manageTemplates");
  const { isDirty, isSaved, pendingAction } = saving;
  const isPublishedUnchanged = isSaved && template?.isPublished && !template.hasUnpublishedChanges;
  useHotkeys([
    ["mod+Z", draft.undo],
    ["mod+shift+Z", draft.redo],
    ["mod+Y", draft.redo],
  ]);
  useHotkeys(canManage ? [["mod+S", saving.save]] : [], []);
  const getSaveStatusText = () => {
    if (!canManage) return "Read only";
    if (isDirty) return "Unsaved changes";
    return (
      isSaved &&
      (template?.isPublished && !isPublishedUnchanged ? "Saved, not yet published" : "Saved")
    );
  };
  return (
    <>
      <Group px="sm" pt="xs" gap="xs" justify="space-between">
        <Group gap="xs" wrap="nowrap" miw={0} flex="1 1 280px">
          <ActionIcon
            component={Link}
            to="/templates"
            variant="subtle"
            color="gray"
            aria-label="Back to templates"
          >
            <IconChevronLeft size={18} />
          </ActionIcon>
          <Title order={1} size="1.15rem" lineClamp={1}>
            {name}
          </Title>
          <TemplateStatus template={template} />
        </Group>
        <Group gap={6} ml="auto" wrap="nowrap">
          <Text component="output" size="xs" c="dimmed" mr={4}>
            {getSaveStatusText()}
          </Text>
          {canManage && (
            <>
              <ActionIcon
                variant="default"
                size={30}
                aria-label="Undo"
                title="Undo"
                disabled={!draft.canUndo}
                onClick={draft.undo}
              >
                <IconArrowBackUp size={17} />
              </ActionIcon>
              <ActionIcon
                variant="default"
                size={30}
                aria-label="Redo"
                title="Redo"
                disabled={!draft.canRedo}
                onClick={draft.redo}
              >
                <IconArrowForwardUp size={17} />
              </ActionIcon>
              <Button
                variant="default"
                size="xs"
                disabled={isSaved}
                loading={pendingAction === "save"}
                onClick={saving.save}
              >
                Save
              </Button>
            </>
          )}
          {hasPermission("publishTemplates") && (
            <Button
              size="xs"
              disabled={isPublishedUnchanged}
              loading={pendingAction === "publish"}
              onClick={saving.publish}
            >
              Publish
            </Button>
          )}
          {template && <TemplateMenu template={template} />}
        </Group>
      </Group>
      {canManage && <DraftNotices saving={saving} revision={template?.revision} />}
      <LeaveGuard isDirty={isDirty} />
    </>
  );
}
