import { Alert, Button, Group, Paper } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { sendMutation, graphql, useGraphQLQuery } from "../api";
import { createIdempotencyKey } from "../api/idempotency";
import { useDraft } from "../forms/drafts";
import { Form } from "../forms/Form";
import type { FormSchema, Values } from "../forms/schema";
import { NotFound } from "../ui/NotFound";
import { Page } from "../ui/Page";
import { QueryBoundary } from "../ui/states";

const ENTRY = graphql(`
  query CatalogEntry($id: ID!) {
    catalogEntry(id: $id) {
      name
      description
      triggerSchema
    }
  }
`);
const START = graphql(`
  mutation Start($input: InstanceStartInput!) {
    instanceStart(input: $input) {
      instance {
        id
      }
      userErrors {
        message
        field
        details
      }
    }
  }
`);

const SEND_ANOTHER = "Send as a second request";

function StartForm({ templateId, schema }: { templateId: string; schema: FormSchema }) {
  const navigate = useNavigate();
  const draft = useDraft<Values>(`start:${templateId}`);
  // The key survives a reload, so sending the form again after a lost reply starts nothing twice.
  const keyDraft = useDraft<string>(`idempotency-key:${templateId}`);
  const [idempotencyKey, setIdempotencyKey] = useState(
    () => keyDraft.load() ?? createIdempotencyKey(),
  );
  const [sentInstanceId, setSentInstanceId] = useState<string>();

  function removeDrafts() {
    draft.remove();
    keyDraft.remove();
  }

  async function startInstance(data: Values, buttonLabel: string) {
    const key = buttonLabel === SEND_ANOTHER ? createIdempotencyKey() : idempotencyKey;
    setIdempotencyKey(key);
    keyDraft.save(key);
    const result = await sendMutation(START, { input: { templateId, data, idempotencyKey: key } });
    const conflict = result.errors.find(({ code }) => code === "IDEMPOTENCY_CONFLICT");
    setSentInstanceId(conflict?.details.instanceId);
    if (conflict) return { errors: [], keepDraft: true };
    const instance = result.payload?.instance;
    if (instance) {
      removeDrafts();
      notifications.show({ color: "teal", message: "Your request is on its way." });
      await navigate(`/instances/${instance.id}`);
    }
    return result;
  }

  return (
    <Form
      schema={schema}
      draft={draft}
      path={["input", "data"]}
      buttons={sentInstanceId ? { [SEND_ANOTHER]: { variant: "default" } } : { "Send request": {} }}
      submit={startInstance}
    >
      {sentInstanceId && (
        <Alert color="yellow" title="The first version of this request was sent" w="100%">
          <Group gap="xs">
            Your later changes are not part of it.
            <Button
              component={Link}
              to={`/instances/${sentInstanceId}`}
              size="xs"
              onClick={removeDrafts}
            >
              Open the sent request
            </Button>
          </Group>
        </Alert>
      )}
    </Form>
  );
}

export default function StartPage() {
  const templateId = useParams().id!;
  return (
    <QueryBoundary query={useGraphQLQuery(ENTRY, { id: templateId })}>
      {({ catalogEntry: entry }) =>
        entry ? (
          <Page
            key={templateId}
            title={entry.name}
            description={entry.description}
            back={{ to: "/catalog", label: "Catalog" }}
            width={720}
          >
            <Paper withBorder p={{ base: "md", sm: "xl" }}>
              <StartForm templateId={templateId} schema={entry.triggerSchema ?? {}} />
            </Paper>
          </Page>
        ) : (
          <NotFound resourceName="catalog entry" />
        )
      }
    </QueryBoundary>
  );
}
