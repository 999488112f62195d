import { Code } from "@mantine/core";

/** Renders `text` with its backtick spans as code, as used in server messages and descriptions. */
export function TextWithCode({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <Code key={index} fz="0.92em" px={3} py={0} c="inherit" bg="rgb(128 128 128 / 12%)">
        {part}
      </Code>
    ) : (
      part
    ),
  );
}
