import { openFormDialog } from "../forms/Form";
import { useEditing } from "./fields/editing";
import { deleteSteps, needsNewEntry } from "./stepDeletion";

/** Returns a function that deletes steps, and asks for the new first step if that is ambiguous. */
export function useStepDeletion() {
  const { document, steps, stepTypes, edit } = useEditing();
  return (ids: string[]) => {
    if (!needsNewEntry(document, stepTypes, ids))
      return edit((previous) => deleteSteps(previous, stepTypes, ids));
    const options = steps
      .filter(({ id }) => !ids.includes(id))
      .map(({ id, name }) => ({ value: id, label: name }));
    openFormDialog({
      title: "Which step starts the process now?",
      text: "You are deleting the first step, and no single step follows it.",
      schema: { entryId: { type: "select", label: "First step", required: true, options } },
      submitLabel: "Delete",
      submit: async ({ entryId }) => {
        edit((previous) => deleteSteps(previous, stepTypes, ids, entryId));
        return { errors: [] };
      },
    });
  };
}
