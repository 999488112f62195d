import type { InstanceQuery } from "../api";

export type Instance = NonNullable<InstanceQuery["instance"]>;
