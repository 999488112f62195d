import "@mantine/dates/styles.css";
import { ActionIcon, Button, Group, Popover, TextInput } from "@mantine/core";
import { DatePicker, type DayOfWeek, TimePicker } from "@mantine/dates";
import { IconCalendar } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import {
  formatDateText,
  getDatePattern,
  parseDate,
  parseDateTime,
  splitDateTime,
} from "./dateText";
import { showParsedValue } from "./ParsedValue";
import { type InputProps, toText } from "./schema";
import { useTypedText, useValidity } from "./validity";

const LONG_DATE = { weekday: "long", day: "numeric", month: "long", year: "numeric" } as const;
const dateFormat = new Intl.DateTimeFormat(undefined, { ...LONG_DATE, timeZone: "UTC" });
const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  ...LONG_DATE,
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});
const { locale, timeZone } = dateTimeFormat.resolvedOptions();
const weekLocale: Intl.Locale & { getWeekInfo?(): { firstDay: number } } = new Intl.Locale(locale);
const FIRST_DAY_OF_WEEK = ((weekLocale.getWeekInfo?.().firstDay ?? 1) % 7) as DayOfWeek;
const ARIA_LABELS = {
  previousMonth: "Previous month",
  nextMonth: "Next month",
  previousYear: "Previous year",
  nextYear: "Next year",
  previousDecade: "Previous decade",
  nextDecade: "Next decade",
};

interface CalendarButtonProps {
  /** `YYYY-MM-DD`. */
  date?: string;
  onDateChange: (date: string) => void;
  /** Further inputs. With them, choosing a date leaves the calendar open. */
  children?: ReactNode;
}

export function CalendarButton({ date, onDateChange, children }: CalendarButtonProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover opened={isOpen} onChange={setOpen} position="bottom-end" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label="Choose a date"
          onClick={() => setOpen(!isOpen)}
        >
          <IconCalendar size={18} stroke={1.6} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown
        // Mantine's Modal ignores Escape on an element with this attribute.
        onFocusCapture={({ target }) =>
          target.setAttribute("data-mantine-stop-propagation", "true")
        }
      >
        <DatePicker
          value={date ?? null}
          defaultDate={date}
          firstDayOfWeek={FIRST_DAY_OF_WEEK}
          weekendDays={[]}
          hideOutsideDates
          ariaLabels={ARIA_LABELS}
          onChange={(chosenDate) => {
            if (chosenDate) onDateChange(chosenDate);
            if (!children) setOpen(false);
          }}
        />
        {children && (
          <Group mt="sm" justify="space-between" align="flex-end">
            {children}
            <Button variant="default" onClick={() => setOpen(false)}>
              Done
            </Button>
          </Group>
        )}
      </Popover.Dropdown>
    </Popover>
  );
}

interface DateFieldProps extends Omit<InputProps, "description"> {
  description?: ReactNode;
  withTime?: boolean;
  /** Pass text that is no date to `onChange` instead of null, for a draft that the server checks. */
  keepInvalidText?: boolean;
}

/**
 * A date as `YYYY-MM-DD`, or with `withTime` a timestamp, typed or chosen from a calendar.
 * Mantine's DateInput is not used, because it discards text that it can't parse.
 */
export function DateField({
  withTime = false,
  keepInvalidText,
  value,
  onChange,
  error,
  placeholder,
  ...props
}: DateFieldProps) {
  const parseText = withTime ? parseDateTime : parseDate;
  const [text, setText] = useTypedText(value, formatDateText(toText(value), withTime));
  const parsed = text.trim() ? parseText(text) : undefined;
  const validity = useValidity(parsed?.error);

  function changeText(nextText: string) {
    const nextValue = parseText(nextText).value ?? ((keepInvalidText && nextText) || null);
    setText(nextText, nextValue);
    onChange(nextValue);
  }

  const { dateText, time } = splitDateTime(text);
  const date = parseDate(dateText).value;
  const changeParts = (nextDate?: string, nextTime?: string) =>
    changeText([nextDate && formatDateText(nextDate, false), nextTime].filter(Boolean).join(" "));
  const format = withTime ? dateTimeFormat : dateFormat;
  const notes = [
    parsed?.value && format.format(new Date(parsed.value)),
    withTime && `Time zone: ${timeZone}`,
  ];
  return (
    <TextInput
      {...props}
      ref={validity.ref}
      autoComplete="off"
      placeholder={placeholder ?? `${getDatePattern()}${withTime ? " HH:MM" : ""}`}
      value={text}
      onChange={({ target }) => changeText(target.value)}
      onBlur={validity.showError}
      error={validity.error ?? error}
      inputContainer={showParsedValue(notes.filter(Boolean).join(" · "))}
      rightSection={
        <CalendarButton
          date={date}
          onDateChange={(nextDate) => changeParts(nextDate, withTime ? time : undefined)}
        >
          {withTime && (
            <TimePicker
              label="Time"
              hoursInputLabel="Hours"
              minutesInputLabel="Minutes"
              defaultValue={time}
              onChange={(nextTime) => changeParts(date, nextTime)}
            />
          )}
        </CalendarButton>
      }
    />
  );
}
