import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useCallback, useMemo, useState } from "react";
import { type UserError, graphql, sendGraphQLRequest } from "../api";
import type { StepType } from "../graph/stepTypes";
import { type JsonObject, isObject, startsWithPath } from "./document";
import { type Step, parseSteps } from "./steps";
import { useRenaming } from "./useRenaming";

const CHECK = graphql(`
  query DesignerCheck($input: TemplateInput!) {
    templateCheck(input: $input) {
      problems {
        message
        field
      }
      warnings {
        message
        field
      }
      definition
      source
    }
  }
`);

const CHECK_DELAY_MS = 300;
const MAX_UNDO_DEPTH = 200;

interface State {
  document: JsonObject;
  /** The text of the YAML editor. An edit in another tab clears it. */
  text?: string;
  /**
   * If `text` is unset: earlier YAML, whose comments and layout the server applies to `document`.
   */
  baseSource?: string;
  /** Whether `document` is stale, because `text` is invalid or the server has yet to parse it. */
  hasUnparsedText?: boolean;
}

interface History {
  past: State[];
  present: State;
  future: State[];
  /** Identifies the last edited input. Consecutive edits with the same key form one undo step. */
  coalesceKey?: string;
}

export interface Finding {
  message: string;
  field: string[];
  isProblem: boolean;
  stepId?: string;
}

export type Edit = (change: (document: JsonObject) => JsonObject, coalesceKey?: string) => void;

function pushState(
  { past, present, coalesceKey: previousCoalesceKey }: History,
  next: State,
  coalesceKey?: string,
): History {
  const shouldCoalesce = coalesceKey !== undefined && coalesceKey === previousCoalesceKey;
  return {
    past: shouldCoalesce ? past : [...past, present].slice(-MAX_UNDO_DEPTH),
    present: next,
    future: [],
    coalesceKey,
  };
}

const toTemplateInput = ({ text, document, baseSource }: State) =>
  text === undefined ? { definition: document, baseSource } : { source: text };

const getSource = (state: State) => state.text ?? state.baseSource;

/** The designer's wording for the server's problem at `field`, if that is a dangling target. */
function describeCutExit(step: Step | undefined, field: string[]) {
  const exit = step?.exits.find(
    ({ path, danglingTargets }) => danglingTargets.length && startsWithPath(field, path),
  );
  if (!exit) return undefined;
  const target = exit.targets[Number(field[exit.path.length] ?? 0)] ?? exit.danglingTargets[0];
  return `“${exit.label}” led to \`${target}\`, which is not in the template. Choose where it goes now.`;
}

function useCheck(state: State) {
  const [debouncedState] = useDebouncedValue(state, CHECK_DELAY_MS);
  const input = toTemplateInput(debouncedState);
  return useQuery({
    // Serialized, because React Query sorts a key's properties and the order of
    // form fields matters.
    queryKey: [
      "templateCheck",
      useMemo(() => JSON.stringify(toTemplateInput(debouncedState)), [debouncedState]),
    ],
    queryFn: async () => ({ input, ...(await sendGraphQLRequest(CHECK, { input })).templateCheck }),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
}

/** Holds the edited document, its undo history, and the server's validation result. */
export function useDraft(
  stepTypes: StepType[],
  document: JsonObject,
  baseSource?: string,
  text?: string,
) {
  const [history, setHistory] = useState<History>({
    past: [],
    present: { document, baseSource, text, hasUnparsedText: text !== undefined },
    future: [],
  });
  const { present } = history;
  const check = useCheck(present);
  const checkResult = check.data;
  const input = useMemo(() => toTemplateInput(present), [present]);
  const isChecked = useMemo(
    () => JSON.stringify(checkResult?.input) === JSON.stringify(toTemplateInput(present)),
    [checkResult, present],
  );
  if (present.hasUnparsedText && isChecked && isObject(checkResult?.definition)) {
    setHistory({ ...history, present: { document: checkResult.definition, text: present.text } });
  }

  const edit: Edit = useCallback((change, coalesceKey) => {
    setHistory((previous) => {
      const next = change(previous.present.document);
      if (next === previous.present.document) return previous;
      return pushState(
        previous,
        { document: next, baseSource: getSource(previous.present) },
        coalesceKey,
      );
    });
  }, []);

  const [uncommittedInputCount, setUncommittedInputCount] = useState(0);
  const registerUncommittedInput = useCallback(() => {
    setUncommittedInputCount((count) => count + 1);
    return () => setUncommittedInputCount((count) => count - 1);
  }, []);

  const renaming = useRenaming(
    input,
    (renamed, source) =>
      setHistory((previous) => pushState(previous, { document: renamed, baseSource: source })),
    registerUncommittedInput,
  );

  const findings = useMemo(() => {
    // The indexes in `field` refer to the checked document, which may differ from the current one.
    const steps = parseSteps(checkResult?.definition, stepTypes);
    const createFindingMapper =
      (isProblem: boolean) =>
      ({ message, field }: UserError): Finding => {
        const step = field?.[0] === "steps" ? steps[Number(field[1])] : undefined;
        return {
          message: (isProblem && describeCutExit(step, field ?? [])) || message,
          field: field ?? [],
          isProblem,
          stepId: step?.id,
        };
      };
    return checkResult
      ? [
          ...checkResult.problems.map(createFindingMapper(true)),
          ...checkResult.warnings.map(createFindingMapper(false)),
        ]
      : [];
  }, [checkResult, stepTypes]);

  return {
    document: present.document,
    hasUnparsedText: Boolean(present.hasUnparsedText),
    /** Undefined until the server has serialized `document`. */
    yaml:
      present.text ??
      (isChecked ? (checkResult?.source ?? JSON.stringify(present.document, null, 2)) : undefined),
    /** The YAML that the comments come from. Its values may be older than `document`. */
    commentSource: getSource(present),
    input,
    ...renaming,
    findings,
    isChecked,
    checkError: check.error,
    retryCheck: check.refetch,
    edit,
    /** True while an input holds typed text that is not in the document yet. */
    hasUncommittedInput: uncommittedInputCount > 0,
    registerUncommittedInput,
    /** The document, also when the server has yet to parse the typed YAML. */
    fetchDocument: async (): Promise<unknown> =>
      present.hasUnparsedText
        ? (await sendGraphQLRequest(CHECK, { input })).templateCheck.definition
        : present.document,
    /** Replaces the document and clears the history, so that Undo cannot revert a remote save. */
    reset: (saved: JsonObject, source?: string) =>
      setHistory({ past: [], present: { document: saved, baseSource: source }, future: [] }),
    setYaml: (yaml: string) =>
      setHistory((previous) =>
        pushState(
          previous,
          { document: previous.present.document, text: yaml, hasUnparsedText: true },
          "YAML",
        ),
      ),
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    undo: () =>
      setHistory((previous) => {
        const present = previous.past.at(-1);
        if (!present) return previous;
        const future = [previous.present, ...previous.future];
        return { past: previous.past.slice(0, -1), present, future };
      }),
    redo: () =>
      setHistory((previous) => {
        const [next, ...future] = previous.future;
        return next
          ? { past: [...previous.past, previous.present], present: next, future }
          : previous;
      }),
  };
}

export type Draft = ReturnType<typeof useDraft>;
