import { sendMutation, graphql, useGraphQLQuery } from "../api";
import { openFormDialog } from "../forms/Form";
import { formatCount } from "../ui/text";

const OPEN_TASK_COUNT = graphql(`
  query OpenTaskCount($id: ID!) {
    user(id: $id) {
      openTaskCount
    }
  }
`);
const DEACTIVATE = graphql(`
  mutation DeactivateUser($id: ID!) {
    userDeactivate(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

function DeactivationEffects({ id }: { id: string }) {
  const taskCount = useGraphQLQuery(OPEN_TASK_COUNT, { id }).data?.user?.openTaskCount;
  const tasks = taskCount ? formatCount(taskCount, "open task") : "open tasks";
  return (
    <>
      They are signed out, and their tokens stop working.{" "}
      {taskCount === 0
        ? "They have no open tasks."
        : `They lose their ${tasks}. A shared task stays with its other assignees. If too few are left, it goes to the step's fallback, or else waits under Inbox, Unassigned until it is reassigned.`}
    </>
  );
}

export const confirmDeactivation = ({ id, name }: { id: string; name: string }) =>
  openFormDialog({
    title: `Deactivate ${name}?`,
    text: <DeactivationEffects id={id} />,
    submitLabel: "Deactivate",
    isDestructive: true,
    submit: () => sendMutation(DEACTIVATE, { id }),
  });
