import { Group } from "@mantine/core";
import { IconTicket } from "@tabler/icons-react";
import { ListPage } from "../admin/ListPage";
import { sendMutation, graphql, refetchQueries, useSubscription, usePaginatedQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { usePermissionCheck } from "../shell/viewer";
import { SelectFilter, SearchFilter, useEnumFilter, useFilter } from "../ui/filters";
import { StatusBadge, PriorityBadge } from "../ui/status";
import { RowLink } from "../ui/Table";
import { Note, EmptyValue, RelativeTime, toOptions } from "../ui/text";
import { STATUSES, TICKET_FORM } from "./fields";

const TICKETS = graphql(`
  query Tickets($filter: TicketFilter, $after: String) {
    tickets(filter: $filter, after: $after) {
      nodes {
        id
        number
        title
        status
        priority
        updatedAt
        assignee {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const TICKET_LIST_CHANGES = graphql(`
  subscription TicketListChanges($filter: TicketFilter) {
    tickets(filter: $filter, first: 200) {
      pageInfo {
        hasNextPage
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateTicket($input: TicketCreateInput!) {
    ticketCreate(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);

const openCreateTicketDialog = () =>
  openFormDialog({
    title: "New ticket",
    schema: TICKET_FORM,
    submit: (input) => sendMutation(CREATE, { input }),
  });

export default function TicketsPage() {
  const canManageTickets = usePermissionCheck()("manageTickets");
  const status = useEnumFilter("status", STATUSES);
  const filter = { search: useFilter("search")[0], statuses: status && [status] };
  useSubscription(TICKET_LIST_CHANGES, { filter }, () => void refetchQueries(TICKETS));
  return (
    <ListPage
      title="Tickets"
      description={
        canManageTickets
          ? "Work that workflows and people have raised."
          : "The tickets that are assigned to you."
      }
      icon={IconTicket}
      createAction={canManageTickets ? ["New ticket", openCreateTicketDialog] : undefined}
      filters={
        <>
          <SearchFilter label="Search tickets" />
          <SelectFilter name="status" label="Any status" options={toOptions(STATUSES)} />
        </>
      }
      rows={usePaginatedQuery(TICKETS, { filter }, (result) => result.tickets)}
      columns={[
        {
          title: "Ticket",
          cell: ({ number, title, priority }) => (
            <>
              <Group gap="xs">
                <RowLink to={`/tickets/${number}`}>{title}</RowLink>
                <PriorityBadge priority={priority} />
              </Group>
              <Note>#{number}</Note>
            </>
          ),
        },
        { title: "Status", cell: (ticket) => <StatusBadge value={ticket.status} /> },
        {
          title: "Assignee",
          hideOnMobile: true,
          cell: ({ assignee }) => assignee?.name ?? <EmptyValue />,
        },
        {
          title: "Changed",
          hideOnMobile: true,
          cell: ({ updatedAt }) => <RelativeTime timestamp={updatedAt} />,
        },
      ]}
    />
  );
}
