import { Text } from "@mantine/core";
import type { ReactNode } from "react";

/** An `inputContainer` that shows, beneath the input, how its text was parsed. */
export const showParsedValue = (text?: string) => (input: ReactNode) => (
  <>
    {input}
    {text && (
      <Text size="xs" c="dimmed" mb={4} mt={4} className="user-text">
        {text}
      </Text>
    )}
  </>
);
