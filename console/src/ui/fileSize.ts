/** Formats `byteCount` in kB or MB. A non-empty file is at least 0.1 kB. */
export function formatFileSize(byteCount: number, locale?: string) {
  const [size, unit] =
    byteCount < 1e6 ? [Math.ceil(byteCount / 100) / 10, "kB"] : [byteCount / 1e6, "MB"];
  return `${size.toLocaleString(locale, { maximumFractionDigits: 1 })} ${unit}`;
}
