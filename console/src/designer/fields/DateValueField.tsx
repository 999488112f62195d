import { DateField } from "../../forms/DateField";
import { type JsonObject, getText } from "../document";
import { type FieldProps, getLabelProps, useField } from "./editing";

/**
 * `date` or `datetime` for a timer's time and a date field's bounds and default, else undefined.
 */
export function getDateType(document: JsonObject, { path, parentTitle }: FieldProps) {
  const key = String(path.at(-1));
  if (parentTitle === "TimerConfig" && key === "datetime") return "datetime";
  if (parentTitle !== "FormField" || !["min", "max", "default"].includes(key)) return undefined;
  const fieldType = getText(document, [...path.slice(0, -1), "type"]);
  return fieldType === "date" || fieldType === "datetime" ? fieldType : undefined;
}

/** Text that is not a date is written to the draft unchanged, so that it blocks publishing. */
export function DateValueField({ withTime, ...field }: FieldProps & { withTime: boolean }) {
  const { value, setWhileTyping, error } = useField(field.path);
  return (
    <DateField
      {...getLabelProps(field)}
      label={field.label}
      // The schema's description explains the ISO format, which the user does not type here.
      description={undefined}
      withTime={withTime}
      keepInvalidText
      value={value}
      onChange={(nextValue) => setWhileTyping(nextValue ?? undefined)}
      error={error}
    />
  );
}
