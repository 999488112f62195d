/**
 * Deletes steps and links their predecessors to their successors.
 *
 * If the new target is ambiguous, the exit keeps the deleted step's id as a dangling target. The
 * server reports that as a problem, so it survives a save and blocks publishing.
 */
import type { StepType } from "../graph/stepTypes";
import { type JsonObject, getList, getText, withValue } from "./document";
import { type Exit, type Step, parseSteps, withEntries, withTargets } from "./steps";

const DEFAULT_JOIN = "all";

/** Maps each step's id to the ids of the steps that link to it. The start counts as `null`. */
function getPredecessors(steps: Step[]) {
  const predecessors = new Map(
    steps.map(({ id, isEntry }) => [id, new Set<string | null>(isEntry ? [null] : [])]),
  );
  for (const { id, exits } of steps) {
    for (const target of exits.flatMap((exit) => exit.targets)) predecessors.get(target)?.add(id);
  }
  return predecessors;
}

function planDeletion(document: JsonObject, stepTypes: StepType[], deletedIds: Set<string>) {
  const steps = parseSteps(document, stepTypes);
  const stepsById = new Map(steps.map((step) => [step.id, step]));
  const predecessors = getPredecessors(steps);
  const replacements = new Map<string, string[] | undefined>();
  /** The `join` modes that successors take over from deleted joins. */
  const inheritedJoins = new Map<string, string>();

  function getJoin(id: string) {
    const step = stepsById.get(id);
    return (step && getText(document, [...step.path, "join"])) || DEFAULT_JOIN;
  }

  /** Returns false if a successor has links of its own and needs a different `join` for them. */
  function transferJoin(id: string, successors: string[]) {
    if (predecessors.get(id)!.size < 2) return true;
    const join = getJoin(id);
    const differing = successors.filter((successor) => getJoin(successor) !== join);
    const sources = differing.flatMap((successor) => [...(predecessors.get(successor) ?? [])]);
    if (sources.some((source) => source === null || !deletedIds.has(source))) return false;
    for (const successor of differing) inheritedJoins.set(successor, join);
    return true;
  }

  /** The remaining steps that a link to `id` should lead to, or undefined if that is ambiguous. */
  function resolveTarget(id: string): string[] | undefined {
    const step = stepsById.get(id);
    if (!step || !deletedIds.has(id)) return [id];
    if (replacements.has(id)) return replacements.get(id);
    // Marks the step as visited, so that a cycle of deleted steps resolves to undefined.
    replacements.set(id, undefined);
    const alternatives: Set<string>[] = [];
    for (const exit of step.exits.filter(({ isFailure }) => !isFailure)) {
      const targets = exit.targets.map(resolveTarget);
      if (!targets.every((resolved) => resolved !== undefined)) return undefined;
      alternatives.push(new Set(targets.flat()));
    }
    const allTargets = new Set(alternatives.flatMap((alternative) => [...alternative]));
    if (alternatives.some((alternative) => alternative.size !== allTargets.size)) return undefined;
    if (transferJoin(id, [...allTargets])) replacements.set(id, [...allTargets]);
    return replacements.get(id);
  }

  function resolveExit(source: Step, exit: Exit): string[] {
    // Linking a rejection, error or timeout edge to the successor could continue as if approved.
    if (exit.isFailure) return exit.targets;
    return exit.targets.flatMap((target) => {
      const successors = resolveTarget(target);
      if (!successors || successors.includes(source.id)) return [target];
      // An emptied parallel branch would always arrive first and cancel its siblings.
      const winsRace = exit.targets.length > 1 && successors.some((id) => getJoin(id) === "any");
      return winsRace ? [target] : successors;
    });
  }

  const entryIds = steps.flatMap(({ id, isEntry }) => (isEntry ? [resolveTarget(id)] : []));
  return { steps, stepsById, entryIds, inheritedJoins, resolveExit };
}

/** True if steps remain and the graph does not determine which of them start the process. */
export function needsNewEntry(document: JsonObject, stepTypes: StepType[], ids: string[]): boolean {
  const { steps, entryIds } = planDeletion(document, stepTypes, new Set(ids));
  const isAmbiguous = entryIds.includes(undefined) || !entryIds.flat().length;
  return isAmbiguous && steps.some(({ id }) => !ids.includes(id));
}

/** `newEntryId` is required if `needsNewEntry` is true for `ids`. */
export function deleteSteps(
  document: JsonObject,
  stepTypes: StepType[],
  ids: string[],
  newEntryId?: string,
): JsonObject {
  const deletedIds = new Set(ids);
  const { steps, stepsById, entryIds, inheritedJoins, resolveExit } = planDeletion(
    document,
    stepTypes,
    deletedIds,
  );
  let result = document;
  for (const step of steps.filter(({ id }) => !deletedIds.has(id))) {
    for (const exit of step.exits) {
      if (exit.targets.some((id) => deletedIds.has(id))) {
        result = withTargets(result, exit, resolveExit(step, exit));
      }
    }
  }
  for (const [id, join] of inheritedJoins) {
    const step = stepsById.get(id);
    if (step) {
      result = withValue(result, [...step.path, "join"], join === DEFAULT_JOIN ? undefined : join);
    }
  }
  result = {
    ...result,
    steps: getList(result, ["steps"]).filter((_, index) => !deletedIds.has(steps[index].id)),
  };
  if (!steps.some(({ id, isEntry }) => isEntry && deletedIds.has(id))) return result;
  const newEntryIds = [...entryIds.flat(), newEntryId].filter((id) => id !== undefined);
  return withEntries(result, [...new Set(newEntryIds)]);
}
