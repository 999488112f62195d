import { Graph, layout } from "@dagrejs/dagre";
import type { XYPosition } from "@xyflow/react";

export const NODE_WIDTH = 224;
export const ROW_HEIGHT = 132;
export const COLUMN_WIDTH = NODE_WIDTH + 40;
export const NODE_HEIGHT = 76;

/** Returns `position` if it has a numeric `x` and `y`. The server accepts any value for it. */
export function parsePosition(position: unknown): XYPosition | undefined {
  const { x, y } = (position ?? {}) as Partial<XYPosition>;
  return typeof x === "number" && typeof y === "number" ? { x, y } : undefined;
}

let cache = { key: "", positions: [] as XYPosition[] };

/** Computes a top-to-bottom layout. The last result is cached, as most edits keep the topology. */
function computeLayout(nodeCount: number, edges: number[][]): XYPosition[] {
  const key = JSON.stringify([nodeCount, edges]);
  if (key === cache.key) return cache.positions;
  const graph = new Graph();
  graph.setGraph({
    nodesep: COLUMN_WIDTH - NODE_WIDTH,
    ranksep: ROW_HEIGHT - NODE_HEIGHT,
    edgesep: 40,
  });
  const boxes = Array.from({ length: nodeCount }, () => ({
    width: NODE_WIDTH,
    height: NODE_HEIGHT,
    x: 0,
    y: 0,
  }));
  boxes.forEach((box, index) => {
    graph.setNode(`n${index}`, box);
  });
  for (const [from, to] of edges) graph.setEdge(`n${from}`, `n${to}`, {});
  layout(graph);
  // Mirrors x, because Dagre puts a step's first link on the right and ports are
  // ordered from the left.
  const right = Math.max(...boxes.map(({ x }) => x));
  const positions = boxes.map(({ x, y }) => ({
    x: Math.round(right - x),
    y: Math.round(y - NODE_HEIGHT / 2),
  }));
  cache = { key, positions };
  return positions;
}

/**
 * Returns each step's position. Steps without `position` are laid out to the right of the others.
 */
export function layOutSteps(
  steps: { id: string; position?: unknown }[],
  links: { source: string; target: string }[],
): XYPosition[] {
  const fixedPositions = steps.map((step) => parsePosition(step.position));
  const unpositionedIndexes = new Map(
    steps.filter((_, index) => !fixedPositions[index]).map((step, index) => [step.id, index]),
  );
  const edges = links
    .map(({ source, target }) => [
      unpositionedIndexes.get(source) ?? -1,
      unpositionedIndexes.get(target) ?? -1,
    ])
    .filter(([from, to]) => from !== -1 && to !== -1 && from !== to);
  const positions = unpositionedIndexes.size ? computeLayout(unpositionedIndexes.size, edges) : [];
  const left = Math.max(
    0,
    ...fixedPositions.map((position) => (position ? position.x + COLUMN_WIDTH : 0)),
  );
  return steps.map((step, index) => {
    const { x, y } = positions[unpositionedIndexes.get(step.id) ?? 0] ?? { x: 0, y: 0 };
    return fixedPositions[index] ?? { x: x + left, y };
  });
}

/**
 * Returns the x coordinate at which an edge passes the nodes between `from` and `to`, or undefined
 * if there are none. `portFraction` is the source port's offset as a fraction of the node width.
 */
export function findLane(
  from: XYPosition,
  portFraction: number,
  to: XYPosition,
  positions: XYPosition[],
) {
  const [top, bottom] =
    to.y > from.y
      ? [from.y + NODE_HEIGHT, to.y - NODE_HEIGHT]
      : [to.y - NODE_HEIGHT, from.y + NODE_HEIGHT];
  const obstacleXs = positions.filter(({ y }) => y > top && y < bottom).map(({ x }) => x);
  const [minX, maxX] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  if (!obstacleXs.some((x) => x > minX - NODE_WIDTH && x < maxX + NODE_WIDTH)) return undefined;
  const margin = (COLUMN_WIDTH - NODE_WIDTH) / 2;
  const portX = from.x + portFraction * NODE_WIDTH;
  // Back edges get a larger offset, so that they do not overlap forward edges.
  const offset = to.y > from.y ? margin : margin * 1.6;
  const isFree = (lane: number) =>
    obstacleXs.every((x) => lane < x - 4 || lane > x + NODE_WIDTH + 4);
  return [portX, ...obstacleXs.flatMap((x) => [x + NODE_WIDTH + offset, x - offset])]
    .sort((a, b) => Math.abs(a - portX) - Math.abs(b - portX))
    .find(isFree);
}
