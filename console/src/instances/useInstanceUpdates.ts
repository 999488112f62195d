import { useThrottledCallback } from "@mantine/hooks";
import { useState } from "react";
import { graphql, refetchQueries, useSubscription } from "../api";

const EVENTS = graphql(`
  subscription InstanceEvents($id: ID!, $after: Int) {
    instanceEvents(instanceId: $id, after: $after) {
      sequence
    }
  }
`);

/** Refetches the page's queries whenever the activity log of `instance` gets a new entry. */
export function useInstanceUpdates(instance?: { id: string; lastSequence: number } | null) {
  const [initialInstance, setInitialInstance] = useState(instance);
  if (instance?.id !== initialInstance?.id) setInitialInstance(instance);
  const refetchThrottled = useThrottledCallback(() => void refetchQueries(), 400);
  useSubscription(
    EVENTS,
    initialInstance ? { id: initialInstance.id, after: initialInstance.lastSequence } : null,
    refetchThrottled,
  );
}
