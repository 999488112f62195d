import { useSyncExternalStore } from "react";
import { useFilter } from "../ui/filters";
import { subscribeToClock } from "../ui/clock";

export const PERIODS = [
  { value: "1", label: "Today" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
  { value: "90", label: "Last 90 days" },
];

const getLastMidnight = () => new Date().setHours(0, 0, 0, 0);

/** The period that the filter `days` names, in whole local days up to and including today. */
export function usePeriod() {
  const [filterValue] = useFilter("days");
  const midnight = useSyncExternalStore(subscribeToClock, getLastMidnight);
  if (!PERIODS.some(({ value }) => value === filterValue)) return {};
  const days = Number(filterValue);
  const start = new Date(midnight);
  start.setDate(start.getDate() - days + 1);
  return { days, createdAfter: start.toISOString() };
}
