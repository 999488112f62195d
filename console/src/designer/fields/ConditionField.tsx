import { Autocomplete, Box, Group, Input, Select } from "@mantine/core";
import { type JsonObject, getList, getObject, emptyToUndefined, getText } from "../document";
import { humanize } from "../../ui/text";
import { type FieldProps, listDataPaths, useEditing, useField } from "./editing";
import { TextField, ValueField } from "./inputs";
import { AddButton, Card, FieldGroup } from "./containers";
import { formatMember, getComparisonValueKind } from "./valueText";

const CONDITION_KINDS = [
  { value: "field", label: "A comparison" },
  { value: "AND", label: "All of these" },
  { value: "OR", label: "Any of these" },
];
const USER_CONDITION_KINDS = [
  { value: "role", label: "The person has a role" },
  { value: "permission", label: "The person has a permission" },
];
const VALUE_PLACEHOLDERS = new Map([
  ["between", "[100, 500]"],
  ["in", '["red", "green"]'],
  ["notIn", '["red", "green"]'],
]);
const NEW_COMPARISON = { operator: "equals" };

const isGroup = (kind: string | null) => kind === "AND" || kind === "OR";
const takesValue = (operator: string) => !/^is[A-Z]/.test(operator);

/** Expressions for the days from each date field of the start form to the next one. */
function listDayCountExpressions(document: JsonObject): string[] {
  const paths = Object.entries(getObject(document, ["triggerSchema"]))
    .filter(([, field]) => ["date", "datetime"].includes(getText(field, ["type"])))
    .map(([key]) => `trigger${formatMember(key)}`);
  return paths.slice(1).map((end, index) => `{{ ${end} | date_diff(${paths[index]}, 'days') }}`);
}

function Comparison({ path, schema }: FieldProps) {
  const editing = useEditing();
  const comparison = useField(path);
  const field = useField([...path, "field"]);
  const { value, error } = useField([...path, "operator"]);
  const operator = getText(value, []);
  const operators = schema.properties?.operator.enum?.map(String) ?? [];
  const setOperator = (nextOperator: string | null) => {
    const { value: operand, ...rest } = getObject(comparison.value, []);
    const operandEntry = takesValue(nextOperator ?? "") &&
      operand !== undefined && { value: operand };
    comparison.set({ ...rest, operator: nextOperator, ...operandEntry });
  };
  return (
    <>
      <Autocomplete
        aria-label="Field"
        placeholder="trigger.amount, or {{ an expression }}"
        data={[...listDataPaths(editing), ...listDayCountExpressions(editing.document)]}
        limit={50}
        value={getText(field.value, [])}
        onChange={(text) => field.setWhileTyping(text || undefined)}
        error={field.error}
      />
      <Group gap={6} wrap="nowrap" align="flex-start">
        <Select
          aria-label="Operator"
          flex={1}
          data={operators.map((name) => ({ value: name, label: humanize(name).toLowerCase() }))}
          value={operator || null}
          onChange={setOperator}
          allowDeselect={false}
          comboboxProps={{ width: 180 }}
          error={error}
        />
        {takesValue(operator) && (
          <Box flex={1}>
            <ValueField
              path={[...path, "value"]}
              label="Value"
              kind={getComparisonValueKind(editing.document, editing.steps, comparison.value)}
              schema={{ default: VALUE_PLACEHOLDERS.get(operator) ?? "Value" }}
              isItem
            />
          </Box>
        )}
      </Group>
    </>
  );
}

function Condition(field: FieldProps) {
  const { path } = field;
  const { value, set } = useField(path);
  const kind = getText(value, ["type"]) || "field";
  const isRule = path.some(
    (key) => key === "autoApproveConditions" || key === "autoRejectConditions",
  );
  // A comparison that becomes a group is kept as its member. The reverse keeps the
  // first comparison.
  const setKind = (nextKind: string | null) => {
    const members = isGroup(kind) ? getList(value, ["conditions"]) : [value ?? NEW_COMPARISON];
    if (isGroup(nextKind)) set({ type: nextKind, conditions: members });
    else if (nextKind !== "field") set({ type: nextKind });
    else set(members.find((member) => getText(member, ["operator"])) ?? NEW_COMPARISON);
  };
  return (
    <>
      <Select
        aria-label="Kind of condition"
        data={isRule ? [...CONDITION_KINDS, ...USER_CONDITION_KINDS] : CONDITION_KINDS}
        value={kind}
        onChange={setKind}
        allowDeselect={false}
      />
      {kind === "field" && <Comparison {...field} />}
      {isGroup(kind) && (
        <ConditionList {...field} path={[...path, "conditions"]} label="Conditions" isItem />
      )}
      {(kind === "role" || kind === "permission") && (
        <TextField path={[...path, kind]} schema={{}} label={humanize(kind)} isItem />
      )}
    </>
  );
}

function ConditionCard({ onRemove, ...field }: FieldProps & { onRemove: () => void }) {
  const { directError } = useField(field.path);
  return (
    <Card name={field.label} onRemove={onRemove}>
      <Condition {...field} />
      {directError && <Input.Error>{directError}</Input.Error>}
    </Card>
  );
}

export function ConditionField(field: FieldProps) {
  const { value, set } = useField(field.path);
  if (value !== undefined) return <ConditionCard {...field} onRemove={() => set(undefined)} />;
  return (
    <FieldGroup field={{ ...field, isItem: true }}>
      <AddButton onClick={() => set(NEW_COMPARISON)}>Add condition</AddButton>
    </FieldGroup>
  );
}

/** `field.schema` is the schema of one condition, not of the list. */
export function ConditionList(field: FieldProps) {
  const { value, set } = useField(field.path);
  const conditions = getList(value, []);
  return (
    <FieldGroup field={field}>
      {conditions.map((_, index) => (
        <ConditionCard
          key={index}
          path={[...field.path, index]}
          schema={field.schema}
          label={`Condition ${index + 1}`}
          onRemove={() => set(emptyToUndefined(conditions.toSpliced(index, 1)))}
        />
      ))}
      <AddButton onClick={() => set([...conditions, NEW_COMPARISON])}>Add condition</AddButton>
    </FieldGroup>
  );
}
