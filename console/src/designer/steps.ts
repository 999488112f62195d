/** Parses a document's steps and links, and applies the edits that involve several steps. */
import type { XYPosition } from "@xyflow/react";
import { type Port, createPort } from "../graph/elements";
import { COLUMN_WIDTH, NODE_WIDTH, ROW_HEIGHT, layOutSteps, parsePosition } from "../graph/layout";
import { type StepType, getStepType } from "../graph/stepTypes";
import {
  type JsonObject,
  type Path,
  getList,
  getObject,
  emptyToUndefined,
  getText,
  getUniqueName,
  getValue,
  withValue,
} from "./document";

/** An outgoing port of a step. `path` is the location of its targets in the document. */
export interface Exit extends Port {
  kind: string;
  path: Path;
  targets: string[];
  /** The targets that name no step, as after a deletion with an ambiguous successor. */
  danglingTargets: string[];
}

/** The properties of a step that do not depend on its type. */
interface StepHeader {
  id: string;
  name: string;
  type: string;
  path: Path;
  position: unknown;
  isEntry: boolean;
}

export interface Step extends StepHeader {
  typeInfo: StepType;
  exits: Exit[];
}

export const slugify = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "") || name;

function parseExits(step: unknown, typeInfo: StepType, stepPath: Path): Exit[] {
  const createExit = (kind: string, path: Path, label?: string): Exit => ({
    ...createPort(typeInfo, kind, label),
    kind,
    path: [...stepPath, ...path],
    targets: [...new Set([getValue(step, path)].flat())].filter((id) => typeof id === "string"),
    danglingTargets: [],
  });
  const paths = getList(step, ["config", "paths"]).map((path, index) => {
    const fallback = getValue(path, ["isDefault"]) ? "default" : String(index + 1);
    const label = getText(path, ["name"]) || getText(path, ["id"]) || fallback;
    return {
      ...createExit("PATH", ["config", "paths", index, "nextSteps"], label),
      id: `PATH:${index}`,
    };
  });
  return [
    ...(typeInfo.linkKinds.includes("PATH") ? paths : [createExit("NEXT", ["nextSteps"])]),
    ...Object.keys(getObject(step, ["branches"])).map((name) =>
      createExit("BRANCH", ["branches", name], name),
    ),
    ...(typeInfo.linkKinds.includes("ESCALATION")
      ? [createExit("ESCALATION", ["config", "escalationStepId"])]
      : []),
    ...(getValue(step, ["deadline"]) ? [createExit("TIMEOUT", ["deadline", "onTimeout"])] : []),
    createExit("ERROR", ["onError"]),
  ];
}

export const getPlaceholderId = (index: number) => `steps[${index}]`;

export function parseStepHeaders(document: unknown): StepHeader[] {
  const definitions = getList(document, ["steps"]);
  const hasExplicitEntry = definitions.some((step) => getValue(step, ["entry"]));
  const ids = new Set<string>();
  return definitions.map((step, index) => {
    const [name, type, path] = [getText(step, ["name"]), getText(step, ["type"]), ["steps", index]];
    const declaredId = getText(step, ["id"]) || slugify(name);
    // A step with a missing or duplicate id gets a placeholder, so that its problem is displayed.
    const id = declaredId && !ids.has(declaredId) ? declaredId : getPlaceholderId(index);
    ids.add(id);
    return {
      id,
      name: name || declaredId || id,
      type,
      path,
      position: getValue(step, ["position"]),
      isEntry: hasExplicitEntry ? Boolean(getValue(step, ["entry"])) : index === 0,
    };
  });
}

export function parseSteps(document: unknown, stepTypes: StepType[]): Step[] {
  const steps = parseStepHeaders(document).map((header) => {
    const typeInfo = getStepType(stepTypes, header.type);
    const exits = parseExits(getValue(document, header.path), typeInfo, header.path);
    return { ...header, typeInfo, exits };
  });
  const ids = new Set(steps.map(({ id }) => id));
  for (const exit of steps.flatMap((step) => step.exits)) {
    exit.danglingTargets = exit.targets.filter((id) => !ids.has(id));
  }
  return steps;
}

export function getStepPositions(steps: Step[]): XYPosition[] {
  const links = steps.flatMap(({ id, exits }) =>
    exits.flatMap((exit) => exit.targets.map((target) => ({ source: id, target }))),
  );
  return layOutSteps(steps, links);
}

export function withTargets(document: JsonObject, exit: Exit, targets: string[]): JsonObject {
  const uniqueTargets = [...new Set(targets)];
  if (exit.kind === "ESCALATION") return withValue(document, exit.path, uniqueTargets.at(-1));
  return withValue(
    document,
    exit.path,
    exit.kind === "BRANCH" ? uniqueTargets : emptyToUndefined(uniqueTargets),
  );
}

