/** Converts the template document to React Flow's nodes and edges. */
import {
  type StepNodeType,
  createLinkEdge,
  createPort,
  routeEdges,
  createStepNode,
} from "../graph/elements";

import { humanize } from "../ui/text";
import { type JsonObject, getList, getText, getValue } from "./document";
import { type Exit, type Step, getStepPositions } from "./steps";
import type { Finding } from "./useDraft";
import { getValueLabel } from "./labels";

/** The id of the node for the triggers. It cannot collide, because a step's id is never blank. */
export const START_NODE_ID = " ";

const START_PORT = createPort({ nextLabel: "Next" }, "NEXT");

/** Any step can fail, but an unconnected error port is displayed only on a step that can retry. */
const isPortVisible = (step: Step, exit: Exit) =>
  exit.kind !== "ERROR" || exit.targets.length > 0 || step.typeInfo.supportedKeys.includes("retry");

export const isTriggerFinding = ({ field: [key] }: Finding) => key?.startsWith("trigger") ?? false;

export function getTriggers(document: JsonObject): unknown[] {
  if (getValue(document, ["triggers"]) != null) return getList(document, ["triggers"]);
  return [{ type: getText(document, ["triggerType"]) || "MANUAL" }];
}

function getStepSubtitle(step: unknown): string {
  const getStepText = (...path: string[]) => getText(step, path);
  const assignmentType = getStepText("assignment", "type");
  const assignees =
    getStepText("assignment", "group") ||
    getStepText("assignment", "role") ||
    getList(step, ["assignment", "users"]).join(", ") ||
    (assignmentType && getValueLabel(assignmentType, "Assignment"));
  return (
    assignees ||
    humanize(getStepText("config", "actionType")) ||
    getStepText("config", "template") ||
    getStepText("config", "event")
  );
}

export function buildElements(
  document: JsonObject,
  steps: Step[],
  findings: Finding[],
  selected?: string,
) {
  const positions = getStepPositions(steps);
  const getMessages = (isProblem: boolean, matches: (finding: Finding) => boolean) =>
    findings
      .filter((finding) => finding.isProblem === isProblem && matches(finding))
      .map(({ message }) => message.replaceAll("`", ""));
  const nodes = steps.map((step, index): StepNodeType => {
    const isStepFinding = ({ stepId }: Finding) => stepId === step.id;
    const node = createStepNode(step.id, positions[index], {
      name: step.name,
      typeInfo: step.typeInfo,
      detail: getStepSubtitle(getValue(document, step.path)),
      ports: step.exits
        .filter((exit) => isPortVisible(step, exit))
        .map(({ id, label, isFailure, danglingTargets }) => ({
          id,
          label,
          isFailure,
          isCut: danglingTargets.length > 0,
        })),
      problems: getMessages(true, isStepFinding),
      warnings: getMessages(false, isStepFinding),
    });
    return { ...node, selected: step.id === selected };
  });

  const entryNodes = nodes.filter((_, index) => steps[index].isEntry);
  const detail = [
    ...new Set(
      getTriggers(document).map((trigger) => getValueLabel(getText(trigger, ["type"]), "Trigger")),
    ),
  ].join(", ");
  const startNode: StepNodeType = {
    id: START_NODE_ID,
    type: "start",
    ariaLabel: `Start, ${detail}`,
    position: {
      x: entryNodes.reduce((sum, { position }) => sum + position.x / entryNodes.length, 0),
      y:
        Math.min(
          ...entryNodes.map(({ position }) => position.y),
          entryNodes.length ? Infinity : 0,
        ) - 84,
    },
    data: {
      name: "Start",
      detail,
      ports: [START_PORT],
      problems: getMessages(true, isTriggerFinding),
    },
    draggable: false,
    deletable: false,
    selected: selected === START_NODE_ID,
  };

  const edges = [
    ...entryNodes.map(({ id }) => ({
      ...createLinkEdge(START_NODE_ID, START_PORT, id),
      deletable: entryNodes.length > 1,
      ariaLabel: `Start to ${id}`,
    })),
    ...steps.flatMap(({ id, exits }) =>
      exits.flatMap((exit) => exit.targets.map((target) => createLinkEdge(id, exit, target))),
    ),
  ];
  return { nodes: [startNode, ...nodes], edges: routeEdges(edges, [startNode, ...nodes]) };
}
