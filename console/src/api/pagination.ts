import { type Operation, sendGraphQLRequest } from "./client";
import type { Connection } from "./hooks";

/** Every node of a connection, bypassing the cache. `operation` takes `$after`. */
export async function fetchAllNodes<Result, Variables, Node>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  getConnection: (result: Result) => Connection<Node>,
  signal?: AbortSignal,
) {
  const nodes: Node[] = [];
  let after: string | null | undefined;
  do {
    const page = getConnection(await sendGraphQLRequest(operation, { ...variables, after }));
    signal?.throwIfAborted();
    nodes.push(...page.nodes);
    after = page.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  } while (after);
  return nodes;
}
