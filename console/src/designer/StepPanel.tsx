import {
  ActionIcon,
  Box,
  Button,
  Group,
  MultiSelect,
  Stack,
  Text,
  ThemeIcon,
  Title,
  Checkbox,
} from "@mantine/core";
import { IconCopy, IconTrash, IconX } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { getStepAppearance } from "../graph/stepTypes";
import { type JsonObject, getObject, getUniqueName, getValue, withValue } from "./document";
import { useEditing, useField } from "./fields/editing";
import { Properties } from "./fields/Field";
import { NameInput } from "./fields/inputs";
import { AddButton, KeySection, RowButtons, Section } from "./fields/containers";
import { getConditionalSchema, resolveSchema } from "./fields/schema";
import { TextWithCode } from "../ui/TextWithCode";
import { type Exit, type Step, chooseTargets, getPlaceholderId, withEntries } from "./steps";
import { useRename } from "./useRenaming";
import { useStepDeletion } from "./useStepDeletion";

const RULE_KEYS = [
  "autoApproveConditions",
  "autoApproveLogic",
  "autoRejectConditions",
  "autoRejectLogic",
  "checkPermissionsFor",
];

function ExitField({ exit, step }: { exit: Exit; step: Step }) {
  const { steps, edit } = useEditing();
  const { error } = useField(exit.path);
  const branches = useField([...step.path, "branches"]);
  const isCut = exit.danglingTargets.length > 0;
  const emptyLabel = exit.isFailure ? "No step" : "The end";
  const setTargets = (targets: string[]) =>
    edit((previous) => chooseTargets(previous, exit, targets));
  const entries = Object.entries(getObject(branches.value, []));
  const renameBranch = (name: string) =>
    branches.set(
      Object.fromEntries(
        entries.map(([oldName, targets]) => [oldName === exit.label ? name : oldName, targets]),
      ),
    );
  return (
    <>
      {exit.kind === "BRANCH" && (
        <Group gap={4} wrap="nowrap" align="flex-end">
          <Box flex={1}>
            <NameInput
              label="If the action returns the branch"
              name={exit.label}
              existingNames={entries.map(([name]) => name)}
              onRename={renameBranch}
            />
          </Box>
          <RowButtons
            name={`branch ${exit.label}`}
            onRemove={() => edit((previous) => withValue(previous, exit.path, undefined))}
          />
        </Group>
      )}
      <MultiSelect
        label={`${exit.label}: go to`}
        placeholder={isCut ? "Choose a step" : exit.targets.length ? undefined : emptyLabel}
        data={steps.map(({ id, name }) => ({ value: id, label: name }))}
        value={exit.targets.filter((id) => !exit.danglingTargets.includes(id))}
        onChange={setTargets}
        searchable
        limit={50}
        selectFirstOptionOnChange
        hidePickedOptions
        error={error}
      />
      {isCut && (
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          onClick={() => setTargets(exit.targets)}
        >
          {exit.targets.length > exit.danglingTargets.length || exit.isFailure
            ? "Remove the cut link"
            : "End here"}
        </Button>
      )}
    </>
  );
}

function Links({ step }: { step: Step }) {
  const { document, steps, rootSchema, edit } = useEditing();
  const entryIds = steps.filter((otherStep) => otherStep.isEntry).map(({ id }) => id);
  const branches = Object.keys(getObject(document, [...step.path, "branches"]));
  const toggleEntry = () =>
    edit((previous) =>
      withEntries(
        previous,
        step.isEntry ? entryIds.filter((id) => id !== step.id) : [...entryIds, step.id],
      ),
    );
  return (
    <>
      {step.exits.map((exit) => (
        <ExitField key={exit.id} exit={exit} step={step} />
      ))}
      {step.typeInfo.linkKinds.includes("BRANCH") && (
        <AddButton
          onClick={() =>
            edit((previous) =>
              withValue(
                previous,
                [...step.path, "branches", getUniqueName("branch", branches)],
                step.exits[0].targets,
              ),
            )
          }
        >
          Add branch
        </AddButton>
      )}
      <Checkbox
        label="Runs at the start"
        checked={step.isEntry}
        disabled={step.isEntry && entryIds.length === 1}
        onChange={toggleEntry}
      />
      <Properties
        path={step.path}
        schema={rootSchema.$defs?.StepDefinition ?? {}}
        only={["join"]}
      />
    </>
  );
}

interface Props {
  step: Step;
  description?: string;
  onSelect: (id: string | undefined) => void;
  onCopy: (seed: JsonObject) => void;
}

