import { Text } from "@mantine/core";
import { type ReactNode, useSyncExternalStore } from "react";
import { subscribeToClock } from "./clock";

/** Converts `AUTO_APPROVED`, `auto-approved` or `autoApproved` to "Auto approved". */
export function humanize(name: string) {
  const spacedName = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[_.-]+/g, " ");
  const lowerCaseName = spacedName
    .trim()
    .toLowerCase()
    .replace(/\b(api|url|http)\b/g, (word) => word.toUpperCase());
  return lowerCaseName.charAt(0).toUpperCase() + lowerCaseName.slice(1);
}

/** Humanizes an error code or an activity log action. The UI's word for compensation is "undo". */
export const humanizeCode = (code: string) => humanize(code.replace("COMPENSATION", "UNDO"));

export const toOptions = (values: readonly string[]) =>
  values.map((value) => ({ value, label: humanize(value) }));

export const formatCount = (number: number, noun: string) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
  ["millisecond", 1],
] as const;
const findLargestUnit = (ms: number) => UNITS.find(([, size]) => Math.abs(ms) >= size) ?? UNITS[4];

const unitFormats = Object.fromEntries(
  UNITS.map(([unit, size]) => [
    unit,
    new Intl.NumberFormat("en", { style: "unit", unit, maximumFractionDigits: size > 1 ? 1 : 0 }),
  ]),
);

export function formatDuration(ms: number) {
  const [unit, size] = findLargestUnit(ms);
  return unitFormats[unit].format(ms / size);
}

const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const relativeTimeFormat = new Intl.RelativeTimeFormat("en");

const formatIfValid = (format: Intl.DateTimeFormat, text: string) =>
  Number.isNaN(Date.parse(text)) ? text : format.format(new Date(text));
export const formatDateTime = (timestamp: string) => formatIfValid(dateTimeFormat, timestamp);
export const formatDate = (date: string) => formatIfValid(dateFormat, date);

function formatRelativeTime(timestamp: string) {
  const ms = Date.parse(timestamp) - Date.now();
  if (Math.abs(ms) < 60_000) return ms > 5000 ? "within a minute" : "just now";
  const [unit, size] = findLargestUnit(ms);
  return Math.abs(ms) > 14 * 86_400_000
    ? formatDateTime(timestamp)
    : relativeTimeFormat.format(Math.round(ms / size), unit as "day" | "hour" | "minute");
}

/** A relative time such as "3 hours ago" that updates itself, with the exact time as a tooltip. */
export function RelativeTime({ timestamp }: { timestamp?: string | null }) {
  const text = useSyncExternalStore(
    subscribeToClock,
    () => timestamp && formatRelativeTime(timestamp),
  );
  if (!timestamp) return <EmptyValue />;
  return (
    <time dateTime={timestamp} title={formatDateTime(timestamp)} style={{ whiteSpace: "nowrap" }}>
      {text}
    </time>
  );
}

export const EmptyValue = () => (
  <Text span inherit c="dimmed">
    –
  </Text>
);

/** A secondary line of small, dimmed text. */
export const Note = ({ children }: { children: ReactNode }) => (
  <Text size="xs" c="dimmed" component="div" className="user-text">
    {children}
  </Text>
);
