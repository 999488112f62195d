export { graphql } from "./generated";
export type * from "./generated/graphql";
export { ApiError, sendGraphQLRequest, type Operation, type UserError } from "./client";
export {
  sendMutationAndNotify,
  sendMutation,
  refetchQueries,
  useSubscription,
  usePaginatedQuery,
  useGraphQLQuery,
} from "./hooks";
export { getRawNumberLiteral, parseJson } from "./json";
