import { Alert, Anchor, Button, type ButtonProps, Group, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { notifications } from "@mantine/notifications";
import { useIsMutating } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from "react";
import type { UserError } from "../api";
import type { Draft } from "./drafts";
import { findBlankFields } from "./fieldErrors";
import { FormFields } from "./FormFields";
import { type FormSchema, type Values, getInitialValues } from "./schema";
import { reportInvalidInputs } from "./validity";

interface Props {
  schema: FormSchema;
  initial?: Values | null;
  /** `buttonLabel` is the key in `buttons` of the button that was clicked. */
  submit: (
    values: Values,
    buttonLabel: string,
  ) => Promise<{ errors: UserError[]; keepDraft?: boolean }>;
  buttons: Record<string, ButtonProps>;
  /** The path of the fields in the mutation's arguments. It is removed from each error's path. */
  path?: string[];
  /** Stores the values until they are submitted. */
  draft?: Draft<Values>;
  children?: ReactNode;
}

export function Form(props: Props) {
  const [resetCount, setResetCount] = useState(0);
  function discardDraft() {
    props.draft?.remove();
    setResetCount(resetCount + 1);
  }
  return <FormBody key={resetCount} {...props} onDiscard={discardDraft} />;
}

function FormBody({
  schema,
  initial,
  submit,
  buttons,
  path = ["input"],
  draft,
  onDiscard,
  children,
}: Props & { onDiscard: () => void }) {
  const [restoredValues] = useState(() => draft?.load());
  const [values, setValues] = useState(() => {
    // The draft may be of an earlier version of the form. A field that was cleared stays empty.
    const entries = Object.entries(restoredValues ?? {}).filter(([name]) => name in schema);
    return { ...getInitialValues(schema, initial), ...Object.fromEntries(entries) };
  });
  const [errors, setErrors] = useState<UserError[]>([]);
  const [failureCount, setFailureCount] = useState(0);
  const [pendingButton, setPendingButton] = useState<string>();
  const isUploading = useIsMutating() > 0;
  const form = useRef<HTMLFormElement>(null);
  const buttonLabels = Object.keys(buttons);

  useEffect(() => {
    form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [failureCount]);

  function showErrors(nextErrors: UserError[]) {
    setErrors(nextErrors);
    setFailureCount((count) => count + 1);
  }

  function changeValues(nextValues: Values) {
    setValues(nextValues);
    draft?.save(nextValues);
    setErrors((current) => current.filter(({ field }) => !isChanged(values, nextValues, field)));
  }

  async function submitForm(buttonLabel: string) {
    if (pendingButton || isUploading) return;
    const blankFields = findBlankFields(schema, values);
    if (!reportInvalidInputs(form.current!) || blankFields.length) return showErrors(blankFields);
    setPendingButton(buttonLabel);
    const result = await submit(values, buttonLabel);
    if (!result.errors.length && !result.keepDraft) draft?.remove();
    showErrors(
      result.errors.map((error) => ({ ...error, field: removePathPrefix(path, error.field) })),
    );
    setPendingButton(undefined);
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    // With several buttons there is no default, so Enter in a field does not submit.
    if (buttonLabels.length === 1) void submitForm(buttonLabels[0]);
  }

  const formErrors = errors.filter(({ field }) => !Object.hasOwn(schema, field?.[0] ?? ""));
  return (
    <form ref={form} noValidate onSubmit={onSubmit}>
      <Stack>
        {restoredValues && (
          <Text size="sm" c="dimmed">
            What you entered earlier is restored.{" "}
            <Anchor component="button" type="button" inherit underline="always" onClick={onDiscard}>
              Discard it
            </Anchor>
          </Text>
        )}
        {Object.keys(schema).length > 0 && (
          <FormFields schema={schema} value={values} onChange={changeValues} errors={errors} />
        )}
        {formErrors.map(({ message }, index) => (
          <Alert key={index} color="red" py="xs" className="user-text">
            {message}
          </Alert>
        ))}
        <Group justify="flex-end" gap="xs" mt={4}>
          {children}
          {buttonLabels.map((buttonLabel) => (
            <Button
              key={buttonLabel}
              {...(buttonLabels.length === 1
                ? { type: "submit" }
                : { onClick: () => submitForm(buttonLabel) })}
              loading={pendingButton === buttonLabel}
              disabled={isUploading}
              {...buttons[buttonLabel]}
            >
              {buttonLabel}
            </Button>
          ))}
        </Group>
      </Stack>
    </form>
  );
}

/** Whether the value at `path`, or the number of rows of a list on that path, has changed. */
function isChanged(before: any, after: any, path?: string[] | null): boolean {
  if (!path?.length || before === after) return false;
  const [key, ...rest] = path;
  if (Array.isArray(before) && before.length !== after?.length) return true;
  return rest.length
    ? isChanged(before?.[key], after?.[key], rest)
    : before?.[key] !== after?.[key];
}

const removePathPrefix = (path: string[], field?: string[] | null) =>
  path.reduce((rest, key) => (rest[0] === key ? rest.slice(1) : rest), field ?? []);

/** Autofocuses the first input, unless it has a dropdown, which would cover the other fields. */
function focusFirstField(dialog: HTMLElement | null) {
  const field = dialog?.querySelector("input, textarea");
  if (field && !field.hasAttribute("aria-haspopup")) field.setAttribute("data-autofocus", "");
}

interface FormDialogOptions<Payload> {
  title: string;
  text?: ReactNode;
  schema?: FormSchema;
  initial?: Values;
  submitLabel?: string;
  isDestructive?: boolean;
  submit: (values: any) => Promise<{ payload?: Payload; errors: UserError[] }>;
  /** Shown as a notification after `submit` succeeds. */
  successMessage?: string;
  onSuccess?: (payload: Payload) => void;
}

/** Opens a form, or without `schema` a confirmation. It closes when `submit` returns no errors. */
export function openFormDialog<Payload>({
  title,
  text,
  submitLabel = "Save",
  successMessage,
  onSuccess,
  ...dialog
}: FormDialogOptions<Payload>) {
  async function submit(values: Values) {
    const result = await dialog.submit(values);
    if (!result.errors.length) {
      modals.close(id);
      if (successMessage) notifications.show({ color: "teal", message: successMessage });
      onSuccess?.(result.payload!);
    }
    return result;
  }
  const id = modals.open({
    title,
    closeOnClickOutside: false,
    children: (
      <Stack ref={focusFirstField}>
        {text && <Text size="sm">{text}</Text>}
        <Form
          schema={dialog.schema ?? {}}
          initial={dialog.initial}
          submit={submit}
          buttons={{ [submitLabel]: { color: dialog.isDestructive ? "red" : undefined } }}
        >
          <Button variant="default" onClick={() => modals.close(id)}>
            Back
          </Button>
        </Form>
      </Stack>
    ),
  });
}
