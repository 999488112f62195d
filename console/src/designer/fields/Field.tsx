/** Renders the inputs for any part of a template from its JSON Schema. */
import { Anchor, Box, Group, Input, Select, SimpleGrid, Stack } from "@mantine/core";
import { useState } from "react";
import {
  type Path,
  getList,
  moveItem,
  getObject,
  emptyToUndefined,
  getText,
  getUniqueName,
  getValue,
  withValue,
} from "../document";
import { humanize } from "../../ui/text";
import { getKeyLabel } from "../labels";
import { ConditionField, ConditionList } from "./ConditionField";
import { DateValueField, getDateType } from "./DateValueField";
import { isInAction, type FieldProps, type PropertiesProps, useEditing, useField } from "./editing";
import { FormBuilder } from "./FormBuilder";
import { ChoiceField, NameInput, CheckboxField, TagsField, TextField, ValueField } from "./inputs";
import { AddButton, Card, FieldGroup, RowButtons } from "./containers";
import {
  type Schema,
  DURATION_UNITS,
  VARIANTS,
  getConditionalSchema,
  getEntrySchema,
  getInactiveKeys,
  isCondition,
  getJsonType,
  resolveSchema,
} from "./schema";

/** Keys that are edited on the canvas and in the Links section instead. */
const LINK_KEYS = ["nextSteps", "onTimeout", "escalationStepId"];
const NON_TEXT_TYPES = ["object", "array", "boolean"];

const isExpression = (value: unknown) => typeof value === "string" && value.includes("{{");

/** Returns the `anyOf` variant whose type matches `value`, or else the first variant. */
function selectVariant(schema: Schema, value: unknown): Schema {
  const { anyOf: variants, ...sharedKeywords } = schema;
  if (!variants?.some((option) => option.type === "object" || option.type === "array"))
    return schema;
  const matchingVariant = isExpression(value)
    ? undefined
    : variants.find((option) => option.type === getJsonType(value));
  const variant = matchingVariant ?? variants[0];
  return { ...variant, ...sharedKeywords, title: variant.title };
}

export function Field(props: FieldProps) {
  const { rootSchema } = useEditing();
  const { value } = useField(props.path);
  const resolvedSchema = resolveSchema(props.schema, rootSchema);
  const field = { ...props, schema: selectVariant(resolvedSchema, value) };
  const acceptsExpression =
    isInAction(props.path) || resolvedSchema.anyOf?.some(({ type }) => type === "string");
  const isNonText = field.schema.enum || NON_TEXT_TYPES.includes(field.schema.type ?? "");
  return acceptsExpression && isNonText && !props.isItem ? (
    <ValueOrExpressionField {...field} />
  ) : (
    <TypedField {...field} />
  );
}

function ValueOrExpressionField(field: FieldProps) {
  const { value, set } = useField(field.path);
  const [isExpressionMode, setExpressionMode] = useState(isExpression(value));
  const isText =
    isExpression(value) || (isExpressionMode && (value === undefined || typeof value === "string"));
  const toggleMode = () => {
    setExpressionMode(!isText);
    if (value !== undefined) set(undefined);
  };
  return (
    <Box pos="relative">
      {isText ? (
        <TextField {...field} schema={{ description: field.schema.description }} />
      ) : (
        <TypedField {...field} />
      )}
      <Anchor
        component="button"
        type="button"
        size="xs"
        pos="absolute"
        top={3}
        right={0}
        onClick={toggleMode}
      >
        {isText ? "Use a fixed value" : "Use an expression"}
      </Anchor>
    </Box>
  );
}