export function StepPanel({ step, description, onSelect, onCopy }: Props) {
  const { document, steps, rootSchema, edit, readOnly } = useEditing();
  const deleteSteps = useStepDeletion();
  const rename = useRename();
  // The user may open another step before a rename completes.
  const openStepId = useRef<string>(undefined);
  useEffect(() => {
    openStepId.current = step.id;
    return () => void (openStepId.current = undefined);
  }, [step.id]);
  const { path, type, typeInfo } = step;
  const { icon: TypeIcon, color } = getStepAppearance(typeInfo);
  const supportsKey = (key: string) => typeInfo.supportedKeys.includes(key);
  const nameField = useField([...path, "name"]);
  const schema = rootSchema.$defs?.StepDefinition ?? {};
  const config = resolveSchema(
    getConditionalSchema(schema, "type", type, "config") ?? {},
    rootSchema,
  );
  const configPath = [...path, "config"];
  const hasKey = (key: string) => getValue(document, [...path, key]) != null;

  // Writes both `id` and `name`, because each defaults to a value that is derived from the other.
  const renameStep = async (newId: string, newName: string) => {
    const selectRenamed = () => openStepId.current === step.id && onSelect(newId);
    if (step.id !== getPlaceholderId(Number(path[1]))) {
      return rename({ stepId: step.id, newId, newName }, selectRenamed);
    }
    // A step with a missing or duplicate id has no references to update.
    const keys = newId === step.id ? { name: newName } : { id: newId };
    edit((previous) => withValue(previous, path, { ...getObject(previous, path), ...keys }));
    selectRenamed();
  };
  const duplicateStep = () => {
    const { id: _id, entry: _entry, position: _position, ...rest } = getObject(document, path);
    onCopy({ ...rest, name: step.name });
  };
  const renderButton = (text: string, ButtonIcon: typeof IconX, onClick: () => void) => (
    <ActionIcon variant="subtle" color="gray" aria-label={text} title={text} onClick={onClick}>
      <ButtonIcon size={17} />
    </ActionIcon>
  );
  const renderSection = (key: string, title: string, isSupported: boolean) =>
    (isSupported || hasKey(key)) && (
      <KeySection title={title} path={[...path, key]}>
        <Properties path={[...path, key]} schema={schema.properties?.[key] ?? {}} />
      </KeySection>
    );

  return (
    <>
      <Group gap={4} wrap="nowrap" px="md" pt="sm">
        <ThemeIcon variant="light" color={color} mr={6}>
          <TypeIcon size={17} aria-hidden />
        </ThemeIcon>
        <Title order={2} flex={1}>
          {typeInfo.label}
        </Title>
        {!readOnly && renderButton("Duplicate step", IconCopy, duplicateStep)}
        {!readOnly && renderButton("Delete step", IconTrash, () => deleteSteps([step.id]))}
        {renderButton("Close step", IconX, () => onSelect(undefined))}
      </Group>
      <fieldset className="designer-fieldset" disabled={readOnly}>
        <Stack gap="sm" p="md" pt="xs">
          {description && (
            <Text size="xs" c="dimmed">
              <TextWithCode text={description} />
            </Text>
          )}
          <NameInput
            label="Step name"
            name={step.name}
            existingNames={steps.map((otherStep) => otherStep.name)}
            onRename={(newName) => renameStep(step.id, newName)}
            error={nameField.error}
          />
          {(supportsKey("assignment") || hasKey("assignment")) && (
            <Properties
              path={[...path, "assignment"]}
              schema={schema.properties?.assignment ?? {}}
            />
          )}
        </Stack>
        {Object.keys(config.properties ?? {}).length > 0 && (
          <Section title="Settings" open>
            <Properties path={configPath} schema={config} except={RULE_KEYS} />
          </Section>
        )}
        {typeInfo.answerKind === "DECISION" && (
          <Section
            title="Automatic decisions"
            open={RULE_KEYS.some((key) => getValue(document, [...configPath, key]))}
          >
            <Properties path={configPath} schema={config} only={RULE_KEYS} />
          </Section>
        )}
        <Section title="Links" open>
          <Links step={step} />
        </Section>
        {renderSection("deadline", "Deadline", !typeInfo.isInline)}
        {renderSection("retry", "Retries", supportsKey("retry"))}
        {renderSection("compensate", "Undo if cancelled", supportsKey("compensate"))}
        <Section title="More">
          <NameInput
            label="Id"
            description="Links follow when it changes."
            name={step.id}
            existingNames={steps.map(({ id }) => id)}
            onRename={(newId) => renameStep(newId, step.name)}
          />
          <Properties
            path={path}
            schema={schema}
            only={
              supportsKey("retry") || hasKey("timeoutSeconds")
                ? ["description", "timeoutSeconds"]
                : ["description"]
            }
          />
        </Section>
      </fieldset>
    </>
  );
}
