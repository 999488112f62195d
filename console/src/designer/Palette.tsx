import { Text, ThemeIcon, Tooltip, UnstyledButton } from "@mantine/core";
import { memo } from "react";
import { type BuildingBlockFragment, graphql } from "../api";
import { getStepAppearance } from "../graph/stepTypes";
import { humanize } from "../ui/text";
import type { JsonObject } from "./document";
import { TextWithCode } from "../ui/TextWithCode";

export const STEP_MIME_TYPE = "application/x-waypost-step";

graphql(`
  fragment BuildingBlock on BuildingBlock {
    name
    description
    typeInfo {
      ...StepType
    }
  }
`);

export type BuildingBlock = BuildingBlockFragment;

interface Props {
  stepTypes: BuildingBlock[];
  actions: BuildingBlock[];
  /** `seed` is the definition of the new step, without an id. */
  onAdd: (seed: JsonObject) => void;
}

export const Palette = memo(function Palette({ stepTypes, actions, onAdd }: Props) {
  const renderItem = ({ description, typeInfo }: BuildingBlock, name: string, keys: JsonObject) => {
    const { icon: TypeIcon, color } = getStepAppearance(typeInfo);
    const seed = { name, type: typeInfo.name, ...keys };
    return (
      <Tooltip
        key={name}
        label={<TextWithCode text={description} />}
        position="right"
        multiline
        maw={260}
        openDelay={500}
        disabled={!description}
        events={{ hover: true, focus: true, touch: false }}
      >
        <UnstyledButton
          className="designer-block"
          aria-label={`Add ${name}`}
          draggable
          onDragStart={(event) => event.dataTransfer.setData(STEP_MIME_TYPE, JSON.stringify(seed))}
          onClick={() => onAdd(seed)}
        >
          <ThemeIcon variant="light" color={color} size={24} radius="sm">
            <TypeIcon size={15} aria-hidden />
          </ThemeIcon>
          {name}
        </UnstyledButton>
      </Tooltip>
    );
  };
  const renderHeading = (text: string) => (
    <Text size="xs" fw={600} c="dimmed" px={6} pt={8} pb={2}>
      {text}
    </Text>
  );
  return (
    <section className="designer-palette" aria-label="Palette">
      {renderHeading("Steps")}
      {stepTypes
        .filter(({ typeInfo }) => typeInfo.category !== "ACTION")
        .map((block) => renderItem(block, block.typeInfo.label, block.typeInfo.initialDefinition))}
      {renderHeading("Actions")}
      {actions.map((block) =>
        renderItem(block, humanize(block.name), { config: { actionType: block.name } }),
      )}
    </section>
  );
});
