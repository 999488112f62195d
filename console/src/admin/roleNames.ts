import { graphql, useGraphQLQuery } from "../api";

const ROLE_NAMES = graphql(`
  query RoleNames {
    roles(first: 200) {
      nodes {
        name
      }
    }
  }
`);

export const useRoleNames = () =>
  useGraphQLQuery(ROLE_NAMES).data?.roles.nodes.map(({ name }) => name) ?? [];
