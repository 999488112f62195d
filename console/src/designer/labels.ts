/** Display labels for the template keys and values whose humanized names are unclear. */
import { humanize } from "../ui/text";

const KEY_LABELS = new Map(
  Object.entries({
    actionType: "Action",
    "Assignment.type": "Assign to",
    "Assignment.users": "People",
    "Assignment.within": "Only within",
    autoApproveConditions: "Approve automatically if",
    autoApproveLogic: "Rules needed to approve",
    autoRejectConditions: "Reject automatically if",
    autoRejectLogic: "Rules needed to reject",
    "RetryPolicy.count": "Further attempts",
    allowedUsers: "Allowed people",
    compensateOnFailure: "Undo finished actions on failure",
    cron: "Cron line",
    datetime: "Date and time",
    failOnReject: "Fail on rejection",
    formSchema: "Fields",
    groupId: "Group",
    html: "HTML",
    isDefault: "Default path",
    quorum: "Approvals needed",
    roleName: "Role",
    timerType: "Wait",
    triggerSchema: "Fields",
    url: "URL",
    userIds: "People",
  }),
);

/** `parentTitle` is the title of the schema that declares `key`. */
export const getKeyLabel = (key: string, parentTitle?: string) =>
  KEY_LABELS.get(`${parentTitle}.${key}`) ?? KEY_LABELS.get(key) ?? humanize(key);

const VALUE_LABELS = new Map(
  Object.entries({
    "Assignment.user": "Named people",
    "Assignment.group": "A group",
    "Assignment.role": "A role",
    "Assignment.initiator": "The requester",
    "Assignment.initiator_manager": "The requester's manager",
    "Assignment.previous_step_user": "Whoever did the previous step",
    "Assignment.dynamic": "People named in the data",
    "Assignment.system": "Nobody: rules alone",
    "FormField.textarea": "Long text",
    "FormField.integer": "Whole number",
    "FormField.boolean": "Yes or no",
    "FormField.datetime": "Date and time",
    "FormField.select": "One of several",
    "FormField.multiselect": "Any of several",
    "FormField.user": "Person",
    "FormField.list": "List of rows",
    "TimerConfig.duration": "For a length of time",
    "TimerConfig.datetime": "Until a fixed time",
    "TimerConfig.expression": "Until a time in the data",
    "ApprovalConfig.AND": "All of them",
    "ApprovalConfig.OR": "Any one",
    "StepDefinition.all": "Once all branches have arrived",
    "StepDefinition.any": "At the first arrival, cancelling the rest",
    "StepDefinition.each": "For every arrival",
    "Trigger.MANUAL": "By hand",
    "Trigger.API": "API",
  }),
);

export const getValueLabel = (value: string, parentTitle?: string) =>
  VALUE_LABELS.get(`${parentTitle}.${value}`) ?? humanize(value);

export const getVersionOptions = (latest: number) =>
  Array.from({ length: latest }, (_, index) => ({
    value: String(latest - index),
    label: `Version ${latest - index}`,
  }));
