import { Anchor, Stack, Table } from "@mantine/core";
import { memo, useState } from "react";
import { getRawNumberLiteral } from "../api";
import { DescriptionList } from "../ui/Panel";
import { EmptyValue, formatDate } from "../ui/text";
import { formatZonedTime } from "./dateText";
import { FileLink } from "./files";
import { formatNumber } from "./numberText";
import { PersonName } from "./people";
import {
  type Field,
  type FormSchema,
  type Values,
  getFieldOptions,
  isObject,
  getFieldLabel,
  toText,
} from "./schema";

const INITIAL_ENTRY_LIMIT = 50;
const TIMESTAMP_PATTERN = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

/** Formats a scalar for display, according to the type and options of `field`. */
export function formatDisplayValue(value: unknown, field?: Field): string {
  const selectedOption = getFieldOptions(field).find(
    (option) => toText(option.value) === toText(value),
  );
  if (selectedOption) return selectedOption.label;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number" || getRawNumberLiteral(value)) {
    // An integer or an undeclared number may be a year or a reference, so it is not grouped.
    return formatNumber(toText(value), { useGrouping: field?.type === "number" && "auto" });
  }
  if (typeof value === "string" && field?.type === "date") return formatDate(value);
  if (typeof value === "string" && field?.type === "datetime") return formatZonedTime(value);
  return toText(value);
}

/** The keys present in `rows`: those in `schema` first, in its order, then the others. */
const getOrderedKeys = (rows: object[], schema?: FormSchema | null) => {
  const presentKeys = new Set(rows.flatMap(Object.keys));
  return [
    ...new Set([
      ...Object.keys(schema ?? {}).filter((key) => presentKeys.has(key)),
      ...presentKeys,
    ]),
  ];
};

const isNested = (value: unknown) =>
  isObject(value) && (Array.isArray(value) ? value.some(isObject) : Object.keys(value).length > 0);

interface Props {
  value: unknown;
  field?: Field;
  /** Shows keys and values unformatted, for debugging. */
  isRaw?: boolean;
}

/** Renders any JSON value, with the labels and types of `field` if it is given. */
export const DataView = memo(function MemoizedDataView({ value, field, isRaw }: Props) {
  const [entryLimit, setEntryLimit] = useState(INITIAL_ENTRY_LIMIT);
  if (value == null || value === "") return <EmptyValue />;
  if (!isObject(value)) {
    if (field?.type === "user") return <PersonName id={toText(value)} />;
    if (field?.type === "file") return <FileLink id={toText(value)} />;
    if (isRaw && typeof value !== "boolean") return toText(value);
    // A timestamp without a declared field, such as the result of `{{ now }}`.
    const isTimestamp = !field && typeof value === "string" && TIMESTAMP_PATTERN.test(value);
    return isTimestamp ? (
      <time title={value}>{formatZonedTime(value)}</time>
    ) : (
      formatDisplayValue(value, field)
    );
  }
  const entryCount = Object.keys(value).length;
  if (!entryCount) return <EmptyValue />;
  const fields = field?.fields;
  const getLabel = (key: string) => (isRaw ? key : getFieldLabel(key, fields?.[key]));
  const renderEntry = (item: unknown, key: string) => (
    <DataView value={item} field={fields?.[key]} isRaw={isRaw} />
  );

  function renderCollection(collection: Record<string, any>) {
    if (!Array.isArray(collection)) {
      const keys = getOrderedKeys([collection], fields).slice(0, entryLimit);
      return (
        <DescriptionList
          items={keys.map((key) => [
            getLabel(key),
            renderEntry(collection[key], key),
            isNested(collection[key]),
          ])}
        />
      );
    }
    const rows = collection.slice(0, entryLimit);
    if (!rows.some(isObject)) {
      // A comma would be ambiguous next to numbers with a decimal comma.
      const texts = rows.map((item) => (isRaw ? toText(item) : formatDisplayValue(item, field)));
      return texts.join(texts.some((text) => text.includes(",")) ? "; " : ", ");
    }
    const isFlat = rows.every((row) => isObject(row) && !Object.values(row).some(isNested));
    const keys = isFlat ? getOrderedKeys(rows, fields) : [];
    if (!isFlat || keys.length > 5) {
      const renderRow = (row: unknown) => <DataView value={row} field={field} isRaw={isRaw} />;
      return (
        <DescriptionList
          items={rows.map((row, index) => [`${index + 1}.`, renderRow(row), true])}
        />
      );
    }
    return (
      <Table horizontalSpacing={6} layout="fixed">
        <Table.Thead>
          <Table.Tr>
            {keys.map((key) => (
              <Table.Th key={key} fz="xs" fw={600}>
                {getLabel(key)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={index}>
              {keys.map((key) => (
                <Table.Td key={key} className="user-text">
                  {renderEntry(row[key], key)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    );
  }

  return (
    <Stack gap={4}>
      {renderCollection(value)}
      {entryCount > entryLimit && (
        <Anchor
          component="button"
          size="sm"
          ta="left"
          onClick={() => setEntryLimit(entryLimit * 4)}
        >
          Show more of {entryCount.toLocaleString()}
        </Anchor>
      )}
    </Stack>
  );
});

function formatShortValue(value: unknown, field?: Field) {
  const text = formatDisplayValue(value, field);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/**
 * The first two scalar values of a request, to identify it in a list.
 * A scalar in `variables` supersedes the value of the same name, which is shown after it.
 */
export function summarizeValues(
  values: unknown,
  schema?: FormSchema | null,
  variables: Values = {},
) {
  if (!isObject(values)) return "";
  return getOrderedKeys([values], schema)
    .filter((key) => values[key] != null && !isObject(values[key]))
    .filter((key) => !["user", "file", "boolean"].includes(schema?.[key]?.type ?? ""))
    .slice(0, 2)
    .map((key, index) => {
      const originalText = formatShortValue(values[key], schema?.[key]);
      const variable = Object.hasOwn(variables, key) ? variables[key] : undefined;
      const currentText = isObject(variable) ? "" : formatShortValue(variable, schema?.[key]);
      const isRevised = currentText && currentText !== originalText;
      const text = isRevised ? `${currentText} (was ${originalText})` : originalText;
      // A leading text or select value serves as the title. Any other value needs its label.
      if (index === 0 && ["text", "select"].includes(schema?.[key]?.type ?? "")) return text;
      return `${getFieldLabel(key, schema?.[key]).replace(/[?:]$/, "")}: ${text}`;
    })
    .join(" · ");
}
