import { Badge } from "@mantine/core";
import { RelativeTime, formatDateTime } from "../ui/text";

export function DueDate({
  task,
}: {
  task?: { deadlineAt?: string | null; overdue: boolean } | null;
}) {
  if (!task?.overdue || !task.deadlineAt) return <RelativeTime timestamp={task?.deadlineAt} />;
  return (
    <Badge color="red" title={formatDateTime(task.deadlineAt)}>
      Overdue
    </Badge>
  );
}
