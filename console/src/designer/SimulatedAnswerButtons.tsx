import { Button, Group } from "@mantine/core";
import { type AnswerKind, parseJson } from "../api";
import { openFormDialog } from "../forms/Form";
import type { FormSchema, Values } from "../forms/schema";
import { type JsonObject, getList, getObject, getValue } from "./document";
import { useEditing } from "./fields/editing";
import type { Step } from "./steps";

export const JSON_FIELD = { json: { type: "textarea", label: "Data, as JSON", default: "{}" } };
export const INVALID_JSON_RESULT = {
  errors: [{ message: 'This is not valid JSON, such as {"id": 7}.', field: ["json"] }],
};

export function parseJsonField({ json }: Values) {
  try {
    return parseJson(json || "{}");
  } catch {
    return undefined;
  }
}

function promptForValue(
  title: string,
  schema: FormSchema,
  onSubmit: (value: unknown) => void,
  initial?: Values,
) {
  async function submit(values: Values) {
    const value = schema === JSON_FIELD ? parseJsonField(values) : values;
    if (value === undefined) return INVALID_JSON_RESULT;
    onSubmit(value);
    return { errors: [] };
  }
  openFormDialog({ title, schema, initial, submitLabel: "Go on", submit });
}

/** Buttons that supply the input of a person, an event or an action to `step` in a simulation. */
export function SimulatedAnswerButtons({
  step,
  prefill,
  canWait,
  onAnswer,
}: {
  step: Step;
  prefill?: Values;
  /** Whether a deadline or a timer would fall due if this step got no answer. */
  canWait: boolean;
  onAnswer: (answer: JsonObject) => void;
}) {
  const { document } = useEditing();
  const config = getObject(document, [...step.path, "config"]);
  const createJsonPrompt = (key: string) => () =>
    promptForValue(step.name, JSON_FIELD, (value) => onAnswer({ [key]: value }));
  const comment = "Simulated";
  const checkedLabels = getList(config, ["checklist"]).map(
    (entry) => getValue(entry, ["label"]) ?? entry,
  );
  const buttonsByAnswerKind: Partial<Record<AnswerKind, Record<string, () => void>>> = {
    DECISION: {
      Approve: () => onAnswer({ decision: "APPROVED", comment }),
      Reject: () => onAnswer({ decision: "REJECTED", comment }),
    },
    COMPLETION: { Complete: () => onAnswer({ checked: checkedLabels }) },
    FORM: {
      "Fill in": () =>
        promptForValue(
          step.name,
          config.formSchema as FormSchema,
          (data) => onAnswer({ data }),
          prefill,
        ),
    },
    EVENT: { "Send the event": createJsonPrompt("data") },
  };
  const { answerKind } = step.typeInfo;
  const answerButtons = (answerKind && buttonsByAnswerKind[answerKind]) ?? {
    "Set its result": createJsonPrompt("output"),
    "Make it fail": () => onAnswer({ error: { code: "ACTION_FAILED" } }),
  };
  const hasTimeoutEdge = step.exits.some(
    ({ kind, targets }) => kind === "TIMEOUT" && targets.length,
  );
  const waitLabel = hasTimeoutEdge ? "Let it time out" : "Leave unanswered";
  const buttons = {
    ...answerButtons,
    ...(canWait && { [waitLabel]: () => onAnswer({ never: true }) }),
  };
  return (
    <Group gap={6} mt={6}>
      {Object.entries(buttons).map(([label, onClick]) => (
        <Button
          key={label}
          variant="default"
          size="compact-sm"
          fz="xs"
          aria-label={`${label}: ${step.name}`}
          onClick={onClick}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}
