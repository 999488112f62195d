import { Anchor, Button, Text } from "@mantine/core";
import { useState } from "react";
import { Link, useParams } from "react-router";
import {
  type TicketQuery,
  sendMutation,
  graphql,
  refetchQueries,
  useSubscription,
  usePaginatedQuery,
  useGraphQLQuery,
} from "../api";
import { openEditDialog } from "../forms/editDialog";
import { Form } from "../forms/Form";
import { NotFound } from "../ui/NotFound";
import { Page } from "../ui/Page";
import { DescriptionList, Panel } from "../ui/Panel";
import { QueryBoundary } from "../ui/states";
import { StatusBadge } from "../ui/status";
import { LoadMoreButton } from "../ui/Table";
import { Note, RelativeTime, formatDateTime, humanize } from "../ui/text";
import { TICKET_FORM } from "./fields";

const TICKET = graphql(`
  query Ticket($id: ID!) {
    ticket(id: $id) {
      id
      number
      title
      description
      status
      priority
      createdAt
      assignee {
        id
        name
      }
      creator {
        name
      }
      instance {
        id
        template {
          name
        }
      }
    }
  }
`);
const COMMENTS = graphql(`
  query TicketComments($id: ID!, $after: String) {
    ticket(id: $id) {
      comments(after: $after) {
        nodes {
          id
          body
          createdAt
          author {
            name
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);
const TICKET_CHANGES = graphql(`
  subscription TicketChanges($id: ID!) {
    ticket(id: $id) {
      id
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateTicket($id: ID!, $input: TicketUpdateInput!) {
    ticketUpdate(id: $id, input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const ADD_COMMENT = graphql(`
  mutation CommentOnTicket($id: ID!, $comment: String!) {
    ticketAddComment(id: $id, comment: $comment) {
      userErrors {
        message
        field
      }
    }
  }
`);
type Ticket = NonNullable<TicketQuery["ticket"]>;

const openEditTicketDialog = (ticket: Ticket) =>
  openEditDialog({
    title: `Edit ticket #${ticket.number}`,
    schema: TICKET_FORM,
    initial: { ...ticket, assignee: ticket.assignee?.id },
    // The API reads a null description as "unchanged".
    submit: (input) =>
      sendMutation(UPDATE, {
        id: ticket.id,
        input: input.description === null ? { ...input, description: "" } : input,
      }),
  });

export default function TicketPage() {
  const id = useParams().id!;
  useSubscription(TICKET_CHANGES, { id }, () => void refetchQueries(TICKET, COMMENTS));
  return (
    <QueryBoundary query={useGraphQLQuery(TICKET, { id })}>
      {({ ticket }) =>
        ticket ? (
          <Page
            title={ticket.title}
            badge={<StatusBadge value={ticket.status} />}
            description={`Ticket #${ticket.number}`}
            back={{ to: "/tickets", label: "Tickets" }}
            actions={
              <Button variant="default" onClick={() => openEditTicketDialog(ticket)}>
                Edit
              </Button>
            }
            width={800}
          >
            <Panel title="Details">
              <DescriptionList
                items={[
                  ["Description", ticket.description],
                  ["Priority", humanize(ticket.priority)],
                  ["Assignee", ticket.assignee?.name ?? "Nobody"],
                  ["Raised", formatDateTime(ticket.createdAt)],
                  [
                    "Raised by",
                    ticket.instance ? (
                      <Anchor
                        key="instance"
                        component={Link}
                        to={`/instances/${ticket.instance.id}`}
                        inherit
                      >
                        {ticket.instance.template.name}
                      </Anchor>
                    ) : (
                      ticket.creator?.name
                    ),
                  ],
                ]}
              />
            </Panel>
            <Comments id={ticket.id} />
          </Page>
        ) : (
          <NotFound resourceName="ticket" />
        )
      }
    </QueryBoundary>
  );
}

function Comments({ id }: { id: string }) {
  const comments = usePaginatedQuery(COMMENTS, { id }, (result) => result.ticket?.comments);
  const [submitCount, setSubmitCount] = useState(0);
  async function submitComment({ comment = "" }) {
    const result = await sendMutation(ADD_COMMENT, { id, comment });
    if (!result.errors.length) setSubmitCount(submitCount + 1);
    return result;
  }
  return (
    <Panel title="Comments">
      {comments.nodes.map((comment) => (
        <div key={comment.id}>
          <Note>
            {comment.author?.name ?? "A workflow"} · <RelativeTime timestamp={comment.createdAt} />
          </Note>
          <Text size="sm" className="user-text">
            {comment.body}
          </Text>
        </div>
      ))}
      <LoadMoreButton pages={comments} />
      <Form
        key={submitCount}
        schema={{ comment: { type: "textarea", label: "Your comment" } }}
        buttons={{ "Add comment": {} }}
        submit={submitComment}
      />
    </Panel>
  );
}
