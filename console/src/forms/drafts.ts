import { useMemo } from "react";
import { parseJson } from "../api";
import { createUserStorage } from "../shell/userStorage";
import { useViewer } from "../shell/viewer";

export interface Draft<Value> {
  load: () => Value | undefined;
  save: (value: Value) => void;
  remove: () => void;
}

/** Unsent input that survives a reload. It is private to the user and to the browser tab. */
export function useDraft<Value>(name: string): Draft<Value> {
  const userId = useViewer().id;
  return useMemo(() => {
    const storage = createUserStorage("sessionStorage", userId);
    const key = `waypost:draft:${name}`;
    return {
      load: () => parseJson(storage.getItem(key) ?? "null") ?? undefined,
      save: (value) => storage.setItem(key, JSON.stringify(value)),
      remove: () => storage.removeItem(key),
    };
  }, [name, userId]);
}