/** Sets an exit's targets by the user's choice, which also resolves its dangling targets. */
export function chooseTargets(document: JsonObject, exit: Exit, targets: string[]): JsonObject {
  return withTargets(
    document,
    exit,
    targets.filter((id) => !exit.danglingTargets.includes(id)),
  );
}

/**
 * Sets `key` of each step to the item of `values` at the step's index. Undefined removes the key.
 */
function withStepValues(document: JsonObject, key: string, values: unknown[]): JsonObject {
  const steps = getList(document, ["steps"]).map((step, index) =>
    getValue(step, [key]) === values[index]
      ? step
      : withValue(getObject(step, []), [key], values[index]),
  );
  return { ...document, steps };
}

export function withEntries(document: JsonObject, ids: string[]): JsonObject {
  const steps = parseStepHeaders(document);
  const isDefault = ids.length === 1 && ids[0] === steps[0]?.id;
  return withStepValues(
    document,
    "entry",
    steps.map(({ id }) => (!isDefault && ids.includes(id)) || undefined),
  );
}

/**
 * Applies `moves`, and stores the current position of every other step so that it does not shift.
 */
export function withPositions(
  document: JsonObject,
  stepTypes: StepType[],
  moves: Map<string, XYPosition>,
): JsonObject {
  const steps = parseSteps(document, stepTypes);
  const positions = getStepPositions(steps).map((currentPosition, index) => {
    const { id, position } = steps[index];
    const { x, y } = moves.get(id) ?? currentPosition;
    if (!moves.has(id) && parsePosition(position)) return position;
    return { ...getObject(position, []), x: Math.round(x), y: Math.round(y) };
  });
  return withStepValues(document, "position", positions);
}

export const withoutPositions = (document: JsonObject) => withStepValues(document, "position", []);

function findFreePosition(steps: Step[], after: Step | undefined): XYPosition {
  const positions = getStepPositions(steps);
  const anchor = after
    ? positions[steps.indexOf(after)]
    : positions.reduce((a, b) => (b.y > a.y ? b : a));
  const candidate = { x: anchor.x, y: anchor.y + ROW_HEIGHT };
  const overlaps = ({ x, y }: XYPosition) =>
    Math.abs(x - candidate.x) < NODE_WIDTH && Math.abs(y - candidate.y) < ROW_HEIGHT * 0.7;
  while (positions.some(overlaps)) candidate.x += COLUMN_WIDTH;
  return candidate;
}

/** Adds a step at the position `placement.at`, or links it from the step `placement.after`. */
export function withNewStep(
  document: JsonObject,
  stepTypes: StepType[],
  seed: JsonObject,
  placement: { at?: XYPosition; after?: string },
) {
  const steps = parseSteps(document, stepTypes);
  const name = getUniqueName(
    getText(seed, ["name"]),
    steps.map((step) => step.name),
    " ",
  );
  const id = getUniqueName(
    slugify(name),
    // Reusing a dangling target's id would connect that exit to the new step.
    steps.flatMap((step) => [step.id, ...step.exits.flatMap((exit) => exit.danglingTargets)]),
    "-",
  );
  const after = steps.find((step) => step.id === placement.after);
  const isPinned = steps.some((step) => parsePosition(step.position));
  const newPosition = placement.at ?? (isPinned ? findFreePosition(steps, after) : undefined);
  const position = newPosition && {
    position: { x: Math.round(newPosition.x), y: Math.round(newPosition.y) },
  };
  let result = newPosition ? withPositions(document, stepTypes, new Map()) : document;
  result = withValue(result, ["steps", steps.length], { id, ...seed, name, ...position });
  const successExits = after?.exits.filter((exit) => !exit.isFailure) ?? [];
  const insertionExit = successExits.find((exit) => !exit.targets.length) ?? successExits[0];
  if (!insertionExit) return { id, document: result };
  // After a gateway the step is a new parallel branch. Otherwise it is inserted
  // before the successors.
  if (after?.typeInfo.isGateway) {
    return { id, document: chooseTargets(result, insertionExit, [...insertionExit.targets, id]) };
  }
  // Every path of a new choice leads to the successors, so that none silently ends the process.
  for (const exit of parseSteps(result, stepTypes).at(-1)!.exits) {
    if (!exit.isFailure) result = withTargets(result, exit, insertionExit.targets);
  }
  return { id, document: withTargets(result, insertionExit, [id]) };
}
