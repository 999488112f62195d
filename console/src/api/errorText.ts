/** Plain text for employees in place of the server's technical error messages. */
import { formatFileSize } from "../ui/fileSize";
import type { UserErrorCode } from "./generated/graphql";

const PROCESS_ERROR = "This process is not set up correctly. Tell the person who manages it.";
const TRY_LATER = "Waypost can't do this right now. Try again in a moment.";
const DEFAULT_TEXT = "This could not be done. If it happens again, tell your administrator.";

const REQUEST_ERROR_TEXTS: Record<UserErrorCode, string> & Record<string, string> = {
  ALREADY_DECIDED: "You have already given your decision.",
  ALREADY_EXISTS: "This exists already.",
  APPROVAL_STEP_REQUIRES_DECISION: "Approve or reject this request.",
  CHECKLIST_INCOMPLETE: "Tick every required item of the checklist.",
  COMMENT_REQUIRED: "This decision needs a comment.",
  CONCURRENCY_LIMIT: "You have too many open requests. Wait for one to finish, or cancel one.",
  DATA_TOO_LARGE: "This is too large to send.",
  DEPTH_LIMIT_EXCEEDED: PROCESS_ERROR,
  FORBIDDEN: "You are not allowed to do this.",
  FORM_VALIDATION_FAILED: "This value is not accepted.",
  IDEMPOTENCY_CONFLICT: "An earlier version of this form was already sent.",
  IN_USE: "This is still in use.",
  INSTANCE_FINISHED: "This request is already completed or cancelled.",
  INSTANCE_NOT_FAILED: "This request has not failed, so there is nothing to retry.",
  INSTANCE_NOT_PAUSED: "This request is not paused.",
  INSTANCE_NOT_RUNNING: "This request is on hold, so nothing can be done with it now.",
  INTERNAL_ERROR: DEFAULT_TEXT,
  INVALID_INPUT: "This value is not accepted.",
  INVALID_SIGNATURE: DEFAULT_TEXT,
  INVALID_STEP_CONDITIONS: PROCESS_ERROR,
  INVALID_STEP_TYPE: "This can't be done with this step.",
  INVALID_TEMPLATE: PROCESS_ERROR,
  INVALID_TRIGGER_TYPE: "This process can't be started from the catalog.",
  MIGRATION_BLOCKED: "This request can't be moved to the other version of its process.",
  NOT_FOUND: "This no longer exists, or you are not allowed to see it.",
  RATE_LIMITED: "There have been too many attempts. Try again later.",
  REJECTION_COMMENT_REQUIRED: "Say why you reject it.",
  SELF_APPROVAL_FORBIDDEN: "Nobody can approve their own request.",
  SLOW_CONSUMER: TRY_LATER,
  STEP_NOT_ASSIGNED: "This task is no longer waiting for you.",
  STEP_NOT_OPEN: "This task is already closed, so your answer was not recorded.",
  TEMPLATE_NOT_AVAILABLE: "This process is no longer available.",
  UNAUTHENTICATED: "Sign in, then try again.",
  UNAVAILABLE: TRY_LATER,
  VERSION_CONFLICT: "Somebody else changed this first. Check their change, then try again.",
};

/** Codes with many causes, for which the server's message says more than a fixed text can. */
const GENERAL_CODES = new Set([
  "ALREADY_EXISTS",
  "CHECKLIST_INCOMPLETE",
  "DATA_TOO_LARGE",
  "FORBIDDEN",
  "FORM_VALIDATION_FAILED",
  "IN_USE",
  "INVALID_INPUT",
  "RATE_LIMITED",
  "UNAUTHENTICATED",
]);

