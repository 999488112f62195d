import { Anchor, Group, Loader, Text, UnstyledButton } from "@mantine/core";
import {
  IconAlertCircleFilled,
  IconAlertTriangleFilled,
  IconCircleCheckFilled,
} from "@tabler/icons-react";
import { formatCount } from "../ui/text";
import { START_NODE_ID, isTriggerFinding } from "./elements";
import { useEditing } from "./fields/editing";
import { TextWithCode } from "../ui/TextWithCode";
import type { Draft } from "./useDraft";

const MAX_LISTED_FINDINGS = 100;

/** Lists the server's problems and warnings for the draft. A click selects the affected step. */
export function Findings({
  draft,
  onSelect,
}: {
  draft: Draft;
  onSelect: (id: string | undefined) => void;
}) {
  const { steps, findings } = useEditing();
  const problemCount = findings.filter(({ isProblem }) => isProblem).length;
  const warningCount = findings.length - problemCount;
  const summary = [
    problemCount ? formatCount(problemCount, "problem") : "No problems",
    warningCount && formatCount(warningCount, "warning"),
  ];
  return (
    <section className="designer-findings" aria-label="Problems" aria-busy={!draft.isChecked}>
      <Group gap={6} px="sm" h={32} wrap="nowrap" component="output">
        {draft.checkError ? (
          <Text size="xs">
            Not checked: {draft.checkError.message}{" "}
            <Anchor component="button" inherit onClick={() => draft.retryCheck()}>
              Try again
            </Anchor>
          </Text>
        ) : (
          <>
            {draft.isChecked && !findings.length && (
              <IconCircleCheckFilled size={15} color="var(--mantine-color-teal-7)" />
            )}
            <Text size="xs" fw={600}>
              {draft.isChecked || findings.length ? summary.filter(Boolean).join(", ") : "Checking"}
            </Text>
            {!draft.isChecked && <Loader size={12} color="gray" />}
          </>
        )}
      </Group>
      <ul>
        {findings.slice(0, MAX_LISTED_FINDINGS).map((finding, index) => {
          const SeverityIcon = finding.isProblem ? IconAlertCircleFilled : IconAlertTriangleFilled;
          const id = isTriggerFinding(finding) ? START_NODE_ID : finding.stepId;
          const nodeName =
            id === START_NODE_ID ? "Start" : steps.find((step) => step.id === id)?.name;
          return (
            <li key={index}>
              <UnstyledButton onClick={() => onSelect(id)}>
                <SeverityIcon
                  size={15}
                  color={`var(--mantine-color-${finding.isProblem ? "red" : "yellow"}-7)`}
                  title={finding.isProblem ? "Problem" : "Warning"}
                />
                <span>
                  {nodeName && <b>{nodeName}: </b>}
                  <TextWithCode text={finding.message} />
                </span>
              </UnstyledButton>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
