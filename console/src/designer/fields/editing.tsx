import { createContext, use, useLayoutEffect } from "react";
import {
  type JsonObject,
  type Path,
  getObject,
  startsWithPath,
  getValue,
  withValue,
} from "../document";
import type { StepType } from "../../graph/stepTypes";
import { TextWithCode } from "../../ui/TextWithCode";
import type { Step } from "../steps";
import type { Edit, Finding } from "../useDraft";
import type { Schema } from "./schema";
import { formatMember } from "./valueText";

export interface EditingState {
  document: JsonObject;
  steps: Step[];
  stepTypes: StepType[];
  edit: Edit;
  findings: Finding[];
  /** The schema of a whole template. */
  rootSchema: Schema;
  readOnly: boolean;
  /** Marks the draft as unsaved until the returned function is called. */
  registerUncommittedInput: () => () => void;
}

export const EditingContext = createContext<EditingState>(null!);
export const useEditing = () => use(EditingContext);

/** For an input that writes to the document on blur: counts its typed text as an unsaved change. */
export function useUncommittedInput(hasUncommittedText: boolean) {
  const { registerUncommittedInput } = useEditing();
  // A layout effect, so that a save in the same event as the blur sees the updated count.
  useLayoutEffect(
    () => (hasUncommittedText ? registerUncommittedInput() : undefined),
    [hasUncommittedText, registerUncommittedInput],
  );
}

const EXPRESSION_KEYS: Path = [
  "instructions",
  "message",
  "subject",
  "expression",
  "correlationKey",
  "items",
  "data",
  "prefillFields",
  "outputs",
  "businessKey",
  "value",
];
const LITERAL_KEYS: Path = ["formSchema", "triggerSchema", "triggers"];

/**
 * Under `actionConfig` any value may be an expression, and the action defines what each key means.
 */
export const isInAction = (path: Path) => path.includes("actionConfig");

export const takesExpressions = (path: Path) =>
  isInAction(path) ||
  (path.some((key) => EXPRESSION_KEYS.includes(key)) &&
    !path.some((key) => LITERAL_KEYS.includes(key)));

export interface FieldProps {
  path: Path;
  schema: Schema;
  label: string;
  required?: boolean;
  /** The title of the schema that declares this key. */
  parentTitle?: string;
  /**
   * Whether this is an entry of a list or map. Its label is hidden, and clearing it keeps the
   * entry.
   */
  isItem?: boolean;
}

export interface PropertiesProps {
  path: Path;
  schema: Schema;
  /** Only these keys, in this order. */
  only?: string[];
  except?: string[];
}

export function useField(path: Path) {
  const { document, edit, findings } = useEditing();
  const problems = findings.filter(
    ({ isProblem, field }) => isProblem && startsWithPath(field, path),
  );
  const directProblem = problems.find(({ field }) => field.length === path.length);
  return {
    value: getValue(document, path) ?? undefined,
    set: (value: unknown) => edit((previous) => withValue(previous, path, value)),
    /** Like `set`, but consecutive calls form one undo step. */
    setWhileTyping: (value: unknown) =>
      edit((previous) => withValue(previous, path, value), JSON.stringify(path)),
    error: problems[0] && <TextWithCode text={problems[0].message} />,
    directError: directProblem && <TextWithCode text={directProblem.message} />,
  };
}

/** The label and description of an input. */
export function getLabelProps({ label, schema, required, isItem }: FieldProps) {
  if (isItem) return { "aria-label": label };
  // Removes the prefix "For `type`: ", because a key is displayed only for the type that uses it.
  const text = schema.description?.replace(/^For `\w+`: (.)/, (_, first) => first.toUpperCase());
  return { label, withAsterisk: required, description: text && <TextWithCode text={text} /> };
}

/** Returns the data paths to suggest in an expression or a condition. */
export function listDataPaths({ document, steps }: EditingState): string[] {
  const getKeys = (...path: Path) => Object.keys(getObject(document, path));
  const stepPaths = steps.flatMap(({ name, typeInfo, path }) => {
    const action = getValue(document, [...path, "config", "actionType"]);
    const outputs = typeInfo.outputKeys.length
      ? typeInfo.outputKeys
      : action === "webhook"
        ? ["status", "body"]
        : getKeys(...path, "config", "formSchema");
    const variables =
      action === "update_field" ? getKeys(...path, "config", "actionConfig", "fields") : [];
    return [
      ...variables.map((key) => `variables${formatMember(key)}`),
      ...outputs.map((key) => `stepOutputs${formatMember(name)}${formatMember(key)}`),
    ];
  });
  const triggerPaths = getKeys("triggerSchema").map((key) => `trigger${formatMember(key)}`);
  return [
    ...new Set([...triggerPaths, "initiator.name", "initiator.email", "instance.id", ...stepPaths]),
  ];
}
