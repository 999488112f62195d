/** Browser storage that belongs to the signed-in user: form drafts and the API explorer's data. */

const OWNER_KEY = "waypost:owner";
// GraphiQL's plugins write to `localStorage` directly, under their own prefix.
const USER_KEY_PREFIXES = ["waypost:", "graphiql:"];
const AREAS = ["localStorage", "sessionStorage"] as const;
type Area = (typeof AREAS)[number];

/** A browser may deny access to its storage, or be out of quota. Nothing is stored then. */
function accessStorage<Result>(area: Area, operation: (storage: Storage) => Result) {
  try {
    return operation(globalThis[area]);
  } catch {
    return undefined;
  }
}

const listUserKeys = (storage: Storage) =>
  Object.keys(storage).filter((key) => USER_KEY_PREFIXES.some((prefix) => key.startsWith(prefix)));

function removeUserKeys(storage: Storage) {
  for (const key of listUserKeys(storage)) storage.removeItem(key);
}

export function clearUserStorage() {
  for (const area of AREAS) accessStorage(area, removeUserKeys);
}

/** Makes `userId` the owner, and removes the data of a user whose session ended without sign-out. */
export function claimUserStorage(userId: string) {
  for (const area of AREAS) {
    accessStorage(area, (storage) => {
      if (storage.getItem(OWNER_KEY) === userId) return;
      removeUserKeys(storage);
      storage.setItem(OWNER_KEY, userId);
    });
  }
}

/** A storage that is inert unless `userId` is the owner, so a stale tab can't read or write. */
export function createUserStorage(area: Area, userId: string) {
  const accessAsOwner = <Result>(operation: (storage: Storage) => Result) =>
    accessStorage(area, (storage) =>
      storage.getItem(OWNER_KEY) === userId ? operation(storage) : undefined,
    );
  return {
    getItem: (key: string) => accessAsOwner((storage) => storage.getItem(key)) ?? null,
    setItem: (key: string, value: string) =>
      accessAsOwner((storage) => storage.setItem(key, value)),
    removeItem: (key: string) => accessAsOwner((storage) => storage.removeItem(key)),
    clear: () =>
      accessAsOwner((storage) => {
        removeUserKeys(storage);
        storage.setItem(OWNER_KEY, userId);
      }),
    get length() {
      return accessAsOwner((storage) => listUserKeys(storage).length - 1) ?? 0;
    },
  };
}
