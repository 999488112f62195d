import { Alert, Button, Group, Paper, Stack, Text, Timeline, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { type DesignerSimulateQuery, graphql, sendGraphQLRequest, useGraphQLQuery } from "../api";
import { DataView } from "../forms/DataView";
import { Form } from "../forms/Form";
import type { FormSchema, Values } from "../forms/schema";
import { InstanceGraph } from "../graph/InstanceGraph";
import { useViewer } from "../shell/viewer";
import { EmptyState, QueryBoundary, Loading } from "../ui/states";
import { StatusBadge, getStatusColor } from "../ui/status";
import { Note, formatDuration, humanize } from "../ui/text";
import {
  SimulatedAnswerButtons,
  JSON_FIELD,
  INVALID_JSON_RESULT,
  parseJsonField,
} from "./SimulatedAnswerButtons";
import { type JsonObject, getObject } from "./document";
import { useEditing } from "./fields/editing";
import { Section } from "./fields/containers";
import { TextWithCode } from "../ui/TextWithCode";
import type { Draft } from "./useDraft";

const SIMULATE = graphql(`
  query DesignerSimulate($input: TemplateInput!, $scenario: JSON) {
    templateSimulate(input: $input, scenario: $scenario) {
      problems {
        message
        field
      }
      simulation {
        status
        errorMessage
        elapsedSeconds
        isCutShort
        data
        unmockedSteps
        unansweredSteps
        refusedAnswers {
          message
          field
        }
        waitingOn {
          until
        }
        steps {
          stepId
          stepName
          status
          visit
          prefill
          isUndo
          errorMessage
          asked {
            name
          }
        }
      }
    }
  }
`);

const MAX_LISTED_VISITS = 100;
// The requester's key among the start form's fields. The parentheses make a collision unlikely.
const REQUESTER_KEY = "(requester)";

type Simulation = NonNullable<DesignerSimulateQuery["templateSimulate"]["simulation"]>;

export interface Scenario {
  initiator?: string;
  data: JsonObject;
  /** In input order, so that the last answer can be undone. */
  answers: [stepId: string, answer: JsonObject][];
  /** Whether the start form is displayed again, prefilled from this scenario. */
  isRestarting?: boolean;
}

function toScenarioInput({ initiator, data, answers }: Scenario) {
  const answersByStepId = new Map<string, JsonObject[]>();
  for (const [id, answer] of answers)
    answersByStepId.set(id, [...(answersByStepId.get(id) ?? []), answer]);
  return {
    initiator,
    data,
    answers: Object.fromEntries(answersByStepId),
    pauseWhenUnanswered: true,
  };
}

function SimulationResult({
  simulation,
  onAnswer,
}: {
  simulation: Simulation;
  onAnswer: (id: string, answer: JsonObject) => void;
}) {
  const { steps } = useEditing();
  const hasDueTime = simulation.waitingOn.some(({ until }) => until);
  const visits = simulation.steps.slice(-MAX_LISTED_VISITS);
  const errorMessages = [
    simulation.errorMessage,
    ...simulation.refusedAnswers.map(({ message }) => message),
    simulation.isCutShort && "The simulation was cut short: it took too many steps.",
  ];
  return (
    <Stack gap="sm">
      <Group gap="xs" component="output">
        <StatusBadge value={simulation.status === "RUNNING" ? "WAITING" : simulation.status} />
        {simulation.elapsedSeconds > 0 && (
          <Note>after {formatDuration(simulation.elapsedSeconds * 1000)}</Note>
        )}
      </Group>
      {errorMessages.map(
        (message, index) =>
          message && (
            <Alert key={index} color="red" py="xs">
              <TextWithCode text={message} />
            </Alert>
          ),
      )}
      <Timeline bulletSize={12} lineWidth={2} active={visits.length}>
        {visits.map((visit, index) => {
          const step = steps.find(({ id }) => id === visit.stepId);
          const isLast = visits.findLast(({ stepId }) => stepId === visit.stepId) === visit;
          const isAssumed = simulation.unmockedSteps.includes(visit.stepId);
          const isUnanswered = !visit.isUndo && simulation.unansweredSteps.includes(visit.stepId);
          const assigneeNames = visit.asked.map(({ name }) => name).join(", ");
          return (
            <Timeline.Item
              key={index}
              color={getStatusColor(visit.status)}
              mt={index ? "sm" : 0}
              fz="sm"
              title={`${visit.isUndo ? "Undo of " : ""}${visit.stepName}`}
            >
              <Note>
                {[
                  humanize(visit.status),
                  assigneeNames && `asked: ${assigneeNames}`,
                  isAssumed && "assumed to succeed",
                  visit.errorMessage,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </Note>
              {step && isLast && (isAssumed || isUnanswered) && (
                <SimulatedAnswerButtons
                  step={step}
                  prefill={visit.prefill ?? undefined}
                  canWait={isUnanswered && hasDueTime}
                  onAnswer={(answer) =>
                    onAnswer(step.id, isUnanswered ? { ...answer, visit: visit.visit } : answer)
                  }
                />
              )}
            </Timeline.Item>
          );
        })}
      </Timeline>
      {simulation.unansweredSteps.length > 0 && hasDueTime && (
        <Note>The clock is paused until you have chosen what happens at each open step.</Note>
      )}
      <Paper withBorder px="xs" py={4}>
        <Section title="Data at the end">
          <DataView value={simulation.data} />
        </Section>
      </Paper>
    </Stack>
  );
}

interface ScenarioFormProps {
  form: FormSchema;
  input: Draft["input"];
  previous?: Scenario;
  onRun: (scenario: Scenario) => void;
}

function ScenarioForm({ form, input, previous, onRun }: ScenarioFormProps) {
  const requester = { type: "user", label: "Requester", required: true };
  const { id } = useViewer();
  const hasForm = Object.keys(form).length > 0;
  const previousValues =
    previous && (hasForm ? previous.data : { json: JSON.stringify(previous.data, null, 2) });
  async function submit({ [REQUESTER_KEY]: initiator, ...values }: Values) {
    const data = hasForm ? values : parseJsonField(values);
    if (data === undefined) return INVALID_JSON_RESULT;
    const errors = await sendGraphQLRequest(SIMULATE, {
      input,
      scenario: toScenarioInput({ initiator, data, answers: [] }),
    }).then(
      (result) => result.templateSimulate.problems,
      (error: Error) => [error],
    );
    if (!errors.length) onRun({ initiator, data, answers: [] });
    return { errors };
  }
  return (
    <Form
      schema={{ [REQUESTER_KEY]: requester, ...(hasForm ? form : JSON_FIELD) }}
      initial={{ ...previousValues, [REQUESTER_KEY]: previous?.initiator ?? id }}
      path={["scenario", "data"]}
      submit={submit}
      buttons={{ Run: {} }}
    />
  );
}

interface Props {
  draft: Draft;
  scenario: Scenario | undefined;
  onScenario: (scenario: Scenario | undefined) => void;
  findings: ReactNode;
}

export function SimulationView({ draft, scenario: lastScenario, onScenario, findings }: Props) {
  const scenario = lastScenario?.isRestarting ? undefined : lastScenario;
  const { document, steps, stepTypes } = useEditing();
  const isValid = draft.isChecked && !draft.findings.some(({ isProblem }) => isProblem);
  const query = useGraphQLQuery(
    SIMULATE,
    { input: draft.input, scenario: scenario && toScenarioInput(scenario) },
    { enabled: isValid && Boolean(scenario), keepPreviousResult: true },
  );
  const visits = (isValid && scenario && query.data?.templateSimulate.simulation?.steps) || [];
  const links = steps.flatMap(({ id, exits }) =>
    exits.flatMap(({ kind, label, targets }) =>
      targets.map((target) => ({
        source: id,
        target,
        kind,
        label: kind === "NEXT" ? null : label,
      })),
    ),
  );

  function renderSidePanel() {
    if (!draft.isChecked) return <Loading />;
    if (!isValid)
      return (
        <EmptyState title="Nothing to run yet">Mend the template's problems first.</EmptyState>
      );
    if (!scenario) {
      const form = getObject(document, ["triggerSchema"]) as FormSchema;
      return (
        <ScenarioForm form={form} input={draft.input} previous={lastScenario} onRun={onScenario} />
      );
    }
    const refusedStepIds = query.data?.templateSimulate.simulation?.refusedAnswers.map(
      ({ field }) => field?.at(-1),
    );
    const addAnswer = (id: string, answer: JsonObject) => {
      // The simulator ignores a step's answers after a rejected one, so that one is replaced.
      const rejectedEntry =
        refusedStepIds?.includes(id) && scenario.answers.findLast(([stepId]) => stepId === id);
      const remainingAnswers = scenario.answers.filter((entry) => entry !== rejectedEntry);
      onScenario({ ...scenario, answers: [...remainingAnswers, [id, answer]] });
    };
    return (
      <>
        <Group gap="xs">
          <Button
            variant="default"
            size="xs"
            onClick={() => onScenario({ ...scenario, isRestarting: true })}
          >
            Start again
          </Button>
          <Button
            variant="default"
            size="xs"
            disabled={!scenario.answers.length}
            onClick={() => onScenario({ ...scenario, answers: scenario.answers.slice(0, -1) })}
          >
            Take back an answer
          </Button>
        </Group>
        <QueryBoundary query={query}>
          {({ templateSimulate: { problems, simulation } }) =>
            simulation ? (
              <SimulationResult simulation={simulation} onAnswer={addAnswer} />
            ) : (
              problems.map(({ message }, index) => (
                <Alert key={index} color="red">
                  <TextWithCode text={message} />
                </Alert>
              ))
            )
          }
        </QueryBoundary>
      </>
    );
  }

  return (
    <div className="designer-view">
      <div className="designer-middle">
        <div className="designer-canvas">
          <InstanceGraph
            steps={steps}
            stepTypes={stepTypes}
            links={links}
            statuses={Object.fromEntries(visits.map(({ stepId, status }) => [stepId, status]))}
          />
        </div>
        {findings}
      </div>
      <Stack component="section" className="designer-panel" aria-label="Simulation" p="md" gap="sm">
        <Title order={2}>Try it out</Title>
        <Text size="xs" c="dimmed">
          Runs the draft as it stands here, on a simulated clock. Nobody is asked, and nothing is
          called or saved.
        </Text>
        {renderSidePanel()}
      </Stack>
    </div>
  );
}
