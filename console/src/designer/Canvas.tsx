import { Button, Group, Select, Text } from "@mantine/core";
import { IconHierarchy2, IconTrash } from "@tabler/icons-react";
import {
  type Edge,
  type NodeChangeset,
  type OnConnectEnd,
  Panel,
  type XYPosition,
  useReactFlow,
} from "@xyflow/react";
import { type DragEvent, useCallback, useEffect, useMemo, useRef } from "react";
import { Diagram, FIT_VIEW_OPTIONS, LARGE_GRAPH_STEP_COUNT } from "../graph/Diagram";
import type { StepNodeType } from "../graph/elements";
import { NODE_WIDTH } from "../graph/layout";
import type { StepType } from "../graph/stepTypes";
import { useElements } from "../graph/useElements";
import type { JsonObject } from "./document";
import { START_NODE_ID, buildElements } from "./elements";
import { useEditing } from "./fields/editing";
import { STEP_MIME_TYPE } from "./Palette";
import {
  chooseTargets,
  parseSteps,
  withEntries,
  withPositions,
  withTargets,
  withoutPositions,
} from "./steps";
import { useStepDeletion } from "./useStepDeletion";

interface Props {
  selected: string | undefined;
  onSelect: (id: string | undefined) => void;
  onAdd: (seed: JsonObject, position: XYPosition) => void;
}

const DELETE_KEYS = ["Delete", "Backspace"];

function withLink(
  document: JsonObject,
  stepTypes: StepType[],
  link: Pick<Edge, "source" | "sourceHandle" | "target">,
  isLinked: boolean,
) {
  const steps = parseSteps(document, stepTypes);
  const updateTargets = (ids: string[]) =>
    isLinked ? [...ids, link.target] : ids.filter((id) => id !== link.target);
  if (link.source === START_NODE_ID) {
    return withEntries(
      document,
      updateTargets(steps.filter((step) => step.isEntry).map((step) => step.id)),
    );
  }
  const exit = steps
    .find(({ id }) => id === link.source)
    ?.exits.find(({ id }) => id === link.sourceHandle);
  if (!exit) return document;
  return (isLinked ? chooseTargets : withTargets)(document, exit, updateTargets(exit.targets));
}

