import { Alert, Group, List, Select, Stack, Text, Title } from "@mantine/core";
import { useState } from "react";
import { type CourseFragment, graphql, useGraphQLQuery } from "../api";
import { EmptyState, QueryBoundary } from "../ui/states";
import { RowLink, Table } from "../ui/Table";
import { Note, formatCount, formatDateTime, humanize } from "../ui/text";
import { TextWithCode } from "../ui/TextWithCode";
import type { Draft } from "./useDraft";

graphql(`
  fragment Course on Course {
    status
    decidedByRules
    asked {
      name
    }
  }
`);
const WHAT_IF = graphql(`
  query DesignerWhatIf($templateId: ID!, $input: TemplateInput!, $last: Int!) {
    templateWhatIf(templateId: $templateId, input: $input, last: $last) {
      problems {
        message
      }
      replayedCount
      skippedCount
      steps {
        stepId
        stepName
        count
      }
      instances {
        instanceId
        startedAt
        initiator {
          name
        }
        statusBefore
        statusAfter
        message
        isExact
        deviations {
          stepName
          before {
            ...Course
          }
          after {
            ...Course
          }
        }
      }
    }
  }
`);

const SAMPLE_SIZE_OPTIONS = ["100", "500", "1000"].map((value) => ({
  value,
  label: `The last ${value}`,
}));

function describeVisit(visit?: CourseFragment | null): string {
  if (!visit) return "not reached";
  const assigneeNames = visit.asked.map(({ name }) => name).join(", ");
  const suffix = visit.decidedByRules ? " by rules" : assigneeNames && ` (${assigneeNames})`;
  return humanize(visit.status).toLowerCase() + suffix;
}

export function WhatIfView({ templateId, draft }: { templateId: string; draft: Draft }) {
  const [sampleSize, setSampleSize] = useState(100);
  const query = useGraphQLQuery(WHAT_IF, { templateId, input: draft.input, last: sampleSize });
  return (
    <Stack className="designer-sheet">
      <Group justify="space-between" align="flex-start">
        <div>
          <Title order={2}>What would this draft have done?</Title>
          <Text size="sm" c="dimmed">
            Past instances are replayed with their own data and decisions. Nothing is changed.
          </Text>
        </div>
        <Select
          aria-label="Instances to replay"
          data={SAMPLE_SIZE_OPTIONS}
          value={String(sampleSize)}
          onChange={(value) => setSampleSize(Number(value))}
          allowDeselect={false}
          w={160}
        />
      </Group>
      <QueryBoundary query={query}>
        {({ templateWhatIf: { problems, replayedCount, skippedCount, steps, instances } }) =>
          problems.length ? (
            <Alert color="red" title="The draft has problems">
              <TextWithCode text={problems[0].message} />
            </Alert>
          ) : (
            <>
              <Text component="output" fw={600}>
                {instances.length} of {formatCount(replayedCount, "instance")} would have gone
                another way.
              </Text>
              {skippedCount > 0 && <Note>{skippedCount} more could not be replayed.</Note>}
              {steps.length > 0 && (
                <List size="sm">
                  {steps.map((step) => (
                    <List.Item key={step.stepId}>
                      <b>{step.stepName}</b> is the first difference in{" "}
                      {formatCount(step.count, "instance")}.
                    </List.Item>
                  ))}
                </List>
              )}
              <Table
                label="Instances that would differ"
                rows={instances}
                empty={
                  <EmptyState title={replayedCount ? "No difference" : "No instances to replay"} />
                }
                columns={[
                  {
                    title: "Request",
                    cell: (row) => (
                      <>
                        <RowLink to={`/instances/${row.instanceId}`}>
                          {row.initiator?.name ?? "Started automatically"}
                        </RowLink>
                        <Note>{formatDateTime(row.startedAt)}</Note>
                      </>
                    ),
                  },
                  {
                    title: "First difference",
                    cell: ({ deviations: [first], message, isExact }) => (
                      <>
                        {first &&
                          `${first.stepName}: was ${describeVisit(first.before)}, would be ${describeVisit(first.after)}`}
                        {message && <Note>{message}</Note>}
                        {!isExact && <Note>Its replay differs from how it really ran.</Note>}
                      </>
                    ),
                  },
                  {
                    title: "Ending",
                    hideOnMobile: true,
                    cell: (row) =>
                      `${humanize(row.statusBefore)} → ${humanize(row.statusAfter ?? "refused")}`,
                  },
                ]}
              />
            </>
          )
        }
      </QueryBoundary>
    </Stack>
  );
}
