import { useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import {
  Background,
  Controls,
  ReactFlow,
  type ReactFlowProps,
  type XYPosition,
  useReactFlow,
} from "@xyflow/react";
import "@xyflow/react/style.css";
import { useEffect, useEffectEvent } from "react";
import type { StepNodeType } from "./elements";
import "./graph.css";
import { NODE_HEIGHT, NODE_WIDTH } from "./layout";
import { LinkEdge } from "./LinkEdge";
import { StartNode, StepNode } from "./StepNode";

const NODE_TYPES = { step: StepNode, start: StartNode };
const EDGE_TYPES = { link: LinkEdge };
const MARGIN = 32;
const MIN_READABLE_ZOOM = 0.65;
/** Above this step count, only the nodes in the viewport are rendered. */
export const LARGE_GRAPH_STEP_COUNT = 30;
export const FIT_VIEW_OPTIONS = { maxZoom: 1, padding: `${MARGIN}px` } as const;

interface Size {
  width: number;
  height: number;
}

/** Fits the whole graph if `MIN_READABLE_ZOOM` allows that, and otherwise centers on `focus`. */
function getInitialViewport(positions: XYPosition[], focus: XYPosition, { width, height }: Size) {
  const [xs, ys] = [positions.map(({ x }) => x), positions.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs) + NODE_WIDTH];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys) + NODE_HEIGHT];
  const fitZoom = Math.min(
    (width - 2 * MARGIN) / (right - left),
    (height - 2 * MARGIN) / (bottom - top),
  );
  const zoom = Math.min(1, Math.max(MIN_READABLE_ZOOM, fitZoom));
  const getOffset = (center: number, min: number, max: number, viewportLength: number) =>
    Math.min(
      MARGIN - min * zoom,
      Math.max(viewportLength - MARGIN - max * zoom, viewportLength / 2 - center * zoom),
    );
  const unusedWidth = Math.max(0, width - 2 * MARGIN - (right - left) * zoom);
  return {
    x: getOffset(focus.x + NODE_WIDTH / 2, left, right, width) + unusedWidth / 2,
    y: getOffset(focus.y + NODE_HEIGHT / 2, top, bottom, height),
    zoom,
  };
}

/** Centers the viewport on `node` when another node gets the focus and is out of view. */
function FocusTracker({ node, size }: { node?: StepNodeType; size: Size }) {
  const flow = useReactFlow();
  const scrollIntoView = useEffectEvent(() => {
    if (!node || !flow.viewportInitialized) return;
    const center = { x: node.position.x + NODE_WIDTH / 2, y: node.position.y + NODE_HEIGHT / 2 };
    const { zoom, ...origin } = flow.getViewport();
    const [x, y] = [origin.x + center.x * zoom, origin.y + center.y * zoom];
    const isInView = x > 0 && x < size.width && y > 0 && y < size.height - MARGIN;
    if (!isInView) void flow.setCenter(center.x, center.y, { zoom, duration: 200 });
  });
  useEffect(() => scrollIntoView(), [node?.id]);
  return null;
}

type Props = ReactFlowProps<StepNodeType> & { nodes: StepNodeType[]; focus?: string };

/** The React Flow setup that the designer and the instance page share. It fills its parent. */
export function Diagram({ children, focus, ...props }: Props) {
  const { nodes } = props;
  const { ref, ...size } = useElementSize();
  const colorScheme = useComputedColorScheme();
  const focusedNode = nodes.find(({ id }) => id === focus);
  const positions = nodes.length ? nodes.map(({ position }) => position) : [{ x: 0, y: 0 }];
  return (
    <div ref={ref} className="diagram-frame">
      {size.height > 0 && (
        <ReactFlow
          className="diagram"
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          forceColorMode={colorScheme}
          minZoom={0.03}
          maxZoom={1.5}
          onlyRenderVisibleElements={nodes.length > LARGE_GRAPH_STEP_COUNT}
          defaultViewport={getInitialViewport(
            positions,
            focusedNode?.position ?? positions[0],
            size,
          )}
          {...props}
        >
          <Background gap={20} />
          <Controls showInteractive={false} fitViewOptions={FIT_VIEW_OPTIONS} />

          <FocusTracker node={focusedNode} size={size} />
          {children}
        </ReactFlow>
      )}
    </div>
  );
}
