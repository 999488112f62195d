import { Anchor, Button, CloseButton, FileButton, Group, Input, Text } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { type FileFragment, graphql, useGraphQLQuery } from "../api";
import { fetchJson } from "../api/client";
import type { InputProps } from "./schema";

graphql(`
  fragment File on Attachment {
    id
    name
    size
    status
    blockedReason
    url
  }
`);
const FILE = graphql(`
  query File($id: ID!) {
    attachment(id: $id) {
      ...File
    }
  }
`);

export const useUpload = (
  path: string,
  onSuccess: (file: { id: string }) => void,
  getSignal?: () => AbortSignal | undefined,
) =>
  useMutation({
    mutationFn(file: File) {
      const body = new FormData();
      body.append("file", file);
      return fetchJson(path, { method: "POST", body, signal: getSignal?.() });
    },
    onSuccess,
  });

interface UploadProps {
  upload: ReturnType<typeof useUpload>;
  label: string;
  purpose?: string;
}

export function UploadButton({ upload, label, purpose }: UploadProps) {
  const reset = useRef<() => void>(null);
  function uploadFile(file: File | null) {
    if (file) upload.mutate(file);
    // Without a reset, selecting the same file again after a failure would fire no event.
    reset.current?.();
  }
  return (
    <FileButton onChange={uploadFile} resetRef={reset}>
      {(props) => (
        <Button
          {...props}
          aria-label={purpose && `${label} for ${purpose}`}
          variant="default"
          size="xs"
          leftSection={<IconUpload size={14} />}
          loading={upload.isPending}
        >
          {label}
        </Button>
      )}
    </FileButton>
  );
}

export function FileName({ file }: { file: FileFragment }) {
  if (file.status === "AVAILABLE") {
    return (
      <Anchor href={file.url} download size="sm" className="user-text">
        {file.name}
      </Anchor>
    );
  }
  return (
    <Text span size="sm" className="user-text">
      {file.name} ({file.blockedReason ?? "being scanned for viruses"})
    </Text>
  );
}

export function FileLink({ id }: { id: string }) {
  const { data } = useGraphQLQuery(FILE, { id });
  if (!data) return "…";
  return data.attachment ? <FileName file={data.attachment} /> : "A file that is no longer there";
}

export function FileField({ value, onChange, error, label, description, required }: InputProps) {
  // Removing the field's row aborts its upload, which would otherwise block the form.
  const controller = useRef<AbortController>(null);
  useEffect(() => {
    const current = (controller.current = new AbortController());
    return () => current.abort();
  }, []);
  // `onChange` copies the form's values, so call the latest one and flush before another upload ends.
  const setFile = useCallbackRef(({ id }: { id: string }) => {
    if (!controller.current?.signal.aborted) flushSync(() => onChange(id));
  });
  const upload = useUpload("/api/attachments", setFile, () => controller.current?.signal);
  return (
    <Input.Wrapper
      {...{ label, description, required }}
      labelElement="div"
      error={upload.error?.message ?? error}
    >
      <Group gap="xs" my={6}>
        {value ? (
          <>
            <FileLink id={value} />
            <CloseButton
              aria-label={`Remove the file for ${label}`}
              onClick={() => onChange(null)}
            />
          </>
        ) : (
          <UploadButton upload={upload} label="Choose a file" purpose={label} />
        )}
      </Group>
    </Input.Wrapper>
  );
}
