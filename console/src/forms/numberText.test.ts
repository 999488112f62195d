import { expect, test } from "vitest";
import { formatNumber, parseNumber } from "./numberText";

test.each([
  ["de-DE", "1250,50", "1250.50"],
  ["de-DE", "1.250,50", "1250.50"],
  ["de-DE", "1.250", "1250"],
  ["de-DE", "1250.50", "1250.50"],
  ["de-DE", "0.125", "0.125"],
  ["de-DE", "-,5", "-0.5"],
  ["de-CH", "1'250.50", "1250.50"],
  ["fr-FR", "1 250,5", "1250.5"],
  ["es-ES", "1.250", "1250"],
  ["en-GB", " 12,500 ", "12500"],
  ["en-GB", "007", "7"],
  ["en-IN", "12,34,567.5", "1234567.5"],
])("%s parses %j as %s", (locale, text, expected) => {
  expect(parseNumber(text, locale)).toBe(expected);
});

test.each([
  ["en-GB", "12,5"],
  ["en-GB", "1.250,50"],
  ["de-DE", "1,250.50"],
  ["de-DE", "1.25.0"],
  ["de-DE", "12 €"],
  ["de-DE", "1e5"],
  ["de-DE", "-"],
  ["de-DE", "--1"],
  ["de-DE", "abc,5"],
  ["de-DE", ""],
])("%s rejects %j", (locale, text) => {
  expect(parseNumber(text, locale)).toBeUndefined();
});

test.each(["en-US", "en-IN", "de-DE", "de-AT", "de-CH", "fr-FR", "sv-SE", "ar-EG", "fa-IR"])(
  "%s parses every digit of what it displays",
  (locale) => {
    for (const literal of ["99999999999999.99", "-1234.125", "12345678901234567891", "1.125"]) {
      expect(parseNumber(formatNumber(literal, {}, locale), locale)).toBe(literal);
    }
  },
);
