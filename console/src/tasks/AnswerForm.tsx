import { Checkbox, Divider, Stack } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import { useNavigate } from "react-router";
import { type TaskStateFragment, type UserError, sendMutation, graphql } from "../api";
import { useDraft } from "../forms/drafts";
import { Form } from "../forms/Form";
import type { Values } from "../forms/schema";

const DECIDE = graphql(`
  mutation Decide($id: ID!, $input: ApprovalDecideInput!) {
    approvalDecide(id: $id, input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const COMPLETE = graphql(`
  mutation Complete($id: ID!, $input: StepCompleteInput!) {
    stepComplete(id: $id, input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const COMMENT = { comment: { type: "textarea" } };

/** `unknown` until an answer is sent, and after a request that got no reply. */
export type AnswerStatus = "unknown" | "sending" | "accepted" | "rejected";

interface Props {
  step: TaskStateFragment;
  task: NonNullable<TaskStateFragment["task"]>;
  onStatusChange: (status: AnswerStatus) => void;
}

export function AnswerForm({ step, task, onStatusChange }: Props) {
  const {
    id,
    typeInfo: { answerKind },
  } = step;
  const navigate = useNavigate();
  const draft = useDraft<Values>(`task:${id}`);
  const checklistDraft = useDraft<string[]>(`checklist:${id}`);
  const [checked, setChecked] = useState(() => checklistDraft.load() ?? []);

  function changeChecked(labels: string[]) {
    setChecked(labels);
    checklistDraft.save(labels);
  }

  async function submitAnswer(
    response: Promise<{ payload?: unknown; errors: UserError[] }>,
    message: string,
  ) {
    onStatusChange("sending");
    const result = await response;
    if (result.errors.length) onStatusChange(result.payload ? "rejected" : "unknown");
    if (!result.errors.length) {
      onStatusChange("accepted");
      checklistDraft.remove();
      notifications.show({ color: "teal", message });
      void navigate("/tasks");
    }
    return result;
  }

  return (
    <>
      <Divider />
      {task.checklist.length > 0 && (
        <Checkbox.Group label="Checklist" value={checked} onChange={changeChecked}>
          <Stack gap="xs" mt="xs">
            {task.checklist.map(({ label, required }) => (
              <Checkbox
                key={label}
                value={label}
                label={required ? `${label} (required)` : label}
              />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      {answerKind === "DECISION" && (
        <Form
          schema={COMMENT}
          draft={draft}
          buttons={{ Reject: { color: "red", variant: "light" }, Approve: { color: "teal" } }}
          submit={({ comment }, button) => {
            const decision = button === "Approve" ? "APPROVED" : "REJECTED";
            const response = sendMutation(DECIDE, { id, input: { decision, comment } });
            return submitAnswer(response, `You have ${decision.toLowerCase()} the request.`);
          }}
        />
      )}
      {answerKind === "FORM" && (
        <Form
          schema={task.formSchema}
          initial={task.prefill}
          path={["input", "data"]}
          draft={draft}
          buttons={{ Submit: {} }}
          submit={(data) =>
            submitAnswer(sendMutation(COMPLETE, { id, input: { data } }), "The form is sent.")
          }
        />
      )}
      {answerKind === "COMPLETION" && (
        <Form
          schema={COMMENT}
          draft={draft}
          buttons={{ "Can't be done": { color: "red", variant: "light" }, "Mark as done": {} }}
          submit={({ comment }, button) => {
            const outcome = button === "Mark as done" ? "COMPLETED" : "FAILED";
            const response = sendMutation(COMPLETE, { id, input: { outcome, comment, checked } });
            return submitAnswer(response, "The task is closed.");
          }}
        />
      )}
    </>
  );
}
