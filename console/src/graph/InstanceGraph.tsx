import { useMemo } from "react";
import { Diagram } from "./Diagram";
import { createLinkEdge, type Port, createPort, routeEdges, createStepNode } from "./elements";
import { layOutSteps } from "./layout";
import { type StepType, getStepType } from "./stepTypes";
import { useElements } from "./useElements";

interface Step {
  id: string;
  name: string;
  type: string;
  position?: unknown;
}

interface Props {
  /** An instance's `stepDefinitions`. */
  steps: unknown;
  stepTypes: StepType[];
  links: { source: string; target: string; kind: string; label?: string | null }[];
  /** The status of each step's latest visit, by step id. */
  statuses: Record<string, string>;
  onSelect?: (stepId: string) => void;
}

const FOCUS_STATUSES = ["PENDING", "ASSIGNED", "IN_PROGRESS", "FAILED"];

function buildElements(
  steps: Step[],
  stepTypes: StepType[],
  links: Props["links"],
  statuses: Map<string, string>,
) {
  const sourcesById = new Map(
    steps.map((step) => [step.id, { type: step.type, ports: new Map<string, Port>() }]),
  );
  const edges = links.map((link) => {
    const source = sourcesById.get(link.source);
    const port = createPort(getStepType(stepTypes, source?.type ?? ""), link.kind, link.label);
    source?.ports.set(port.id, port);
    return createLinkEdge(link.source, port, link.target);
  });
  const positions = layOutSteps(steps, links);
  const nodes = steps.map(({ id, name, type }, index) => {
    const ports = [...(sourcesById.get(id)?.ports.values() ?? [])].sort(
      (a, b) => +a.isFailure - +b.isFailure,
    );
    const status = statuses.get(id);
    return createStepNode(id, positions[index] ?? { x: 0, y: 0 }, {
      name,
      typeInfo: getStepType(stepTypes, type),
      ports,
      status,
      isUnvisited: !status,
    });
  });
  return { nodes, edges: routeEdges(edges, nodes) };
}

/** A read-only graph that fills its parent. A large one is initially centered on an open step. */
export function InstanceGraph({ steps, stepTypes, links, statuses, onSelect }: Props) {
  const elements = useMemo(
    () => buildElements(steps as Step[], stepTypes, links, new Map(Object.entries(statuses))),
    [steps, stepTypes, links, statuses],
  );
  const [nodes, setNodes] = useElements(elements.nodes);
  const [edges] = useElements(elements.edges);
  const focusedNode = nodes.find((node) => FOCUS_STATUSES.includes(node.data.status ?? ""));
  return (
    <Diagram
      aria-label="The steps of this instance"
      nodes={nodes}
      edges={edges}
      onNodesChange={(changes) => {
        setNodes((current) => changes.applyTo(current));
        for (const change of changes.getByType("select"))
          if (change.selected) onSelect?.(change.id);
      }}
      onNodeClick={(_, node) => node.selected && onSelect?.(node.id)}
      focus={focusedNode?.id}
      nodesDraggable={false}
      nodesConnectable={false}
      edgesFocusable={false}
      deleteKeyCode={null}
      zoomOnScroll={false}
      preventScrolling={false}
    />
  );
}
