import { type Edge, MarkerType, type Node, type XYPosition } from "@xyflow/react";
import { humanize } from "../ui/text";
import { findLane } from "./layout";
import type { StepType } from "./stepTypes";

/** An outgoing connection point of a step. */
export interface Port {
  id: string;
  label: string;
  /** Whether its links are rejection, error or timeout edges. */
  isFailure: boolean;
  /** Its target was deleted, and the user has yet to choose another. */
  isCut?: boolean;
}

export type StepData = {
  name: string;
  /** Undefined for the start node. */
  typeInfo?: StepType;
  detail?: string;
  ports: Port[];
  status?: string;
  /** Whether the instance has not reached the step, which is then dimmed. */
  isUnvisited?: boolean;
  problems?: string[];
  warnings?: string[];
};
export type StepNodeType = Node<StepData>;
export type LinkEdgeType = Edge<{ lane?: number }>;

const FAILURE_LINK_LABELS: Record<string, string> = {
  ESCALATION: "Rejected",
  ERROR: "On error",
  TIMEOUT: "Timed out",
};

export function createPort(
  { nextLabel }: Pick<StepType, "nextLabel">,
  kind: string,
  label?: string | null,
): Port {
  return {
    id: `${kind}:${label ?? ""}`,
    label: label ?? FAILURE_LINK_LABELS[kind] ?? nextLabel,
    isFailure: kind in FAILURE_LINK_LABELS,
  };
}

export function createStepNode(id: string, position: XYPosition, data: StepData): StepNodeType {
  const labelParts = [data.name, data.typeInfo?.label, data.status && humanize(data.status)];
  const ariaLabel = [...labelParts, ...(data.problems ?? []), ...(data.warnings ?? [])]
    .filter(Boolean)
    .join(", ");
  return { id, type: "step", position, data, ariaLabel };
}

export function createLinkEdge(source: string, port: Port, target: string): LinkEdgeType {
  return {
    id: JSON.stringify([source, port.id, target]),
    type: "link",
    source,
    sourceHandle: port.id,
    target,
    className: port.isFailure ? "link-failure" : undefined,
    markerEnd: { type: MarkerType.ArrowClosed, color: port.isFailure ? "#e8590c" : "#868e96" },
    ariaLabel: `${source} to ${target}: ${port.label}`,
  };
}

export function routeEdges(edges: LinkEdgeType[], nodes: StepNodeType[]): LinkEdgeType[] {
  const nodesById = new Map(nodes.map((node) => [node.id, node]));
  const positions = nodes.map(({ position }) => position);
  return edges.flatMap((edge) => {
    const [from, to] = [nodesById.get(edge.source), nodesById.get(edge.target)];
    if (!from || !to) return [];
    const { ports } = from.data;
    const portFraction =
      (ports.findIndex(({ id }) => id === edge.sourceHandle) + 0.5) / ports.length;
    const lane = findLane(from.position, portFraction, to.position, positions);
    // Offsets a failure edge, so that it does not overlap a normal edge in the same lane.
    const shift = edge.className && to.position.y > from.position.y ? 12 : 0;
    return [{ ...edge, data: { lane: lane === undefined ? lane : lane + shift } }];
  });
}
