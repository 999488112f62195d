import { Alert } from "@mantine/core";
import { type ComponentProps, useState } from "react";
import { AnswerForm, type AnswerStatus } from "./AnswerForm";

type Props = Pick<ComponentProps<typeof AnswerForm>, "step" | "task">;

/** The answer form, or the reason why the task stopped being answerable while it was open. */
export function AnswerSection({ step, task }: Props) {
  const isAnswerable = task.awaitsMe && step.instance?.status === "RUNNING";
  const [wasAnswerable, setWasAnswerable] = useState(isAnswerable);
  const [status, setStatus] = useState<AnswerStatus>("unknown");
  const [previousAnswerable, setPreviousAnswerable] = useState(isAnswerable);
  if (isAnswerable !== previousAnswerable) {
    setPreviousAnswerable(isAnswerable);
    setWasAnswerable(true);
    if (isAnswerable) setStatus("unknown");
  }
  if (!wasAnswerable) return null;
  const isRejected = !isAnswerable && status === "rejected";
  const isWithdrawn = !task.awaitsMe && status === "unknown";
  return (
    <>
      {(isRejected || isWithdrawn) && (
        <Alert color="yellow" title={isRejected && "Your answer was not recorded"}>
          {describeChange({ step, task })}
        </Alert>
      )}
      {isAnswerable && <AnswerForm step={step} task={task} onStatusChange={setStatus} />}
    </>
  );
}

function describeChange({ step, task }: Props) {
  if (step.completedBy) return `${step.completedBy.name} closed this task while you had it open.`;
  if (step.finishedAt) return "This task ended while you had it open.";
  if (task.awaitsMe) return "The request stopped while you had this task open.";
  if (task.claimedBy) return `${task.claimedBy.name} claimed this task while you had it open.`;
  return "This task no longer waits for you.";
}
