/** Renames run on the server, whose parser finds every condition and expression to update. */
import { useCallbackRef } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { createContext, use, useRef } from "react";
import { flushSync } from "react-dom";
import { type TemplateInput, graphql, sendGraphQLRequest } from "../api";
import type { JsonObject } from "./document";

const RENAME_STEP = graphql(`
  query DesignerRenameStep(
    $input: TemplateInput!
    $stepId: String!
    $newId: String!
    $newName: String!
  ) {
    result: templateRenameStep(input: $input, stepId: $stepId, newId: $newId, newName: $newName) {
      definition
      source
      userErrors {
        message
      }
    }
  }
`);
const RENAME_FIELD = graphql(`
  query DesignerRenameField(
    $input: TemplateInput!
    $stepId: String
    $path: [String!]!
    $newName: String!
  ) {
    result: templateRenameField(input: $input, stepId: $stepId, path: $path, newName: $newName) {
      definition
      source
      userErrors {
        message
      }
    }
  }
`);

type RenameArguments =
  | { stepId: string; newId: string; newName: string }
  | { stepId?: string; path: string[]; newName: string };

/** `onRenamed` runs in the same render as the change of the document. It never rejects. */
type Rename = (variables: RenameArguments, onRenamed?: () => void) => Promise<void>;

export const RenameContext = createContext<Rename>(null!);
export const useRename = () => use(RenameContext);

async function requestRename(input: TemplateInput, variables: RenameArguments) {
  const { result } = await ("path" in variables
    ? sendGraphQLRequest(RENAME_FIELD, { input, ...variables })
    : sendGraphQLRequest(RENAME_STEP, { input, ...variables }));
  if (result.userErrors.length) throw new Error(result.userErrors[0].message);
  return result;
}

/** `input` must keep its identity for as long as the draft does not change. */
export function useRenaming(
  input: TemplateInput,
  replaceDocument: (document: JsonObject, source?: string) => void,
  registerUncommittedInput: () => () => void,
) {
  const getInput = useCallbackRef(() => input);
  const queue = useRef(Promise.resolve());

  async function executeRename(variables: RenameArguments, onRenamed?: () => void) {
    const sentInput = getInput();
    const { definition, source } = await requestRename(sentInput, variables);
    // The response lacks any edit that was made during the request.
    if (getInput() !== sentInput) return executeRename(variables, onRenamed);
    flushSync(() => {
      replaceDocument(definition, source ?? undefined);
      onRenamed?.();
    });
  }

  const rename: Rename = useCallbackRef(async (variables, onRenamed) => {
    const unregister = registerUncommittedInput();
    queue.current = queue.current.then(async () => {
      try {
        await executeRename(variables, onRenamed);
      } catch (error) {
        const { message } = error as Error;
        notifications.show({ color: "red", title: "Not renamed", message });
      } finally {
        flushSync(unregister);
      }
    });
    await queue.current;
  });

  return { rename, waitForRenames: () => queue.current };
}
