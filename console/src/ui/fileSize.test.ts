import { expect, test } from "vitest";
import { formatFileSize } from "./fileSize";

test.for<[number, string, string]>([
  [12, "en", "0.1 kB"],
  [48_000, "en", "48 kB"],
  [25_000_000, "en", "25 MB"],
  [1_540_000, "de", "1,5 MB"],
])("formats %i bytes in locale %s as %s", ([byteCount, locale, expected]) => {
  expect(formatFileSize(byteCount, locale)).toBe(expected);
});
