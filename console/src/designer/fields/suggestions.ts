import { graphql, useGraphQLQuery } from "../../api";
import { usePermissionCheck } from "../../shell/viewer";
import type { Path } from "../document";

const NAMES = graphql(`
  query DesignerNames($withRoles: Boolean!) {
    people(first: 100) {
      nodes {
        email
      }
    }
    groups(first: 100) {
      nodes {
        name
      }
    }
    roles(first: 100) @include(if: $withRoles) {
      nodes {
        name
      }
    }
    templates(first: 100, published: true) {
      nodes {
        name
      }
    }
    catalogCategories
  }
`);

const SUGGESTION_KINDS = new Map(
  Object.entries({
    users: "people",
    userIds: "people",
    allowedUsers: "people",
    group: "groups",
    groupId: "groups",
    within: "groups",
    role: "roles",
    roleName: "roles",
    allowedRoles: "roles",
    template: "templates",
    category: "categories",
    timezone: "zones",
  } as const),
);
const TIME_ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];
/** Keys under these are defined by the template's author, so they get no suggestions. */
const FREE_FORM_KEYS: Path = ["actionConfig", "data", "outputs", "prefillFields"];

/** Returns autocomplete suggestions if the key at `path` is a reference, such as a group name. */
export function useSuggestions(path: Path): string[] | undefined {
  const kind = path.some((key) => FREE_FORM_KEYS.includes(key))
    ? undefined
    : SUGGESTION_KINDS.get(String(path.at(-1)));
  const { data } = useGraphQLQuery(
    NAMES,
    { withRoles: usePermissionCheck()("managePeople") },
    { enabled: kind !== undefined },
  );
  if (kind === undefined) return undefined;
  if (kind === "zones") return TIME_ZONES;
  if (kind === "categories") return data?.catalogCategories ?? [];
  const names = data?.[kind]?.nodes.map((node) => ("name" in node ? node.name : node.email));
  return [...new Set(names)].filter((name) => name != null);
}