function TypedField(field: FieldProps) {
  const { rootSchema, document } = useEditing();
  const { value } = useField(field.path);
  const { schema } = field;
  const item = resolveSchema(schema.items ?? {}, rootSchema);
  // A value of the wrong type is displayed as JSON, so that the user can correct it.
  if (
    value !== undefined &&
    NON_TEXT_TYPES.includes(schema.type ?? "") &&
    getJsonType(value) !== schema.type
  ) {
    return <ValueField {...field} />;
  }
  const dateType = getDateType(document, field);
  if (dateType) return <DateValueField {...field} withTime={dateType === "datetime"} />;
  if (isCondition(schema)) return <ConditionField {...field} />;
  if (isCondition(item))
    return <ConditionList {...field} schema={{ ...item, description: schema.description }} />;
  if (getEntrySchema(schema).title === "FormField")
    return <FormBuilder {...field} Properties={Properties} />;
  if (schema.enum) return <ChoiceField {...field} />;
  if (schema.type === "boolean") return <CheckboxField {...field} />;
  if (schema.type === "string") return <TextField {...field} />;
  if (schema.type === "object")
    return schema.properties ? <NestedObject {...field} /> : <MapField {...field} />;
  if (schema.type !== "array") return <ValueField {...field} />;
  const hasOnlyStrings = getList(value, []).every((entry) => typeof entry === "string");
  const isTagList = hasOnlyStrings && (item.type === "string" || field.path.at(-1) === "options");
  return isTagList ? <TagsField {...field} /> : <ListField {...field} item={item} />;
}

function NestedObject(field: FieldProps) {
  const { value, set } = useField(field.path);
  if (field.isItem) return <Properties path={field.path} schema={field.schema} />;
  if (value === undefined && !field.required) {
    return <AddButton onClick={() => set({})}>{field.label}</AddButton>;
  }
  return (
    <Card name={field.label} onRemove={() => set(undefined)}>
      <Properties path={field.path} schema={field.schema} />
    </Card>
  );
}

function ListField({ item, ...field }: FieldProps & { item: Schema }) {
  const { value, set } = useField(field.path);
  const list = getList(value, []);
  const noun = field.label.endsWith("s") ? field.label.slice(0, -1) : `${field.label} item`;
  const takesObjects = [item, ...(item.anyOf ?? [])].some((option) => option.properties);
  // A new path copies the last path's `nextSteps`, so that it does not silently end the process.
  const nextSteps = item.properties?.nextSteps && getValue(list.at(-1), ["nextSteps"]);
  const newObject = nextSteps ? { nextSteps } : {};
  return (
    <FieldGroup field={field}>
      {list.map((entry, index) => {
        const name = `${noun} ${index + 1}`;
        const rowProps = {
          name,
          onRemove: () => set(emptyToUndefined(list.toSpliced(index, 1))),
          order: {
            index,
            count: list.length,
            onMove: (to: number) => set(moveItem(list, index, to)),
          },
        };
        const input = <Field path={[...field.path, index]} schema={item} label={name} isItem />;
        return takesObjects && getJsonType(entry) === "object" ? (
          <Card key={index} {...rowProps}>
            {input}
          </Card>
        ) : (
          <Group key={index} gap={4} wrap="nowrap">
            <Box flex={1}>{input}</Box>
            <RowButtons {...rowProps} />
          </Group>
        );
      })}
      <AddButton
        onClick={() => set([...list, takesObjects ? newObject : ""])}
      >{`Add ${noun.toLowerCase()}`}</AddButton>
    </FieldGroup>
  );
}

function MapField(field: FieldProps) {
  const { value, set } = useField(field.path);
  const entries = Object.entries(getObject(value, []));
  const names = entries.map(([name]) => name);
  const setEntries = (nextEntries: typeof entries) =>
    set(nextEntries.length ? Object.fromEntries(nextEntries) : undefined);
  const schema = getEntrySchema(field.schema);
  return (
    <FieldGroup field={field}>
      {entries.map(([name, entry], index) => (
        <Group key={index} gap={4} wrap="nowrap" align="flex-start">
          <Box flex={2}>
            <NameInput
              label={`Name of entry ${index + 1}`}
              hideLabel
              name={name}
              existingNames={names}
              onRename={(newName) => setEntries(entries.with(index, [newName, entry]))}
            />
          </Box>
          <Box flex={3}>
            <Field path={[...field.path, name]} schema={schema} label={`Value of ${name}`} isItem />
          </Box>
          <Box mt={6}>
            <RowButtons name={name} onRemove={() => setEntries(entries.toSpliced(index, 1))} />
          </Box>
        </Group>
      ))}
      <AddButton onClick={() => setEntries([...entries, [getUniqueName("name", names), ""]])}>
        Add entry
      </AddButton>
    </FieldGroup>
  );
}

