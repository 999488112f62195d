/** JSON parsing that preserves the precision of numbers, as the server does. */

declare global {
  interface JSON {
    rawJSON?(text: string): { rawJSON: string };
    isRawJSON?(value: unknown): value is { rawJSON: string };
  }
}

// A double holds any decimal of up to 15 digits, so only a longer literal can be rounded.
const LONG_LITERAL = /(?<![\w.])\d(?:\.?\d){15}/;

export function reviveExactNumber(_key: string, value: unknown, context?: { source?: string }) {
  const source = context?.source ?? "";
  if (typeof value !== "number" || !LONG_LITERAL.test(source)) return value;
  const isExact = String(value) === source && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return isExact ? value : (JSON.rawJSON?.(source) ?? source);
}

// A reviver makes parsing much slower, so it is used only if `text` has a long literal.
export const parseJson = (text: string) =>
  JSON.parse(text, LONG_LITERAL.test(text) ? reviveExactNumber : undefined);

/** The literal of a number that a double would round. */
export const getRawNumberLiteral = (value: unknown) =>
  JSON.isRawJSON?.(value) ? value.rawJSON : undefined;

/** Whether `value` holds, at any depth, a number that `parseJson` kept as a literal. */
export const containsRawNumber = (value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (!!getRawNumberLiteral(value) || Object.values(value).some(containsRawNumber));
