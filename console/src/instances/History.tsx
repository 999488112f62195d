import { Switch, Text, Timeline } from "@mantine/core";
import { memo, useEffect, useMemo, useState } from "react";
import { type HistoryQuery, graphql, usePaginatedQuery } from "../api";
import { getPlainStepErrorText } from "../api/errorText";
import { formatDisplayValue } from "../forms/DataView";
import { PeopleNames, PersonName } from "../forms/people";
import { isObject } from "../forms/schema";
import { useIsTechnicalUser } from "../shell/viewer";
import { Panel } from "../ui/Panel";
import { TextWithCode } from "../ui/TextWithCode";
import { QueryBoundary } from "../ui/states";
import { LoadMoreButton } from "../ui/Table";
import { Note, RelativeTime, humanizeCode, formatDateTime } from "../ui/text";

const HISTORY = graphql(`
  query History($id: ID!, $after: String) {
    instance(id: $id) {
      activities(first: 200, after: $after) {
        nodes {
          sequence
          action
          at
          stepId
          details
          actor {
            name
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);
type Activity = NonNullable<HistoryQuery["instance"]>["activities"]["nodes"][number];

const VERB_COLORS = [
  [/FAILED|REJECTED|OVERDUE|TIMED_OUT/, "red"],
  [/COMPLETED|APPROVED/, "teal"],
  [/PAUSED|FLAGGED|ESCALATED/, "yellow"],
  [/CANCELL|SKIPPED/, "gray"],
] as const;

const getVerb = ({ action, details }: Activity) =>
  details?.outcome ?? action.replace(/^(STEP|WORKFLOW)_/, "");

/** Whether `activity` is hidden by default: a step's start, or its completion without an actor. */
const isRoutine = ({ action, actor }: Activity) =>
  action === "STEP_STARTED" || (action === "STEP_COMPLETED" && !actor);

export function History({ instance }: { instance: { id: string; stepDefinitions: any } }) {
  const [showsAll, setShowsAll] = useState(false);
  const activities = usePaginatedQuery(
    HISTORY,
    { id: instance.id },
    (result) => result.instance?.activities,
  );
  const steps: { id: string; name: string }[] = instance.stepDefinitions;
  const stepNames = useMemo(() => new Map(steps.map(({ id, name }) => [id, name])), [steps]);
  const visibleActivities = activities.nodes.filter((activity) => showsAll || !isRoutine(activity));

  // Loads further pages while few entries are visible, so that routine entries do
  // not hide later ones.
  const { hasNextPage, error, fetchNextPage } = activities;
  const { length: loadedCount } = activities.nodes;
  const shouldLoadMore =
    hasNextPage &&
    !error &&
    visibleActivities.length < 20 &&
    loadedCount < 1000 &&
    !activities.query.isFetching;
  useEffect(() => {
    if (shouldLoadMore) void fetchNextPage();
  }, [shouldLoadMore, loadedCount, fetchNextPage]);

  const toggle = (
    <Switch
      size="xs"
      label="Every step"
      checked={showsAll}
      onChange={() => setShowsAll(!showsAll)}
    />
  );
  return (
    <Panel title="History" actions={toggle}>
      <QueryBoundary query={activities}>
        {() => (
          <Timeline
            active={visibleActivities.length}
            bulletSize={12}
            lineWidth={2}
            className="history"
          >
            {visibleActivities.map((activity) => {
              const verb = getVerb(activity);
              const color = VERB_COLORS.find(([pattern]) => pattern.test(verb))?.[1] ?? "blue";
              return (
                <Timeline.Item
                  key={activity.sequence}
                  color={`${color}.6`}
                  mt={activity === visibleActivities[0] ? 0 : "md"}
                >
                  <ActivityEntry activity={activity} stepNames={stepNames} />
                </Timeline.Item>
              );
            })}
          </Timeline>
        )}
      </QueryBoundary>
      <LoadMoreButton pages={activities} />
    </Panel>
  );
}

function describeChange({ action, details }: Activity) {
  const { name, from, to, after } = details ?? {};
  if (action === "TIMER_MOVED") return `To ${formatDateTime(after)}`;
  if (name)
    return `${name} is now ${isObject(after) ? JSON.stringify(after) : formatDisplayValue(after)}`;
  return to && `From ${action === "WORKFLOW_MIGRATED" ? "version " : ""}${from} to ${to}`;
}

type StepNames = Map<string, string>;

/**
 * The comment or reason of `activity`. The server's own reasons contain expressions and step ids.
 */
function getReasonText({ action, details }: Activity, stepNames: StepNames, isTechnical: boolean) {
  const reason: string | undefined = details?.comment ?? details?.reason;
  if (action.startsWith("STEP_AUTO_") && !isTechnical) return "Decided by a rule of the process.";
  if (action !== "STEP_CANCELLED") return reason;
  return reason?.replace(/'([^']+)'/, (_, stepId) => `“${stepNames.get(stepId) ?? stepId}”`);
}

const ActivityEntry = memo(function ActivityEntry({
  activity,
  stepNames,
}: {
  activity: Activity;
  stepNames: StepNames;
}) {
  const isTechnical = useIsTechnicalUser();
  const { actor, at, stepId } = activity;
  const { message, code, userIds, onBehalfOfId } = activity.details ?? {};
  const stepName = stepId && (stepNames.get(stepId) ?? stepId);
  const verb = humanizeCode(getVerb(activity));
  const reason = getReasonText(activity, stepNames, isTechnical);
  const detailText = [describeChange(activity), reason].filter(Boolean).join("\n");
  const errorText =
    code && (isTechnical ? (message ?? humanizeCode(code)) : getPlainStepErrorText(code));
  const errorMessage = !reason && (errorText ?? message);
  return (
    <div style={{ position: "relative", top: -4 }}>
      <Text size="sm">
        <Text span inherit fw={600}>
          {stepName || verb}
        </Text>
        {stepName && ` ${verb.toLowerCase()}`}
        {userIds?.length > 0 && (
          <>
            {" to "}
            <PeopleNames ids={userIds} />
          </>
        )}
        {actor && ` by ${actor.name}`}
        {onBehalfOfId && (
          <>
            {" for "}
            <PersonName id={onBehalfOfId} />
          </>
        )}
      </Text>
      {detailText && (
        <Text size="sm" className="user-text">
          {detailText}
        </Text>
      )}
      {errorMessage && (
        <Text size="sm" className="user-text">
          <TextWithCode text={errorMessage} />
        </Text>
      )}
      <Note>
        <RelativeTime timestamp={at} />
      </Note>
    </div>
  );
});
