import { Divider, Text, Title } from "@mantine/core";
import { Fragment } from "react";
import { type RequestFragment, graphql } from "../api";
import { DataView } from "../forms/DataView";
import { omitIds } from "../forms/omitIds";
import { useIsTechnicalUser } from "../shell/viewer";
import { Panel } from "../ui/Panel";
import { Note } from "../ui/text";

graphql(`
  fragment Request on Instance {
    status
    data
    result
    stepDefinitions
    template {
      id
      name
      triggerSchema
    }
    completedSteps {
      id
      stepId
      status
      stepName
      stepType
      completedBy {
        name
      }
      task {
        formSchema
      }
    }
  }
`);

const hasKeys = (value: object | null) => Object.keys(value ?? {}).length > 0;

/** Displays the trigger data, the submitted forms, the changed variables and the result. */
export function RequestPanel({ instance }: { instance: RequestFragment }) {
  const isTechnical = useIsTechnicalUser();
  const { trigger, variables, stepOutputs } = instance.data;
  const { triggerSchema } = instance.template;
  const formSteps = instance.completedSteps.filter((step) => step.task?.formSchema);
  // Templates often copy trigger values into variables, so only differing variables are displayed.
  const changedVariables = Object.entries(variables).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(trigger[name]),
  );
  const sections = [
    ...formSteps.map((step) => {
      const { stepType: _, ...value } = stepOutputs[step.stepName];
      const caption = step.completedBy && `Filled in by ${step.completedBy.name}`;
      return { title: step.stepName, caption, value, fields: step.task?.formSchema };
    }),
    {
      title: "Current values",
      caption: null,
      value: Object.fromEntries(changedVariables),
      fields: triggerSchema,
    },
    { title: "Result", caption: null, value: instance.result, fields: undefined },
  ]
    .map((section) =>
      isTechnical ? section : { ...section, value: omitIds(section.value, section.fields) },
    )
    .filter(({ value }) => hasKeys(value));
  return (
    <Panel title="Request">
      {hasKeys(trigger) ? (
        <DataView value={trigger} field={{ fields: triggerSchema }} />
      ) : (
        <Text size="sm" c="dimmed">
          It was started without any details.
        </Text>
      )}
      {sections.map(({ title, caption, value, fields }, index) => (
        <Fragment key={index}>
          <Divider />
          <div>
            <Title order={3}>{title}</Title>
            <Note>{caption}</Note>
          </div>
          <DataView value={value} field={{ fields }} />
        </Fragment>
      ))}
    </Panel>
  );
}
