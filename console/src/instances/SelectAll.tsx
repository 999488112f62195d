import { Button, Group, Loader } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useEffect, useEffectEvent } from "react";
import { type InstanceFilter, graphql } from "../api";
import { fetchAllNodes } from "../api/pagination";
import type { SelectedInstance } from "./selection";

const MATCHING = graphql(`
  query MatchingInstances($filter: InstanceFilter, $after: String) {
    instances(filter: $filter, first: 200, after: $after) {
      nodes {
        id
        status
        retryable
        parent {
          id
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

interface Props {
  filter: InstanceFilter;
  total: number;
  isLoading: boolean;
  onLoadingChange: (isLoading: boolean) => void;
  onLoad: (instances: SelectedInstance[]) => void;
}

/** Selects what matches `filter` now, by id, so that instances started later are not included. */
export function SelectAll({ filter, total, isLoading, onLoadingChange, onLoad }: Props) {
  const loadMatches = useEffectEvent(async (signal: AbortSignal) => {
    try {
      onLoad(await fetchAllNodes(MATCHING, { filter }, (result) => result.instances, signal));
    } catch (error) {
      if (signal.aborted) return;
      notifications.show({ color: "red", message: (error as Error).message });
    }
    onLoadingChange(false);
  });
  useEffect(() => {
    const controller = new AbortController();
    if (isLoading) void loadMatches(controller.signal);
    return () => controller.abort();
  }, [isLoading]);
  return (
    <Group gap="xs">
      <Button variant="subtle" size="compact-xs" onClick={() => onLoadingChange(!isLoading)}>
        {isLoading ? "Stop selecting" : `Select all ${total.toLocaleString()} that match`}
      </Button>
      {isLoading && <Loader size="xs" />}
    </Group>
  );
}
