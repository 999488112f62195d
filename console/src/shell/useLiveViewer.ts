import { graphql, refetchQueries, useSubscription } from "../api";
import { useViewer } from "./viewer";

const VIEWER_CHANGES = graphql(`
  subscription ViewerChanges {
    viewer {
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

/** Refetches every query when the viewer changes, since their permissions decide all results. */
export function useLiveViewer() {
  const currentFields = new Map(Object.entries(useViewer()));
  useSubscription(VIEWER_CHANGES, {}, ({ viewer }) => {
    const hasChanged = Object.entries(viewer).some(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(currentFields.get(name)),
    );
    if (hasChanged) void refetchQueries();
  });
}
