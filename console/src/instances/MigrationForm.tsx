import {
  Alert,
  Anchor,
  Button,
  Checkbox,
  Group,
  List,
  NumberInput,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { type InstancesMigrateInput, type MigrateMutation, sendMutation, graphql } from "../api";
import { TextWithCode } from "../ui/TextWithCode";
import { formatCount } from "../ui/text";
import type { Instance } from "./types";

const MIGRATE = graphql(`
  mutation Migrate($input: InstancesMigrateInput!) {
    instancesMigrate(input: $input) {
      version
      createdUntil
      movedCount
      blockedCount
      blocked {
        instanceId
        reasons {
          message
        }
      }
      userErrors {
        message
      }
    }
  }
`);

const MAX_LISTED_INSTANCES = 20;

type Report = Partial<MigrateMutation["instancesMigrate"]> & { dryRun: boolean; plan: string };

function MigrationReport({
  report,
  isSingleInstance,
}: {
  report: Report;
  isSingleInstance: boolean;
}) {
  const { dryRun, version, movedCount, blockedCount, blocked, userErrors } = report;
  if (userErrors?.length) {
    return (
      <Alert color="red">
        <TextWithCode text={userErrors.map(({ message }) => message).join(" ")} />
      </Alert>
    );
  }
  if (!movedCount && !blockedCount) {
    return <Alert color="gray">Nothing is left to move to version {version}.</Alert>;
  }
  const movedText = `${formatCount(movedCount ?? 0, "instance")} ${dryRun ? "would move" : "moved"}`;
  const title = `${movedText} to version ${version}${blockedCount ? `; ${blockedCount} can't` : ""}.`;
  return (
    <Alert color={blockedCount ? "yellow" : "teal"} title={title}>
      {!!blocked?.length && (
        <List size="sm">
          {blocked.slice(0, MAX_LISTED_INSTANCES).map(({ instanceId, reasons }) => (
            <List.Item key={instanceId}>
              <TextWithCode text={reasons.map(({ message }) => message).join(" ")} />{" "}
              {!isSingleInstance && (
                <Anchor
                  component={Link}
                  to={`/instances/${instanceId}`}
                  target="_blank"
                  inherit
                  underline="always"
                >
                  Open the instance
                </Anchor>
              )}
            </List.Item>
          ))}
        </List>
      )}
    </Alert>
  );
}

interface Props {
  input: Omit<InstancesMigrateInput, "stepMapping" | "dryRun">;
  /** Maps step ids in the old version to step ids in the new version. */
  mapping: Map<string, string | null>;
  /** The inputs that define `input` and `mapping`. */
  children: ReactNode;
}

/** Migrates instances. The Move button is enabled only after a dry run with the same arguments. */
export function MigrationForm({ input, mapping, children }: Props) {
  const [latestReport, setLatestReport] = useState<Report>();
  const [isBusy, setBusy] = useState(false);
  const stepMapping = [...mapping].flatMap(([from, to]) => (to ? [{ from, to }] : []));
  const plan = JSON.stringify([input, stepMapping]);
  const report = latestReport?.plan === plan ? latestReport : undefined;

  async function migrate(dryRun: boolean) {
    // Pins the dry run's `version` and `createdUntil`, to exclude later versions and instances.
    const createdUntil = dryRun ? null : report?.createdUntil;
    const version = dryRun ? input.version : report?.version;
    setBusy(true);
    const { payload, errors } = await sendMutation(MIGRATE, {
      input: { ...input, version, createdUntil, stepMapping, dryRun },
    });
    setLatestReport({ ...payload, userErrors: errors, dryRun, plan });
    setBusy(false);
  }

  return (
    <Stack inert={isBusy}>
      <Text size="sm">
        Open steps keep their people and due times. All that follows is by the other version.
      </Text>
      {children}
      {report && <MigrationReport report={report} isSingleInstance={!!input.instanceIds} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" loading={isBusy} onClick={() => migrate(true)}>
          Dry run
        </Button>
        <Button disabled={!report?.dryRun || !report.movedCount} onClick={() => migrate(false)}>
          Move
        </Button>
      </Group>
    </Stack>
  );
}

/**
 * Takes step ids as text, because an operator may lack the permission to read the target version.
 */
export function InstanceMigration({ instance }: { instance: Instance }) {
  const [version, setVersion] = useState<number | string>("");
  const [includesAllInstances, setIncludesAllInstances] = useState(false);
  const [mapping, setMapping] = useState(new Map<string, string>());
  const { id, template, templateVersion, currentSteps } = instance;
  const steps: { id: string; name: string }[] = instance.stepDefinitions;
  const input = {
    templateId: template.id,
    version: Number(version) || null,
    ...(includesAllInstances ? { fromVersion: templateVersion } : { instanceIds: [id] }),
  };
  return (
    <MigrationForm input={input} mapping={mapping}>
      <NumberInput
        label="Move to version"
        description={`It is on version ${templateVersion}.`}
        placeholder="The latest"
        min={1}
        max={2 ** 31 - 1}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        value={version}
        onChange={setVersion}
      />
      {steps
        .filter((step) => currentSteps.includes(step.id))
        .map((step) => (
          <TextInput
            key={step.id}
            label={`${step.name} becomes`}
            description="The step's id in the other version, if it differs."
            placeholder={step.id}
            value={mapping.get(step.id) ?? ""}
            onChange={({ target }) =>
              setMapping(new Map(mapping).set(step.id, target.value.trim()))
            }
          />
        ))}
      <Checkbox
        label={`Move every unfinished instance that is on version ${templateVersion}`}
        checked={includesAllInstances}
        onChange={() => setIncludesAllInstances(!includesAllInstances)}
      />
    </MigrationForm>
  );
}
