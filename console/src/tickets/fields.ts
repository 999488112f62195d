import type { FormSchema } from "../forms/schema";
import { PRIORITIES } from "../ui/status";
import { toOptions } from "../ui/text";

export const STATUSES = ["OPEN", "IN_PROGRESS", "WAITING", "RESOLVED", "CLOSED"] as const;

export const TICKET_FORM: FormSchema = {
  title: { required: true },
  description: { type: "textarea" },
  status: { type: "select", required: true, options: toOptions(STATUSES), default: "OPEN" },
  priority: { type: "select", required: true, options: toOptions(PRIORITIES), default: "NORMAL" },
  assignee: { type: "user" },
};
