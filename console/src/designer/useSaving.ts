import { useCallbackRef } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type DesignerTemplateFragment, type UserError, sendMutation, graphql } from "../api";
import { formatCount } from "../ui/text";
import { type JsonObject, getText } from "./document";
import { confirmTemplateName } from "./templateNames";
import type { Draft } from "./useDraft";
import { useTemplateCreation } from "./useTemplateCreation";

graphql(`
  fragment DesignerTemplate on Template {
    ...TemplateState
    revision
    definition
    source
    webhookUrl
  }
`);
const UPDATE = graphql(`
  mutation DesignerUpdate($id: ID!, $input: TemplateInput!, $revision: Int!) {
    templateUpdate(id: $id, input: $input, expectedRevision: $revision, allowInvalid: true) {
      template {
        ...DesignerTemplate
      }
      userErrors {
        code
        message
      }
    }
  }
`);
const PUBLISH = graphql(`
  mutation DesignerPublish($id: ID!, $revision: Int!) {
    templatePublish(id: $id, expectedRevision: $revision) {
      template {
        latestVersion
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const BLANK_TEMPLATE: JsonObject = { name: "Untitled process", steps: [] };

const CONFLICT = {
  code: "VERSION_CONFLICT",
  message: "Somebody saved a newer draft. Choose which draft to keep first.",
};

function notifyFailure(title: string, errors: UserError[]): undefined {
  const areProblemsListed =
    errors[0].code === "INVALID_TEMPLATE" || errors[0].code === "INVALID_STEP_CONDITIONS";
  const message = areProblemsListed
    ? `Mend the ${formatCount(errors.length, "problem")} listed below first.`
    : (errors[0].code === CONFLICT.code ? CONFLICT : errors[0]).message;
  notifications.show({ color: "red", title, message });
}

/** Names and tags are written to the document on blur, which a keyboard shortcut does not cause. */
function commitFocusedInput() {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement)) return;
  flushSync(() => input.blur());
  input.focus();
}

const isSameDocument = (first: unknown, second: unknown) =>
  JSON.stringify(first) === JSON.stringify(second);

/**
 * `template` is the latest server state, which may include another user's save.
 * `deletedId` is the id in the URL, if the server no longer has that template.
 */
export function useSaving(
  draft: Draft,
  template: DesignerTemplateFragment | undefined,
  deletedId: string | undefined,
  onCreated: (id: string) => void,
) {
  // The saved draft that the edits began from.
  const [base, setBase] = useState(template);
  // The saved draft that was on the screen before a newer one was loaded automatically.
  const [replacedBase, setReplacedBase] = useState<DesignerTemplateFragment>();
  // `draft.commentSource` when `base` was loaded or saved.
  const [savedCommentSource, setSavedCommentSource] = useState(template?.source);
  const [pendingAction, setPendingAction] = useState<"save" | "publish">();
  const isRunning = useRef(false);
  const createTemplate = useTemplateCreation();
  const hasDocumentChanged = useMemo(
    () => !isSameDocument(draft.document, base?.definition ?? BLANK_TEMPLATE),
    [draft.document, base],
  );
  const isDeleted = base !== undefined && base.id === deletedId;
  const hasNewComments = ![savedCommentSource, base?.source].includes(draft.commentSource);
  const isDirty =
    hasDocumentChanged ||
    hasNewComments ||
    draft.hasUnparsedText ||
    draft.hasUncommittedInput ||
    isDeleted;
  // During a save, the newer revision may be the one that this save is writing.
  const newerTemplate =
    !pendingAction && template && template.id === base?.id && template.revision > base.revision
      ? template
      : undefined;

  function setSavedBase(saved: DesignerTemplateFragment) {
    setBase(saved);
    setSavedCommentSource(draft.commentSource);
  }

  function loadRemoteDraft() {
    setBase(newerTemplate);
    setSavedCommentSource(newerTemplate?.source);
    draft.reset(newerTemplate?.definition, newerTemplate?.source);
  }
  if (newerTemplate && newerTemplate.source === draft.yaml) {
    // The drafts are identical, as after a save whose response was lost, so there is no conflict.
    setSavedBase(newerTemplate);
  } else if (newerTemplate && !isDirty) {
    setReplacedBase(replacedBase ?? base);
    loadRemoteDraft();
  }

  async function updateDraft({ id, revision }: DesignerTemplateFragment) {
    const { payload, errors } = await sendMutation(UPDATE, { id, input: draft.input, revision });
    if (!payload?.template) return notifyFailure("Not saved", errors);
    setSavedBase(payload.template);
    setReplacedBase(undefined);
    return payload.template;
  }

  async function saveDraft() {
    if (base && !isDirty) return base;
    if (newerTemplate) return notifyFailure("Not saved", [CONFLICT]);
    if (draft.hasUncommittedInput) {
      return notifyFailure("Not saved", [
        { message: "Correct the name that is marked in the panel first." },
      ]);
    }
    const name = getText(await draft.fetchDocument(), ["name"]);
    if (base && !isDeleted) {
      const isConfirmed = name === base.name || (await confirmTemplateName(name, base.id));
      return isConfirmed ? updateDraft(base) : undefined;
    }
    const result = await createTemplate(draft.input, name);
    if (!result) return undefined;
    const created = result.payload?.template;
    if (!created) return notifyFailure("Not saved", result.errors);
    setSavedBase(created);
    onCreated(created.id);
    return result.isCurrent ? created : updateDraft(created);
  }

  async function publishDraft() {
    const saved = await saveDraft();
    if (!saved) return;
    const { payload, errors } = await sendMutation(PUBLISH, {
      id: saved.id,
      revision: saved.revision,
    });
    if (!payload?.template) return notifyFailure("Not published", errors);
    notifications.show({
      color: "teal",
      message: `Version ${payload.template.latestVersion} is published.`,
    });
  }

  // Reads the draft of the latest render, which includes what `commitFocusedInput` wrote.
  const executeAction = useCallbackRef((action: typeof pendingAction) =>
    action === "save" ? saveDraft() : publishDraft(),
  );

  async function runExclusively(action: typeof pendingAction) {
    if (isRunning.current) return;
    isRunning.current = true;
    commitFocusedInput();
    setPendingAction(action);
    try {
      await draft.waitForRenames();
      await executeAction(action);
    } catch (error) {
      notifyFailure("Not saved", [error as Error]);
    }
    isRunning.current = false;
    setPendingAction(undefined);
  }

  return {
    isDirty,
    isSaved: base !== undefined && !isDirty,
    isDeleted,
    pendingAction,
    save: () => runExclusively("save"),
    publish: () => runExclusively("publish"),
    conflict: newerTemplate &&
      base && { base, loadRemoteDraft, keepLocalDraft: () => setBase(newerTemplate) },
    remoteChange: replacedBase && { base: replacedBase, dismiss: () => setReplacedBase(undefined) },
  };
}

export type Saving = ReturnType<typeof useSaving>;
