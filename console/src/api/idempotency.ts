// `crypto.randomUUID` exists only in secure contexts.
export const createIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
