import { BaseEdge, type EdgeProps, getBezierPath } from "@xyflow/react";
import type { LinkEdgeType } from "./elements";

const CURVE_HEIGHT = 52;
const CLEARANCE = 20;
const CORNER_RADIUS = 10;

/** The SVG path of a downward edge, which passes intermediate nodes at the x coordinate `lane`. */
function getForwardPath({ sourceX, sourceY, targetX, targetY }: EdgeProps, lane: number) {
  const [top, bottom] = [sourceY + CURVE_HEIGHT, targetY - CURVE_HEIGHT];
  return `M${sourceX} ${sourceY} C${sourceX} ${top - CURVE_HEIGHT / 2} ${lane} ${top - CURVE_HEIGHT / 2} ${lane} ${top}
    V${bottom} C${lane} ${bottom + CURVE_HEIGHT / 2} ${targetX} ${bottom + CURVE_HEIGHT / 2} ${targetX} ${targetY}`;
}

/** The SVG path of a back edge: from below its source, up along `lane`, to above its target. */
function getBackwardPath({ sourceX, sourceY, targetX, targetY }: EdgeProps, lane: number) {
  const exitOffset = Math.sign(lane - sourceX) * CORNER_RADIUS;
  const entryOffset = Math.sign(targetX - lane) * CORNER_RADIUS;
  return `M${sourceX} ${sourceY} v${CLEARANCE - CORNER_RADIUS} q0 ${CORNER_RADIUS} ${exitOffset} ${CORNER_RADIUS} H${lane - exitOffset}
    q${exitOffset} 0 ${exitOffset} ${-CORNER_RADIUS} V${targetY - CLEARANCE + CORNER_RADIUS} q0 ${-CORNER_RADIUS} ${entryOffset} ${-CORNER_RADIUS}
    H${targetX - entryOffset} q${entryOffset} 0 ${entryOffset} ${CORNER_RADIUS} V${targetY}`;
}

function getEdgePath(props: EdgeProps<LinkEdgeType>) {
  const lane = props.data?.lane;
  const deltaY = props.targetY - props.sourceY;
  if (lane !== undefined && deltaY > 2 * CURVE_HEIGHT) return getForwardPath(props, lane);
  if (lane !== undefined && deltaY < 0) return getBackwardPath(props, lane);
  return getBezierPath(props)[0];
}

export const LinkEdge = (props: EdgeProps<LinkEdgeType>) => (
  <BaseEdge path={getEdgePath(props)} markerEnd={props.markerEnd} />
);
