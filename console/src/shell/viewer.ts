import { createContext, use } from "react";
import type { ViewerQuery } from "../api";
import { isTechnicalUser } from "../api/errorText";

export const ViewerContext = createContext<ViewerQuery["viewer"]>(null!);

export const useViewer = () => use(ViewerContext);

/** Whether to show the viewer ids, expressions and the server's own error messages. */
export const useIsTechnicalUser = () => isTechnicalUser(useViewer().permissions);

/** Returns `hasPermission(name)`, which only controls the UI: the server enforces permissions. */
export function usePermissionCheck() {
  const { permissions } = useViewer();
  return (permission: string) => permissions.includes(`workflows.${permission}`);
}
