import { Group, Select } from "@mantine/core";
import { useState } from "react";
import { graphql, useGraphQLQuery } from "../api";
import { MigrationForm } from "../instances/MigrationForm";
import { parseStepHeaders } from "./steps";
import { getVersionOptions } from "./labels";

const DEFINITIONS = graphql(`
  query DesignerMigration($id: ID!, $from: Int!, $to: Int!) {
    template(id: $id) {
      from: version(number: $from) {
        definition
      }
      to: version(number: $to) {
        definition
      }
    }
  }
`);

export function VersionMigration({ templateId, latest }: { templateId: string; latest: number }) {
  const [plan, setPlan] = useState({
    from: latest - 1,
    to: latest,
    mapping: new Map<string, string | null>(),
  });
  const { from, to, mapping } = plan;
  const template = useGraphQLQuery(DEFINITIONS, { id: templateId, from, to }).data?.template;
  const targetSteps = parseStepHeaders(template?.to?.definition);
  const removedSteps = parseStepHeaders(template?.from?.definition).filter(
    ({ id }) => !targetSteps.some((step) => step.id === id),
  );
  const versions = getVersionOptions(latest);

  const updatePlan = (changes: Partial<typeof plan>) =>
    setPlan({ ...plan, mapping: new Map(), ...changes });

  return (
    <MigrationForm input={{ templateId, fromVersion: from, version: to }} mapping={mapping}>
      <Group grow>
        <Select
          label="Instances on"
          data={versions}
          value={String(from)}
          onChange={(value) => updatePlan({ from: Number(value) })}
          allowDeselect={false}
        />
        <Select
          label="Move to"
          data={versions}
          value={String(to)}
          onChange={(value) => updatePlan({ to: Number(value) })}
          allowDeselect={false}
        />
      </Group>
      {removedSteps.map((step) => (
        <Select
          key={step.id}
          label={`${step.name} becomes`}
          placeholder="No step"
          data={targetSteps
            .filter(({ type }) => type === step.type)
            .map(({ id, name }) => ({ value: id, label: name }))}
          value={mapping.get(step.id) ?? null}
          onChange={(id) => updatePlan({ mapping: new Map(mapping).set(step.id, id) })}
          clearable
        />
      ))}
    </MigrationForm>
  );
}
