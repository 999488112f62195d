import { Tabs } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { ReactFlowProvider, type XYPosition } from "@xyflow/react";
import type { ReactNode } from "react";
import { Canvas } from "./Canvas";
import type { JsonObject } from "./document";
import { START_NODE_ID } from "./elements";
import { useEditing } from "./fields/editing";
import { type BuildingBlock, Palette } from "./Palette";
import { StartPanel } from "./StartPanel";
import { StepPanel } from "./StepPanel";
import { withNewStep } from "./steps";
import { TemplatePanel } from "./TemplatePanel";

interface Props {
  blocks: { stepTypes: BuildingBlock[]; actions: BuildingBlock[] };
  template?: { id: string; webhookUrl?: string | null };
  selected: string | undefined;
  onSelect: (id: string | undefined) => void;
  findings: ReactNode;
}

export function DesignView({ blocks, template, selected, onSelect, findings }: Props) {
  const { document, steps, stepTypes, edit, readOnly } = useEditing();
  const step = steps.find(({ id }) => id === selected);

  function addStep(seed: JsonObject, placement: { at?: XYPosition; after?: string }) {
    const added = withNewStep(document, stepTypes, seed, placement);
    edit(() => added.document);
    onSelect(added.id);
  }

  const appendStep = useCallbackRef((seed: JsonObject) =>
    addStep(seed, { after: (step ?? steps.at(-1))?.id }),
  );

  return (
    <div className="designer-view">
      {!readOnly && (
        <Palette stepTypes={blocks.stepTypes} actions={blocks.actions} onAdd={appendStep} />
      )}
      <div className="designer-middle">
        <ReactFlowProvider>
          <Canvas
            selected={selected}
            onSelect={onSelect}
            onAdd={(seed, at) => addStep(seed, { at })}
          />
        </ReactFlowProvider>
        {findings}
      </div>
      {/* React Flow ignores key presses inside an element with the class `nokey`. */}
      <section className="designer-panel nokey" aria-label="Properties" key={step?.path[1]}>
        {step ? (
          <StepPanel
            step={step}
            description={blocks.stepTypes.find(({ name }) => name === step.type)?.description}
            onSelect={onSelect}
            onCopy={(seed) => addStep(seed, {})}
          />
        ) : (
          <Tabs
            value={selected === START_NODE_ID ? "start" : "template"}
            onChange={(tab) => onSelect(tab === "start" ? START_NODE_ID : undefined)}
            keepMounted={false}
          >
            <Tabs.List grow>
              <Tabs.Tab value="template">Template</Tabs.Tab>
              <Tabs.Tab value="start">Triggers and form</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="template">
              <TemplatePanel />
            </Tabs.Panel>
            <Tabs.Panel value="start">
              <StartPanel template={template} />
            </Tabs.Panel>
          </Tabs>
        )}
      </section>
    </div>
  );
}
