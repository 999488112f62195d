import { IconUsersGroup } from "@tabler/icons-react";
import { type GroupsQuery, sendMutation, graphql, usePaginatedQuery } from "../api";
import { openEditDialog } from "../forms/editDialog";
import { diffLists } from "../forms/edits";
import { openFormDialog } from "../forms/Form";
import { PeopleInput } from "../forms/people";
import { SearchFilter, useFilter } from "../ui/filters";
import { RowLink } from "../ui/Table";
import { Note, formatCount } from "../ui/text";
import { ListPage, createDestructiveAction, createMenuColumn } from "./ListPage";

const GROUPS = graphql(`
  query Groups($search: String, $after: String) {
    groups(search: $search, first: 25, after: $after) {
      nodes {
        id
        name
        members(first: 200) {
          totalCount
          nodes {
            id
            name
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CREATE = graphql(`
  mutation CreateGroup($input: GroupCreateInput!) {
    groupCreate(input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateGroup($id: ID!, $input: GroupUpdateInput!) {
    groupUpdate(id: $id, input: $input) {
      userErrors {
        message
        field
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteGroup($id: ID!) {
    groupDelete(id: $id) {
      userErrors {
        message
      }
    }
  }
`);
type Group = GroupsQuery["groups"]["nodes"][number];

const schema = { name: { required: true }, memberIds: { input: PeopleInput, label: "Members" } };

const openCreateGroupDialog = () =>
  openFormDialog({
    title: "New group",
    schema,
    submit: (input) => sendMutation(CREATE, { input }),
  });

function openEditGroupDialog({ id, name, members }: Group) {
  const initialMemberIds = members?.nodes.map((member) => member.id) ?? [];
  const unloadedCount = (members?.totalCount ?? 0) - initialMemberIds.length;
  openEditDialog({
    title: `Edit ${name}`,
    text:
      unloadedCount > 0 &&
      `${formatCount(unloadedCount, "more member")} can be changed under People.`,
    schema,
    initial: { name, memberIds: initialMemberIds },
    // Sends only additions and removals, so that members beyond the loaded page are kept.
    submit({ memberIds = initialMemberIds, ...changes }) {
      const { added, removed } = diffLists(initialMemberIds, memberIds ?? []);
      const input = { ...changes, addMemberIds: added, removeMemberIds: removed };
      return sendMutation(UPDATE, { id, input });
    },
  });
}

export default function GroupsPage() {
  const [search] = useFilter("search");
  return (
    <ListPage
      title="Groups"
      description="A step that is assigned to a group reaches all its members."
      icon={IconUsersGroup}
      createAction={["New group", openCreateGroupDialog]}
      filters={<SearchFilter label="Search groups" />}
      rows={usePaginatedQuery(GROUPS, { search }, (result) => result.groups)}
      columns={[
        {
          title: "Name",
          cell: (group) => (
            <RowLink onClick={() => openEditGroupDialog(group)}>{group.name}</RowLink>
          ),
        },
        {
          title: "Members",
          cell: ({ members }) => (
            <>
              {formatCount(members?.totalCount ?? 0, "member")}
              <Note>
                {members?.nodes
                  .slice(0, 5)
                  .map(({ name }) => name)
                  .join(", ")}
              </Note>
            </>
          ),
        },
        createMenuColumn<Group>((group) => [
          ["Edit", () => openEditGroupDialog(group)],
          createDestructiveAction(
            "Delete",
            group.name,
            "Steps that are assigned to it will find nobody in it.",
            () => sendMutation(DELETE, { id: group.id }),
          ),
        ]),
      ]}
    />
  );
}
