/** Converts between JSON number literals and localized text, without rounding to a double. */

const MAX_FRACTION_DIGITS = 100;

export function formatNumber(literal: string, options?: Intl.NumberFormatOptions, locale?: string) {
  const format = new Intl.NumberFormat(locale, {
    maximumFractionDigits: MAX_FRACTION_DIGITS,
    ...options,
  });
  // Intl formats a string as an exact decimal.
  return format.format(literal as Intl.StringNumericLiteral);
}

/** Replaces the locale's digits with ASCII digits, and removes bidirectional marks. */
export function normalizeDigits(text: string, locale?: string) {
  const digits = [...formatNumber("9876543210", { useGrouping: false }, locale)].toReversed();
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, (digit) => (digits.includes(digit) ? `${digits.indexOf(digit)}` : digit));
}

/** Keyboards lack the typographic spaces, apostrophes and minus signs that Intl writes. */
const normalizeNumber = (text: string, locale?: string) =>
  normalizeDigits(text, locale).trim().replace(/\s/g, " ").replace(/’/g, "'").replace(/−/g, "-");

/** Returns `text` without group separators, or undefined if they are not where `locale` has them. */
function removeGrouping(text: string, locale?: string) {
  if (/^\d*$/.test(text)) return text;
  const digits = text.replace(/\D/g, "");
  const grouped = normalizeNumber(formatNumber(digits, { useGrouping: "always" }, locale), locale);
  return text === grouped || /^\d{1,3}( \d{3})+$/.test(text) ? digits : undefined;
}

/**
 * Returns the JSON literal of `text`, or undefined if it is not a number in `locale`.
 * A point is also read as the decimal separator where it can't be a group separator.
 */
export function parseNumber(text: string, locale?: string): string | undefined {
  const normalized = normalizeNumber(text, locale);
  const unsigned = normalized.replace(/^[+-]/, "");
  const decimalSeparator = normalizeNumber(formatNumber("1.5", {}, locale), locale).slice(1, -1);
  if (!/\d/.test(unsigned)) return undefined;
  for (const separator of [decimalSeparator, "."]) {
    const [integerText, fraction = "", ...extraParts] = unsigned.split(separator);
    const integer = removeGrouping(integerText, locale);
    if (integer === undefined || extraParts.length || !/^\d*$/.test(fraction)) continue;
    const sign = normalized.startsWith("-") ? "-" : "";
    return `${sign}${BigInt(integer)}${fraction && `.${fraction}`}`;
  }
  return undefined;
}

/** Returns the hint that displays a parsed `literal` below its input. */
export function formatParsedNumber(literal: string, { isInteger = false } = {}, locale?: string) {
  // Fixed decimals distinguish 1.250 (one thousand two hundred and fifty) from 1.25.
  const options = isInteger ? { useGrouping: false } : { minimumFractionDigits: 2 };
  return `Read as ${formatNumber(literal, options, locale)}`;
}

/** Returns the hint for `text`, or undefined if it is not a number or is a plain integer. */
export function describeParsedNumber(text: string, locale?: string) {
  const literal = parseNumber(text, locale);
  if (!literal || /^-?(0|[1-9]\d*)$/.test(text.trim())) return undefined;
  return formatParsedNumber(literal, {}, locale);
}
