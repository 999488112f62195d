import { Textarea } from "@mantine/core";
import { CalendarButton } from "../forms/DateField";
import { type InputProps, toText } from "../forms/schema";

/** One holiday per line, so that a list can be pasted. The date picker appends a line. */
export function HolidaysField({ value, onChange, ...props }: InputProps) {
  const text = toText(value);
  return (
    <Textarea
      {...props}
      autosize
      minRows={3}
      maxRows={12}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      rightSection={
        <CalendarButton onDateChange={(date) => onChange(`${text.trimEnd()}\n${date}`.trim())} />
      }
    />
  );
}
