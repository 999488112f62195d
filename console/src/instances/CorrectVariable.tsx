import { Textarea } from "@mantine/core";
import { modals } from "@mantine/modals";
import { sendMutation, getRawNumberLiteral, graphql, parseJson, useGraphQLQuery } from "../api";
import { DataView, formatDisplayValue } from "../forms/DataView";
import { openFormDialog } from "../forms/Form";
import { describeParsedNumber, parseNumber } from "../forms/numberText";
import { showParsedValue } from "../forms/ParsedValue";
import { type InputProps, getFieldLabel, toText } from "../forms/schema";
import { EmptyState, QueryBoundary } from "../ui/states";
import { RowLink, Table } from "../ui/Table";
import { Note } from "../ui/text";

const VARIABLES = graphql(`
  query CorrectableVariables($id: ID!) {
    instance(id: $id) {
      correctableVariables
      data
      template {
        triggerSchema
      }
    }
  }
`);
const CORRECT = graphql(`
  mutation Correct($id: ID!, $name: String!, $value: JSON, $reason: String) {
    instanceCorrectVariable(id: $id, name: $name, value: $value, reason: $reason) {
      userErrors {
        message
        field
      }
    }
  }
`);

interface Variable {
  name: string;
  label: string;
  /** Undefined if the variable is not set. */
  value: unknown;
}

const isNumber = (value: unknown) => typeof value === "number" || !!getRawNumberLiteral(value);

/** The text of a JSON value, in which a top-level number is in the browser's locale. */
function ValueInput({ value, onChange, ...props }: InputProps) {
  const text = toText(value);
  return (
    <Textarea
      {...props}
      autosize
      minRows={3}
      maxRows={12}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      inputContainer={showParsedValue(describeParsedNumber(text))}
    />
  );
}

function openValueDialog(id: string, { name, label, value: currentValue }: Variable) {
  modals.closeAll();
  openFormDialog({
    title: `Correct ${label}`,
    schema: {
      value: {
        input: ValueInput,
        required: true,
        helpText: 'A number, or JSON such as true or "some text".',
      },
      reason: {},
    },
    initial: {
      value: isNumber(currentValue)
        ? formatDisplayValue(currentValue)
        : JSON.stringify(currentValue, null, 2),
    },
    async submit({ value, reason }) {
      try {
        return await sendMutation(CORRECT, {
          id,
          name,
          reason,
          value: parseJson(parseNumber(value) ?? value),
        });
      } catch {
        const message = "This is neither a number nor JSON. Text needs double quotes.";
        return { errors: [{ message, field: ["value"] }] };
      }
    },
    successMessage: `${label} is corrected.`,
  });
}

function VariableList({ id }: { id: string }) {
  return (
    <QueryBoundary query={useGraphQLQuery(VARIABLES, { id })}>
      {({ instance }) => {
        const values = new Map(Object.entries(instance?.data.variables ?? {}));
        const variables = (instance?.correctableVariables ?? []).map((name) => ({
          name,
          label: getFieldLabel(name, instance?.template.triggerSchema?.[name]),
          value: values.get(name),
        }));
        return (
          <Table
            label="Variables"
            rows={variables}
            empty={<EmptyState title="This request has no variable to correct" />}
            columns={[
              {
                title: "Variable",
                cell: (variable) => (
                  <>
                    <RowLink onClick={() => openValueDialog(id, variable)}>
                      {variable.label}
                    </RowLink>
                    <Note>{variable.name}</Note>
                  </>
                ),
              },
              {
                title: "Current value",
                cell: ({ value }) =>
                  value === undefined ? (
                    <Note>Not set</Note>
                  ) : (
                    <DataView value={value} isRaw={!isNumber(value)} />
                  ),
              },
            ]}
          />
        );
      }}
    </QueryBoundary>
  );
}

export const openVariableDialog = (id: string) =>
  modals.open({ title: "Correct a variable", size: "lg", children: <VariableList id={id} /> });
