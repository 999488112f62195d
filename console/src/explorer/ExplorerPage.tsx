import { Box, Title, VisuallyHidden, useComputedColorScheme } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { GraphiQL } from "graphiql";
import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./explorer.css";
import { createTransport } from "@graphiql/toolkit";
import { type KeyboardEvent, useMemo } from "react";
import { socket } from "../api/client";
import { createUserStorage } from "../shell/userStorage";
import { useViewer } from "../shell/viewer";

const transport = createTransport({
  url: "/graphql",
  // Without this, the transport probes with an OPTIONS request, which the server rejects.
  supportedMethods: ["POST"],
  subscriptionClient: socket,
  enableIncrementalDelivery: false,
});
const DEFAULT_QUERY = `# Operations run as you,
# on real data.
# Ctrl+Space completes.
# Ctrl+Enter runs.
{
  instances(first: 5) {
    nodes {
      id
      status
      template {
        name
      }
    }
  }
}
`;

// Enter on an editor's container focuses the editor. GraphiQL looks for a textarea to focus, but in
// browsers with the EditContext API, Monaco receives input through another element.
function focusEditorOnEnter({ key, target }: KeyboardEvent) {
  const container = target as HTMLElement;
  if (key === "Enter" && container.matches(".graphiql-editor, .result-window")) {
    container.querySelector<HTMLElement>(".native-edit-context")?.focus();
  }
}

export default function ExplorerPage() {
  useDocumentTitle("API explorer · Waypost");
  const userId = useViewer().id;
  const storage = useMemo(() => createUserStorage("localStorage", userId), [userId]);
  return (
    <Box className="explorer" h="var(--page-height)" onKeyDown={focusEditorOnEnter}>
      <VisuallyHidden>
        <Title order={1}>API explorer</Title>
      </VisuallyHidden>
      <GraphiQL
        transport={transport}
        storage={storage}
        defaultQuery={DEFAULT_QUERY}
        forcedTheme={useComputedColorScheme()}
      />
    </Box>
  );
}
