import { notifications } from "@mantine/notifications";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import {
  type ApiError,
  type Operation,
  type UserError,
  queryClient,
  sendGraphQLRequest,
  socket,
} from "./client";
import { getErrorText } from "./errorText";

interface QueryOptions {
  enabled?: boolean;
  refetchInterval?: number;
  /** Keeps the previous result as `data` while the query loads with new variables. */
  keepPreviousResult?: boolean;
}

export function useGraphQLQuery<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables?: NoInfer<Variables>,
  { keepPreviousResult, ...options }: QueryOptions = {},
) {
  return useQuery<Result>({
    queryKey: [String(operation), variables],
    queryFn: () => sendGraphQLRequest(operation, variables),
    placeholderData: keepPreviousResult ? keepPreviousData : undefined,
    ...options,
  });
}

export interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
}

/** Loads a connection one page at a time. `operation` must declare `$after`. */
export function usePaginatedQuery<Result, Variables, Node>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  getConnection: (result: Result) => Connection<Node> | null | undefined,
) {
  const query = useInfiniteQuery({
    queryKey: [String(operation), variables, "pages"],
    queryFn: ({ pageParam }) => sendGraphQLRequest(operation, { ...variables, after: pageParam }),
    initialPageParam: null as string | null,
    getNextPageParam: (lastPage) => {
      const page = getConnection(lastPage)?.pageInfo;
      return page?.hasNextPage ? page.endCursor : undefined;
    },
    placeholderData: keepPreviousData,
  });
  const nodes = query.data?.pages.flatMap((page) => getConnection(page)?.nodes ?? []) ?? [];
  // Only accessed properties trigger a re-render. Spreading `query` would re-render on every fetch.
  const { data, error, refetch, hasNextPage, isFetchingNextPage, fetchNextPage } = query;
  return { nodes, data, error, refetch, hasNextPage, isFetchingNextPage, fetchNextPage, query };
}

/** Invalidates and refetches the queries of `operations`, or all queries if there are none. */
export function refetchQueries(...operations: object[]) {
  const operationTexts = operations.map(String);
  const staleQueries = queryClient.getQueryCache().findAll({
    predicate: ({ queryKey }) =>
      !operationTexts.length || operationTexts.includes(queryKey[0] as string),
  });
  const refetches = staleQueries.map(async (query) => {
    // An in-flight fetch may predate the change. Cancelling it would starve a frequently updated page.
    if (query.state.fetchStatus === "fetching") await query.promise?.catch(() => {});
    await queryClient.invalidateQueries(
      { predicate: (candidate) => candidate === query },
      { cancelRefetch: false },
    );
  });
  return Promise.all(refetches);
}

/** Sends a mutation. User errors and transport errors are both returned in `errors`. */
export async function sendMutation<Result extends object, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
): Promise<{ payload?: Result[keyof Result]; errors: UserError[] }> {
  try {
    const [payload] = Object.values(await sendGraphQLRequest(operation, variables));
    const errors: UserError[] = payload.userErrors;
    return { payload, errors: errors.map((error) => ({ ...error, message: getErrorText(error) })) };
  } catch (error) {
    const { code, message } = error as ApiError;
    return { errors: [{ code, message }] };
  } finally {
    // Also on failure: the mutation may have been committed, or the session may have expired.
    void refetchQueries();
  }
}

/** Sends a mutation and shows its errors or `successMessage`. Returns the payload on success. */
export async function sendMutationAndNotify<Result extends object, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  successMessage?: string,
) {
  const { payload, errors } = await sendMutation(operation, variables);
  for (const { message } of errors) notifications.show({ color: "red", message });
  if (successMessage && !errors.length)
    notifications.show({ color: "teal", message: successMessage });
  return errors.length ? undefined : payload;
}

const MAX_RETRY_DELAY_MS = 5000;

/** Subscribes to `operation`, and resubscribes with backoff on failure. Null `variables` disable it. */
export function useSubscription<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables> | null,
  onResult: (result: Result) => void,
) {
  const handleResult = useEffectEvent(onResult);
  const variablesJson = JSON.stringify(variables);
  useEffect(() => {
    if (variablesJson === "null") return;
    let timer: number | undefined;
    let failureCount = 0;
    let unsubscribe: (() => void) | undefined;
    const scheduleRetry = (errors: unknown) => {
      if (!unsubscribe) return;
      const unsubscribeFailed = unsubscribe;
      unsubscribe = undefined;
      unsubscribeFailed();
      // A socket is authenticated once, so it must reconnect to use a new session.
      const code = Array.isArray(errors) && errors[0]?.extensions?.code;
      if (code === "UNAUTHENTICATED") socket.terminate();
      const delayMs = Math.min(250 * 2 ** failureCount++, MAX_RETRY_DELAY_MS);
      timer = window.setTimeout(subscribe, delayMs * (1 + Math.random() / 2));
    };
    const subscribe = () => {
      unsubscribe = socket.subscribe<Result>(
        { query: String(operation), variables: JSON.parse(variablesJson) },
        {
          next: ({ data, errors }) => {
            if (!data) return scheduleRetry(errors);
            failureCount = 0;
            handleResult(data);
          },
          error: scheduleRetry,
          complete: () => {},
        },
      );
    };
    subscribe();
    return () => {
      clearTimeout(timer);
      unsubscribe?.();
      unsubscribe = undefined;
    };
  }, [operation, variablesJson]);
}

/** Whether the WebSocket is disconnected. Refetches all queries when it reconnects. */
export function useIsOffline() {
  const [isOffline, setOffline] = useState(false);
  useEffect(() => socket.on("closed", () => setOffline(true)), []);
  useEffect(
    () =>
      socket.on("connected", () => {
        if (isOffline) void refetchQueries();
        setOffline(false);
      }),
    [isOffline],
  );
  return isOffline;
}
