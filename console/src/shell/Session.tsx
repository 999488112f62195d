import { Modal } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { useEffect, useLayoutEffect, useState } from "react";
import { type ApiError, graphql, refetchQueries, useGraphQLQuery } from "../api";
import { socket } from "../api/client";
import { setViewerPermissions } from "../api/errorText";
import { QueryBoundary } from "../ui/states";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";
import { claimUserStorage } from "./userStorage";
import { ViewerContext } from "./viewer";

const VIEWER = graphql(`
  query Viewer {
    viewer {
      id
      name
      email
      permissions
      hasPassword
      delegation {
        delegate {
          id
          name
        }
        startsAt
        endsAt
      }
    }
  }
`);

export function Session() {
  const query = useGraphQLQuery(VIEWER);
  const viewer = query.data?.viewer;
  const isUnauthenticated = (query.error as ApiError | null)?.code === "UNAUTHENTICATED";
  // A refetch clears `query.error`, so this state keeps the sign-in form mounted until it ends.
  const [isSignedOut, setSignedOut] = useState(false);
  if (!query.isFetching && isSignedOut !== isUnauthenticated) setSignedOut(isUnauthenticated);

  // When a session ends, the server closes its socket or rejects the next connection.
  useEffect(() => socket.on("closed", () => void refetchQueries(VIEWER)), []);

  // A layout effect runs before the effects in which pages read the storage.
  useLayoutEffect(() => {
    if (!viewer || isSignedOut) return;
    claimUserStorage(viewer.id);
    setViewerPermissions(viewer.permissions);
  }, [viewer, isSignedOut]);

  // Reloads when another user signs in, to discard the previous user's cached data.
  const [initialViewerId, setInitialViewerId] = useState<string>();
  if (viewer && !initialViewerId) setInitialViewerId(viewer.id);
  const hasViewerChanged = !!initialViewerId && viewer?.id !== initialViewerId;
  useEffect(() => {
    if (hasViewerChanged) location.reload();
  }, [hasViewerChanged]);

  if (hasViewerChanged) return null;
  if (isSignedOut && !viewer) return <SignIn />;
  return (
    <QueryBoundary query={query}>
      {(data) => (
        <ViewerContext value={data.viewer}>
          <ModalsProvider>
            <Shell />
          </ModalsProvider>
          {/* The page stays mounted under this modal, so unsaved input survives session expiry. */}
          <Modal
            opened={isSignedOut}
            onClose={() => {}}
            fullScreen
            withCloseButton={false}
            padding={0}
            zIndex={250}
          >
            <SignIn />
          </Modal>
        </ViewerContext>
      )}
    </QueryBoundary>
  );
}
