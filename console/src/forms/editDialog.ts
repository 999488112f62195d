import type { ReactNode } from "react";
import type { UserError } from "../api";
import { getChangedValues, rebaseChanges } from "./edits";
import { openFormDialog } from "./Form";
import type { FormSchema, Values } from "./schema";

interface EditDialog<Payload> {
  title: string;
  text?: ReactNode;
  schema: FormSchema;
  initial: Values;
  /**
   * Reads the stored values again on submit, for a mutation that replaces a whole list or document.
   * Resolves to undefined if the record has been deleted.
   */
  fetchCurrent?: () => Promise<Values | undefined>;
  /** `changes` has only the edited fields. `current` is the result of `fetchCurrent`, or `initial`. */
  submit: (changes: any, current: Values) => Promise<{ payload?: Payload; errors: UserError[] }>;
  /** `payload` is undefined if nothing was edited. */
  onSuccess?: (payload?: Payload) => void;
}

/** Edits a stored record without reverting what others have changed since `initial` was read. */
export function openEditDialog<Payload>({
  schema,
  initial,
  fetchCurrent,
  submit,
  ...dialog
}: EditDialog<Payload>) {
  async function submitChanges(values: Values) {
    const edited = Object.fromEntries(Object.keys(schema).map((name) => [name, values[name]]));
    const changes = getChangedValues(initial, edited);
    if (!Object.keys(changes).length) return { errors: [] };
    if (!fetchCurrent) return submit(changes, initial);
    let current;
    try {
      current = await fetchCurrent();
    } catch (error) {
      return { errors: [{ message: (error as Error).message }] };
    }
    if (!current) return { errors: [{ message: "It has been deleted since this dialog opened." }] };
    return submit(rebaseChanges(initial, changes, current), current);
  }
  // A default is for new records. Here it would show as a stored value, and be sent as a change.
  const fields = Object.entries(schema).map(([name, field]) => [
    name,
    { ...field, default: undefined },
  ]);
  openFormDialog({ ...dialog, schema: Object.fromEntries(fields), initial, submit: submitChanges });
}
