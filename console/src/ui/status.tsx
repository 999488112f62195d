import { Badge } from "@mantine/core";
import { humanize } from "./text";

const COLORS: Record<string, string> = {
  RUNNING: "blue",
  IN_PROGRESS: "blue",
  OPEN: "blue",
  NEW: "blue",
  WAITING: "yellow",
  ASSIGNED: "violet",
  PENDING: "yellow",
  PAUSED: "yellow",
  CANCELLING: "orange",
  HIGH: "orange",
  COMPLETED: "teal",
  APPROVED: "teal",
  ACTIVE: "teal",
  RESOLVED: "teal",
  FAILED: "red",
  REJECTED: "red",
  URGENT: "red",
  OVERDUE: "red",
};

export const getStatusColor = (status: string) => COLORS[status] ?? "gray";

export const StatusBadge = ({ value }: { value: string }) => (
  <Badge color={getStatusColor(value)}>{humanize(value)}</Badge>
);

export const PRIORITIES = ["LOW", "NORMAL", "HIGH", "URGENT"] as const;
export const INSTANCE_STATUSES = [
  "PENDING",
  "RUNNING",
  "PAUSED",
  "COMPLETED",
  "FAILED",
  "CANCELLING",
  "CANCELLED",
] as const;

/** Renders nothing unless `priority` is HIGH or URGENT. */
export const PriorityBadge = ({ priority }: { priority?: string }) =>
  (priority === "HIGH" || priority === "URGENT") && <StatusBadge value={priority} />;
