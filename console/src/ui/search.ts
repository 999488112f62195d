/** Searches in lists that the browser holds. They ignore case and accents, as the server's do. */
import { type ComboboxParsedItem, type OptionsFilter, isOptionsGroup } from "@mantine/core";

const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]/g;
// Unicode defines no decomposition for these letters.
const BASE_LETTERS: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ħ: "h",
  ı: "i",
  æ: "ae",
  œ: "oe",
  ß: "ss",
  ς: "σ",
};

const normalizeSearchText = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/\P{ASCII}/gu, (letter) => BASE_LETTERS[letter] ?? letter)
    .normalize("NFC");

export const matchesSearch = (text: string, search: string) =>
  normalizeSearchText(text).includes(normalizeSearchText(search.trim()));

export const filterOptions: OptionsFilter = ({ options, search, limit }) => {
  const isMatch = ({ label }: { label: string }) => matchesSearch(label, search);
  return options
    .flatMap((option): ComboboxParsedItem[] => {
      if (!isOptionsGroup(option)) return isMatch(option) ? [option] : [];
      const items = option.items.filter(isMatch);
      return items.length ? [{ ...option, items }] : [];
    })
    .slice(0, limit);
};