export function Canvas({ selected, onSelect, onAdd }: Props) {
  const { document, steps, stepTypes, findings, edit, readOnly } = useEditing();
  const flow = useReactFlow();
  const deleteSteps = useStepDeletion();

  const elements = useMemo(
    () => buildElements(document, steps, findings, selected),
    [document, steps, findings, selected],
  );
  // Dragging updates only these copies. The document is updated once, when the drag ends.
  const [nodes, setNodes] = useElements(elements.nodes);
  const [edges, setEdges] = useElements<Edge>(elements.edges);

  // An imported file has no steps until the server has parsed it, which is after the first render.
  const isAwaitingImport = useRef(readOnly && !steps.length);
  useEffect(() => {
    if (!isAwaitingImport.current || nodes.length < 2) return;
    isAwaitingImport.current = false;
    // The palette and the findings render with the steps, so the canvas is resized a frame later.
    requestAnimationFrame(() => requestAnimationFrame(() => void flow.fitView(FIT_VIEW_OPTIONS)));
  }, [nodes, flow]);

  // Memoized, because React Flow re-renders every edge when this callback changes.
  const deselect = useCallback(() => onSelect(undefined), [onSelect]);

  function onNodesChange(changes: NodeChangeset<StepNodeType>) {
    setNodes((current) => changes.applyTo(current));
    if (changes.getByType("select").length) {
      const selectedNodes = changes.applyTo(nodes).filter((node) => node.selected);
      if (selectedNodes.length === 1) onSelect(selectedNodes[0].id);
    }
    const moves = changes
      .getByType("position")
      .flatMap(({ id, position, dragging }) =>
        position && !dragging ? [[id, position] as const] : [],
      );
    if (moves.length) edit((previous) => withPositions(previous, stepTypes, new Map(moves)));
  }

  // Accepts a connection that is dropped anywhere on a node, not only on its handle.
  const onConnectEnd: OnConnectEnd = (event, { fromHandle, toNode }) => {
    const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
    const nodeElement = window.document
      .elementFromPoint(clientX, clientY)
      ?.closest<HTMLElement>(".react-flow__node");
    const target = nodeElement?.dataset.id ?? toNode?.id;
    if (!fromHandle || !target || target === START_NODE_ID || target === fromHandle.nodeId) return;
    const link = { source: fromHandle.nodeId, sourceHandle: fromHandle.id, target };
    edit((previous) => withLink(previous, stepTypes, link, true));
  };

  function deleteElements(deleted: { nodes: StepNodeType[]; edges: Edge[] }) {
    const ids = deleted.nodes.map(({ id }) => id);
    const links = deleted.edges.filter(
      ({ source, target }) => !ids.includes(source) && !ids.includes(target),
    );
    edit((previous) =>
      links.reduce((result, link) => withLink(result, stepTypes, link, false), previous),
    );
    if (ids.length) deleteSteps(ids);
  }

  function onDrop(event: DragEvent) {
    const seed = event.dataTransfer.getData(STEP_MIME_TYPE);
    if (!seed) return;
    const { x, y } = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    onAdd(JSON.parse(seed), { x: x - NODE_WIDTH / 2, y: y - 28 });
  }

  function resetLayout() {
    edit(withoutPositions);
    requestAnimationFrame(() => flow.fitView({ ...FIT_VIEW_OPTIONS, duration: 200 }));
  }

  const stepSearch = useMemo(
    () =>
      steps.length >= LARGE_GRAPH_STEP_COUNT && (
        <Panel position="top-right">
          <Select
            aria-label="Find a step"
            placeholder="Find a step"
            size="xs"
            w={150}
            data={steps.map(({ id, name }) => ({ value: id, label: name }))}
            value={null}
            onChange={(id) => onSelect(id ?? undefined)}
            searchable
            limit={50}
            selectFirstOptionOnChange
          />
        </Panel>
      ),
    [steps, onSelect],
  );

  const selectedEdges = edges.filter((edge) => edge.selected && edge.deletable !== false);
  return (
    <div className="designer-canvas">
      <Diagram
        aria-label="The steps of this template"
        nodes={nodes}
        edges={edges}
        onNodesChange={onNodesChange}
        onEdgesChange={(changes) => setEdges((current) => changes.applyTo(current))}
        onConnectEnd={onConnectEnd}
        // The elements are derived from the document, so React Flow must not remove them itself.
        onBeforeDelete={async (deleted) => {
          deleteElements(deleted);
          return false;
        }}
        onPaneClick={deselect}
        onEdgeClick={deselect}
        onDragOver={(event) =>
          event.dataTransfer.types.includes(STEP_MIME_TYPE) && event.preventDefault()
        }
        onDrop={onDrop}
        focus={selected}
        nodesDraggable={!readOnly}
        nodesConnectable={!readOnly}
        connectOnClick={false}
        edgesFocusable={false}
        deleteKeyCode={readOnly ? null : DELETE_KEYS}
      >
        {stepSearch}
        {!readOnly && steps.length > 0 && (
          <Panel position="top-left">
            <Group gap="xs">
              <Button
                variant="default"
                size="xs"
                leftSection={<IconHierarchy2 size={15} />}
                onClick={resetLayout}
              >
                Arrange
              </Button>
              {selectedEdges.length > 0 && (
                <Button
                  variant="default"
                  size="xs"
                  leftSection={<IconTrash size={15} />}
                  onClick={() => deleteElements({ nodes: [], edges: selectedEdges })}
                >
                  Delete link
                </Button>
              )}
            </Group>
          </Panel>
        )}
        {!readOnly && steps.length < 3 && (
          <Panel position="bottom-center" className="designer-hint">
            <Text size="sm" c="dimmed" ta="center">
              {steps.length
                ? "A new step follows the selected one. To link two steps, drag from a dot."
                : "Click a step in the palette, or drag it here."}
            </Text>
          </Panel>
        )}
      </Diagram>
    </div>
  );
}
