import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import { QueryClient, replaceEqualDeep } from "@tanstack/react-query";
import { createClient } from "graphql-ws";
import { getErrorText } from "./errorText";
import { containsRawNumber, reviveExactNumber, parseJson } from "./json";

export type Operation<Result, Variables> = DocumentTypeDecoration<Result, Variables>;

export interface UserError {
  code?: string;
  message: string;
  field?: string[] | null;
  details?: any;
}

export const UNREACHABLE = "UNREACHABLE";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(getErrorText({ code, message }));
  }
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be reachable even when `navigator.onLine` is false.
    mutations: { networkMode: "always" },
    queries: {
      networkMode: "always",
      retry: (failureCount, error) => failureCount < 2 && (error as ApiError).code === UNREACHABLE,
      // `replaceEqualDeep` keeps the identity of unchanged objects, but would corrupt a raw number.
      structuralSharing: (oldData, newData) =>
        containsRawNumber(newData) ? newData : replaceEqualDeep(oldData, newData),
    },
  },
});

/** Fetches `path` and returns the parsed JSON body. Throws ApiError on any failure. */
export async function fetchJson(path: string, init?: RequestInit) {
  const response = await fetch(path, init).catch(() => undefined);
  if (!response || response.status > 500) {
    throw new ApiError("Waypost can't be reached. Try again in a moment.", UNREACHABLE);
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const responseBody = isJson ? parseJson(await response.text()) : {};
  const graphqlError = responseBody.errors?.[0];
  if (graphqlError) throw new ApiError(graphqlError.message, graphqlError.extensions?.code);
  if (!response.ok)
    throw new ApiError(responseBody.message ?? response.statusText, responseBody.errorCode);
  return responseBody;
}

export const postJson = (path: string, body: unknown) =>
  fetchJson(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** `getErrorText` needs the code of each user error, whichever fields the operation selects. */
const selectErrorCodes = (query: string) => query.replace(/\buserErrors\s*\{/g, "$& code");

export async function sendGraphQLRequest<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables?: NoInfer<Variables>,
): Promise<Result> {
  return (await postJson("/graphql", { query: selectErrorCodes(String(operation)), variables }))
    .data;
}

let pongTimer: number | undefined;

export const socket = createClient({
  url: `${location.origin.replace(/^http/, "ws")}/graphql`,
  lazyCloseTimeout: 5000,
  jsonMessageReviver: reviveExactNumber,
  // `useSubscription` does the retrying, so that each subscription can fetch what it missed.
  retryAttempts: 0,
  // Pings detect a half-open socket, such as after system sleep or a network change.
  keepAlive: 15_000,
  on: {
    ping: (received) => {
      if (!received) pongTimer = window.setTimeout(() => socket.terminate(), 10_000);
    },
    pong: () => clearTimeout(pongTimer),
    closed: () => clearTimeout(pongTimer),
  },
});
