/** Converts between ISO 8601 values and localized text. Times are in the browser's time zone. */
import dayjs from "dayjs";
import { normalizeDigits } from "./numberText";

export type ParseResult = { value: string; error?: never } | { value?: never; error: string };

const GREGORIAN_UTC = { calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" } as const;
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
const TIME_SUFFIX = /(?:^|[\s,T])(\d\d?):(\d\d)\s*(?:([ap])\.?\s?m\.?)?$/i;
const PART_TOKENS: Record<string, string> = { day: "DD", month: "MM", year: "YYYY" };
const MIN_YEAR = 1000;

/** The numeric date format of `locale` in dayjs tokens, such as `DD.MM.YYYY`. */
export const getDatePattern = (locale?: string) =>
  new Intl.DateTimeFormat(locale, GREGORIAN_UTC)
    .formatToParts(0)
    .map(({ type, value }) => PART_TOKENS[type] ?? value.replace(/[^ ./-]/g, ""))
    .join("")
    .trim();

/** `value` is `YYYY-MM-DD`, or with `withTime` a timestamp. Other text is returned unchanged. */
export function formatDateText(value: string, withTime: boolean, locale?: string) {
  const isValid = withTime ? parseTimestamp(value) : parseDate(value, locale).value === value;
  if (!isValid) return value;
  return dayjs(value).format(`${getDatePattern(locale)}${withTime ? " HH:mm" : ""}`);
}

/** A timestamp for display, followed by the abbreviation of the browser's time zone. */
export function formatZonedTime(timestamp: string, locale?: string) {
  if (Number.isNaN(Date.parse(timestamp))) return timestamp;
  const date = new Date(timestamp);
  // Intl rejects `timeZoneName` together with `dateStyle`.
  const zoneName = new Intl.DateTimeFormat(locale, { timeZoneName: "short" })
    .formatToParts(date)
    .find(({ type }) => type === "timeZoneName")!.value;
  return `${date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" })} ${zoneName}`;
}

/** Returns the 1-based month that `text` names in `locale`, or undefined. */
function findNamedMonth(text: string, locale?: string) {
  const getLetters = (name: string) => name.replace(/[^\p{L}\p{M}]/gu, "").toLowerCase();
  const formats = (["medium", "long"] as const).map(
    (dateStyle) => new Intl.DateTimeFormat(locale, { ...GREGORIAN_UTC, dateStyle }),
  );
  return Array.from({ length: 12 }, (_, index) => index + 1).find((month) =>
    formats.some(
      (format) => getLetters(format.format(Date.UTC(2000, month - 1))) === getLetters(text),
    ),
  );
}

/** Reads a date in ISO 8601, in the numeric order of `locale`, or with the month's name. */
export function parseDate(text: string, locale?: string): ParseResult {
  const pattern = getDatePattern(locale);
  const numbers: string[] = normalizeDigits(text, locale).match(/\d+/g) ?? [];
  const namedMonth = /\p{L}/u.test(text) ? findNamedMonth(text, locale) : undefined;
  const order = (numbers[0]?.length === 4 ? "YYYY-MM-DD" : pattern)
    .match(/YYYY|MM|DD/g)!
    .filter((token) => !(namedMonth && token === "MM"));
  if (numbers.length !== order.length || (!namedMonth && /\p{L}/u.test(text))) {
    return { error: `Enter the date as ${pattern}.` };
  }
  const getPart = (token: string) => numbers[order.indexOf(token)].padStart(2, "0");
  const year = getPart("YYYY");
  if (year.length !== 4 || +year < MIN_YEAR) return { error: "Enter the year with four digits." };
  const month = namedMonth ? `${namedMonth}`.padStart(2, "0") : getPart("MM");
  const value = `${year}-${month}-${getPart("DD")}`;
  // dayjs rolls 31 April over to 1 May, so only a real date survives the round trip.
  if (dayjs(value).format("YYYY-MM-DD") === value) return { value };
  return { error: `This date doesn't exist. Enter it as ${pattern}.` };
}

function parseTimestamp(text: string) {
  const date = TIMESTAMP.exec(text)?.[1];
  return date && parseDate(date).value ? new Date(text).toJSON() : null;
}

/** Splits `text` into its date text and its time as `HH:mm`, which is absent unless it is valid. */
export function splitDateTime(text: string): { dateText: string; time?: string } {
  const match = TIME_SUFFIX.exec(text.trim());
  if (!match) return { dateText: text };
  const [, hourText, minutes, period] = match;
  const dateText = text.trim().slice(0, match.index);
  if (+hourText > (period ? 12 : 23) || +minutes > 59) return { dateText };
  const hour = period ? (+hourText % 12) + (period.toLowerCase() === "p" ? 12 : 0) : +hourText;
  return { dateText, time: `${`${hour}`.padStart(2, "0")}:${minutes}` };
}

/** Reads a date and a time, and returns the timestamp in UTC. */
export function parseDateTime(text: string, locale?: string): ParseResult {
  const timestamp = parseTimestamp(text.trim());
  if (timestamp) return { value: timestamp };
  const { dateText, time } = splitDateTime(normalizeDigits(text, locale));
  const date = parseDate(dateText, locale);
  if (date.error) return { error: date.error.replace(getDatePattern(locale), "$& HH:MM") };
  if (!time) return { error: "Add a time from 00:00 to 23:59 after the date." };
  const localTime = dayjs(`${date.value}T${time}`);
  if (localTime.format("HH:mm") === time) return { value: localTime.toISOString() };
  return { error: "This time doesn't exist on that date, because the clocks go forward." };
}
