import { graphql, useGraphQLQuery } from "../../api";
import { type Path, getText } from "../document";
import { isInAction, useEditing } from "./editing";

const SECRETS = graphql(`
  query DesignerSecrets($actionType: String!) {
    secretNames(actionType: $actionType)
  }
`);

/** Returns `secrets.NAME` for each stored secret, if the input at `path` may read secrets. */
export function useSecretPaths(path: Path): string[] {
  const { document, readOnly } = useEditing();
  const actionType = getText(document, [
    ...path.slice(0, path.indexOf("actionConfig")),
    "actionType",
  ]);
  const enabled = isInAction(path) && !readOnly;
  const { data } = useGraphQLQuery(SECRETS, { actionType }, { enabled });
  return enabled && data ? data.secretNames.map((name) => `secrets.${name}`) : [];
}
