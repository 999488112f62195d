import { IconCalendar } from "@tabler/icons-react";
import {
  type CalendarsQuery,
  type UserError,
  sendMutation,
  graphql,
  usePaginatedQuery,
} from "../api";
import { fetchAllNodes } from "../api/pagination";
import { openEditDialog } from "../forms/editDialog";
import { mergeLists } from "../forms/edits";
import { openFormDialog } from "../forms/Form";
import type { FormSchema, Values } from "../forms/schema";
import { RowLink } from "../ui/Table";
import { Note, formatCount, humanize } from "../ui/text";
import { HolidaysField } from "./HolidaysField";
import { ListPage, createDestructiveAction, createMenuColumn } from "./ListPage";

const CALENDARS = graphql(`
  query Calendars($after: String) {
    calendars(after: $after) {
      nodes {
        id
        name
        rules
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateCalendar($name: String!, $rules: JSON) {
    calendarCreate(input: { name: $name, rules: $rules }) {
      userErrors {
        message
        field
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateCalendar($id: ID!, $name: String, $rules: JSON) {
    calendarUpdate(id: $id, input: { name: $name, rules: $rules }) {
      userErrors {
        message
        field
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteCalendar($id: ID!) {
    calendarDelete(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

type Calendar = CalendarsQuery["calendars"]["nodes"][number];

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DEFAULT_RULES = {
  timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  hours: Object.fromEntries(DAYS.slice(0, 5).map((day) => [day, ["09:00-17:00"]])),
};

const schema: FormSchema = {
  name: { required: true },
  timezone: { label: "Time zone", required: true },
  ...Object.fromEntries(DAYS.map((day) => [day, { placeholder: "Closed" }])),
  holidays: {
    input: HolidaysField,
    helpText:
      "One a line: 2027-12-25 for a whole day, or 2027-12-24 12:00-24:00 for part of a day.",
  },
};

const splitList = (text?: string | null) =>
  (text ?? "")
    .split(/[,\n]/)
    .map((part) => part.trim())
    .filter(Boolean);

const HOURS_HELP =
  "Write working hours as 09:00-12:00, 13:00-17:00. A night shift such as 22:00-06:00 ends on the next day.";

const toFormValues = ({ timezone, hours, holidays }: Calendar["rules"]): Values => ({
  timezone,
  holidays: holidays?.join("\n"),
  ...Object.fromEntries(DAYS.map((day) => [day, hours?.[day]?.join(", ")])),
});

function toRules(values: Values) {
  const workingDays = DAYS.filter((day) => splitList(values[day]).length);
  return {
    timezone: values.timezone,
    hours: Object.fromEntries(workingDays.map((day) => [day, splitList(values[day])])),
    holidays: splitList(values.holidays),
  };
}

/** Maps error paths in the nested `rules` to the form's flat field names. */
const flattenErrorPaths = ({ errors }: { errors: UserError[] }) => ({
  errors: errors.map((error) => ({ ...error, field: error.field?.filter((key) => key in schema) })),
});

const openCreateCalendarDialog = () =>
  openFormDialog({
    title: "New calendar",
    text: HOURS_HELP,
    schema,
    initial: toFormValues(DEFAULT_RULES),
    submit: (values) =>
      sendMutation(CREATE, { name: values.name, rules: toRules(values) }).then(flattenErrorPaths),
  });

function openEditCalendarDialog({ id, name, rules }: Calendar) {
  const initial: Values = { name, ...toFormValues(rules) };
  openEditDialog({
    title: `Edit ${name}`,
    text: HOURS_HELP,
    schema,
    initial,
    async fetchCurrent() {
      const calendars = await fetchAllNodes(CALENDARS, {}, (result) => result.calendars);
      const current = calendars.find((calendar) => calendar.id === id);
      return current && toFormValues(current.rules);
    },
    submit(changes, current) {
      const holidays = mergeLists(
        splitList(initial.holidays),
        splitList({ ...initial, ...changes }.holidays),
        splitList(current.holidays),
      );
      const mergedRules = { ...toRules({ ...current, ...changes }), holidays };
      return sendMutation(UPDATE, { id, name: changes.name, rules: mergedRules }).then(
        flattenErrorPaths,
      );
    },
  });
}

export default function CalendarsPage() {
  return (
    <ListPage
      title="Calendars"
      description="A deadline can count only the working hours of a calendar."
      icon={IconCalendar}
      createAction={["New calendar", openCreateCalendarDialog]}
      rows={usePaginatedQuery(CALENDARS, {}, (result) => result.calendars)}
      columns={[
        {
          title: "Name",
          cell: (row) => (
            <>
              <RowLink onClick={() => openEditCalendarDialog(row)}>{row.name}</RowLink>
              <Note>{row.rules.timezone}</Note>
            </>
          ),
        },
        {
          title: "Working days",
          cell: ({ rules }) =>
            DAYS.filter((day) => rules.hours?.[day]?.length)
              .map((day) => humanize(day).slice(0, 3))
              .join(", "),
        },
        {
          title: "Holidays",
          hideOnMobile: true,
          cell: ({ rules }) => formatCount(rules.holidays?.length ?? 0, "holiday"),
        },
        createMenuColumn<Calendar>((row) => [
          ["Edit", () => openEditCalendarDialog(row)],
          createDestructiveAction(
            "Delete",
            row.name,
            "Templates that name it no longer find it.",
            () => sendMutation(DELETE, { id: row.id }),
          ),
        ]),
      ]}
    />
  );
}
