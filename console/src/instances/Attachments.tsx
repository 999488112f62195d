import { ActionIcon, Alert, Group, Text } from "@mantine/core";
import { IconPaperclip, IconTrash } from "@tabler/icons-react";
import { sendMutation, graphql, refetchQueries, useSubscription, usePaginatedQuery } from "../api";
import { FileName, UploadButton, useUpload } from "../forms/files";
import { openFormDialog } from "../forms/Form";
import { Panel } from "../ui/Panel";
import { QueryBoundary } from "../ui/states";
import { LoadMoreButton } from "../ui/Table";
import { formatFileSize } from "../ui/fileSize";
import { Note, RelativeTime } from "../ui/text";

const ATTACHMENTS = graphql(`
  query Attachments($id: ID!, $after: String) {
    attachments(instanceId: $id, after: $after) {
      nodes {
        ...File
        createdAt
        deletable
        uploader {
          name
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const ATTACHMENT_CHANGES = graphql(`
  subscription AttachmentChanges($id: ID!) {
    attachments(instanceId: $id, first: 200) {
      nodes {
        id
        status
      }
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteAttachment($id: ID!) {
    attachmentDelete(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

const describeFiles = (files: { id: string; status: string }[]) =>
  files.map(({ id, status }) => `${id} ${status}`).join();

const confirmDeletion = ({ id, name }: { id: string; name: string }) =>
  openFormDialog({
    title: `Delete ${name}?`,
    submitLabel: "Delete",
    isDestructive: true,
    submit: () => sendMutation(DELETE, { id }),
  });

export function Attachments({ instance: { id } }: { instance: { id: string } }) {
  const files = usePaginatedQuery(ATTACHMENTS, { id }, (result) => result.attachments);
  const upload = useUpload(`/api/attachments/WORKFLOW/${id}`, () => refetchQueries(ATTACHMENTS));

  // A form's file fields show the scan status too, so every query is refetched on a change.
  useSubscription(ATTACHMENT_CHANGES, { id }, ({ attachments }) => {
    const hasChanged =
      files.data && describeFiles(attachments.nodes) !== describeFiles(files.nodes);
    void (hasChanged ? refetchQueries() : refetchQueries(ATTACHMENTS));
  });

  const rows = files.nodes.map((file) => (
    <Group key={file.id} gap="sm" wrap="nowrap">
      <IconPaperclip size={18} stroke={1.6} style={{ flexShrink: 0 }} />
      <div style={{ flex: 1 }}>
        <FileName file={file} />
        <Note>
          {formatFileSize(file.size)} · {file.uploader?.name} ·{" "}
          <RelativeTime timestamp={file.createdAt} />
        </Note>
      </div>
      {file.deletable && (
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`Delete ${file.name}`}
          onClick={() => confirmDeletion(file)}
        >
          <IconTrash size={16} />
        </ActionIcon>
      )}
    </Group>
  ));
  return (
    <Panel title="Attachments" actions={<UploadButton upload={upload} label="Attach a file" />}>
      {upload.error && <Alert color="red">{upload.error.message}</Alert>}
      <QueryBoundary query={files}>
        {() =>
          rows.length ? (
            rows
          ) : (
            <Text size="sm" c="dimmed">
              No files yet.
            </Text>
          )
        }
      </QueryBoundary>
      <LoadMoreButton pages={files} />
    </Panel>
  );
}