/** The `actionType` select, and the `actionConfig` inputs of the selected action. */
function ActionFields({ path, schema }: { path: Path; schema: Schema }) {
  const { edit } = useEditing();
  const { value, error } = useField([...path, "actionType"]);
  const name = getText(value, []);
  const actionTypes =
    schema.allOf?.map((clause) => String(clause.if.properties?.actionType.const)) ?? [];
  const settings = getConditionalSchema(schema, "actionType", name, "actionConfig");
  const configPath = [...path, "actionConfig"];
  const setActionType = (actionType: string | null) =>
    edit((previous) =>
      withValue(
        withValue(previous, [...path, "actionType"], actionType ?? undefined),
        configPath,
        undefined,
      ),
    );
  return (
    <>
      <Select
        label="Action"
        data={[...new Set([...actionTypes, name])]
          .filter(Boolean)
          .map((actionType) => ({ value: actionType, label: humanize(actionType) }))}
        value={name || null}
        onChange={setActionType}
        allowDeselect={!schema.required?.includes("actionType")}
        error={error}
      />
      {name && <Properties path={configPath} schema={settings ?? {}} />}
    </>
  );
}

/** The inputs for an object's keys. */
export function Properties({ path, schema: unresolvedSchema, only, except = [] }: PropertiesProps) {
  const { rootSchema } = useEditing();
  const { value, set, directError } = useField(path);
  const isAction = isInAction(path);
  const schema = resolveSchema(unresolvedSchema, rootSchema);
  const { properties, title } = schema;
  if (!properties) return <MapField path={path} schema={schema} label="Settings" />;

  const discriminator = VARIANTS[title ?? ""]?.discriminator;
  const inactiveKeys = getInactiveKeys(title, discriminator && getValue(value, [discriminator]));
  const getSortRank = (key: string) => (key === discriminator ? -1 : +(key === "id" && !isAction));
  const orderedKeys =
    only ?? Object.keys(properties).sort((a, b) => getSortRank(a) - getSortRank(b));
  const keys = orderedKeys.filter(
    (key) =>
      key in properties &&
      !except.includes(key) &&
      (isAction || !LINK_KEYS.includes(key)) &&
      (!inactiveKeys.includes(key) || getValue(value, [key]) != null),
  );
  const getFieldProps = (key: string): FieldProps => ({
    path: [...path, key],
    schema: properties[key],
    label: getKeyLabel(key, title),
    required: schema.required?.includes(key),
    parentTitle: title,
  });
  const setVariant = (key: string, variant: unknown) => {
    const droppedKeys = getInactiveKeys(title, variant);
    const keptEntries = Object.entries(getObject(value, [])).filter(
      ([entryKey]) => !droppedKeys.includes(entryKey),
    );
    set({ ...Object.fromEntries(keptEntries), [key]: variant });
  };
  const hasUnits = DURATION_UNITS.every((unit) => keys.includes(unit));
  const renderInput = (key: string) => {
    if (schema.allOf && key === "actionType")
      return <ActionFields key={key} path={path} schema={schema} />;
    if (schema.allOf && key === "actionConfig") return null;
    if (key === discriminator) {
      const field = getFieldProps(key);
      const undescribedSchema = { ...field.schema, description: undefined };
      return (
        <ChoiceField
          key={key}
          {...field}
          schema={undescribedSchema}
          onSelect={(variant) => setVariant(key, variant)}
        />
      );
    }
    if (!hasUnits || !DURATION_UNITS.includes(key))
      return <Field key={key} {...getFieldProps(key)} />;
    return (
      key === DURATION_UNITS[0] && (
        <SimpleGrid key={key} cols={DURATION_UNITS.length} spacing={6}>
          {DURATION_UNITS.map((unit) => (
            <ValueField
              key={unit}
              {...getFieldProps(unit)}
              schema={{ type: "number", default: 0 }}
            />
          ))}
        </SimpleGrid>
      )
    );
  };
  return (
    <Stack gap="sm">
      {keys.map(renderInput)}
      {directError && !only && <Input.Error>{directError}</Input.Error>}
    </Stack>
  );
}