const OTHER_SYSTEM_ERROR = "Another system that this step needs did not respond as expected.";
const MAIL_ERROR = "An email could not be sent.";
const DATA_ERROR = "The process could not work with the details of this request.";
const STEP_ERROR_TEXTS: Record<string, string> = {
  ADDRESS_BLOCKED: PROCESS_ERROR,
  APPROVAL_REJECTED: "The request was rejected.",
  CALENDAR_FAILED: "A due date could not be calculated.",
  CHILD_CANCELLED: "A part of this request was cancelled.",
  COMPENSATION_FAILED: "An earlier step could not be undone.",
  CONDITION_FAILED: DATA_ERROR,
  DATA_TOO_LARGE: "The request holds more data than the process can handle.",
  DEADLINE_PASSED: "A step was not finished in time.",
  DEPTH_LIMIT_EXCEEDED: PROCESS_ERROR,
  EXPRESSION_FAILED: DATA_ERROR,
  HTTP_ERROR: OTHER_SYSTEM_ERROR,
  INVALID_ACTION_CONFIG: PROCESS_ERROR,
  ITEMS_FAILED: "Some of the items could not be processed.",
  MAIL_NOT_CONFIGURED: MAIL_ERROR,
  MAIL_REJECTED: MAIL_ERROR,
  NETWORK_ERROR: OTHER_SYSTEM_ERROR,
  NO_BRANCH_MATCHED: "The process has no path for a request like this one.",
  SECRET_UNREADABLE: PROCESS_ERROR,
  STEP_LIMIT_EXCEEDED: PROCESS_ERROR,
  TASK_FAILED: "A task could not be done.",
  TASK_REJECTED: "A task was rejected.",
  TIMEOUT: OTHER_SYSTEM_ERROR,
  UNKNOWN_ACTION: PROCESS_ERROR,
  UNKNOWN_LISTENER: PROCESS_ERROR,
};

/** An id as the server generates them. */
export const ID_PATTERN = /\b[0-9a-f]{25}\b/;
const SETTING_REFERENCE = /\s*\([^()]*WAYPOST_\w+[^()]*\)/g;
/** Backticks, braces, snake_case, camelCase, or a dotted path or permission. */
const CODE_SYNTAX = /[`{}]|\w_\w|\b[a-z]+[A-Z]|\b(trigger|variables|steps|workflows)\.\w/;

/** The text for a rejected request: `message` only if `code` is general and it has no code syntax. */
export function getPlainErrorText({ code, message }: { code?: string; message: string }) {
  const fixedText = REQUEST_ERROR_TEXTS[code ?? ""];
  if (fixedText && !GENERAL_CODES.has(code!)) return fixedText;
  const text = message
    .replace(SETTING_REFERENCE, "")
    .replace(/(\d[\d,]*) bytes/g, (_, digits) =>
      formatFileSize(Number(digits.replaceAll(",", ""))),
    );
  // Quoted text is the user's own input, such as a file name.
  const isTechnical = ID_PATTERN.test(text) || CODE_SYNTAX.test(text.replace(/"[^"]*"/g, ""));
  return isTechnical ? (fixedText ?? DEFAULT_TEXT) : text;
}

/** The text for a failed step or instance. Users' own actions bring codes that are not listed. */
export const getPlainStepErrorText = (code: string) =>
  STEP_ERROR_TEXTS[code] ?? "A step could not be completed.";

const TECHNICAL_PERMISSIONS = [
  "viewAllInstances",
  "retryInstances",
  "repairInstances",
  "viewTemplates",
  "manageTemplates",
  "managePeople",
  "manageSecrets",
  "manageTenants",
  "viewAudit",
];

/** Whether `permissions` are those of an operator, a designer or an administrator. */
export const isTechnicalUser = (permissions: readonly string[]) =>
  TECHNICAL_PERMISSIONS.some((name) => permissions.includes(`workflows.${name}`));

let viewerPermissions: readonly string[] = [];

export function setViewerPermissions(permissions: readonly string[]) {
  viewerPermissions = permissions;
}

/** The server's message for a technical user, and plain text for anyone else. */
export const getErrorText = (error: { code?: string; message: string }) =>
  isTechnicalUser(viewerPermissions) ? error.message : getPlainErrorText(error);

/** Removes the prefix with which the server names the field `fieldName`, up to its colon. */
export function removeFieldPrefix(message: string, fieldName: string) {
  const colonIndex = message.indexOf(": ", message.indexOf(fieldName) + fieldName.length);
  if (!message.includes(fieldName) || colonIndex <= 0) return message;
  const prefix = message.slice(0, colonIndex);
  // A colon after a quoted value, or inside a code span such as `decision: REJECTED`, ends no prefix.
  const isInCodeSpan = prefix.split("`").length % 2 === 0;
  return prefix.includes('"') || isInCodeSpan ? message : message.slice(colonIndex + 2);
}
