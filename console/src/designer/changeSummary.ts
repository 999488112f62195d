import { getKeyLabel } from "./labels";

const MAX_LISTED_CHANGES = 8;

interface Difference {
  kind: string;
  path: string[];
  stepName?: string | null;
}

function describeDifference({ kind, path, stepName }: Difference): string {
  if (!stepName)
    return `changed ${path[0] === "triggerSchema" ? "the start form" : getKeyLabel(path[0])}`;
  if (path.length === 2) return `${kind.toLowerCase()} “${stepName}”`;
  if (path[2] === "position") return "moved steps on the canvas";
  return `changed ${getKeyLabel((path[2] === "config" && path[3]) || path[2])} in “${stepName}”`;
}

/** One clause for the differences, such as `added “Review”, changed Hours in “Pause”`. */
export function summarizeDifferences(differences: Difference[]): string {
  const phrases = [...new Set(differences.map(describeDifference))];
  const omittedCount = phrases.length - MAX_LISTED_CHANGES;
  const summary = phrases.slice(0, MAX_LISTED_CHANGES).join(", ");
  return omittedCount > 0 ? `${summary} and ${omittedCount} more` : summary;
}
