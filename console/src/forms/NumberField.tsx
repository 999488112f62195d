import { TextInput } from "@mantine/core";
import { parseJson } from "../api";
import { formatNumber, formatParsedNumber, parseNumber } from "./numberText";
import { showParsedValue } from "./ParsedValue";
import { type InputProps, toText } from "./schema";
import { useTypedText, useValidity } from "./validity";

/** A number in the browser's locale. Its value is null while the text is blank or invalid. */
export function NumberField({
  isInteger,
  value,
  onChange,
  error,
  ...props
}: InputProps & { isInteger: boolean }) {
  function parseLiteral(text: string) {
    const literal = parseNumber(text);
    // "12.000" in an integer field is more likely a misplaced group separator than 12.
    return isInteger && literal?.includes(".") ? undefined : literal;
  }
  const valueText = toText(value);
  const isNumeric = valueText.trim() !== "" && Number.isFinite(Number(valueText));
  const formattedValue = isNumeric ? formatNumber(valueText, { useGrouping: false }) : valueText;
  const [text, setText] = useTypedText(value, formattedValue);
  const literal = parseLiteral(text);
  const message = isInteger
    ? "Enter a whole number, such as 1250."
    : `Enter a number, such as ${formatNumber("1250.5", { minimumFractionDigits: 2 })}.`;
  const validity = useValidity(text.trim() && !literal ? message : undefined);

  function changeText(nextText: string) {
    const nextLiteral = parseLiteral(nextText);
    const nextValue = nextLiteral ? parseJson(nextLiteral) : null;
    setText(nextText, nextValue);
    onChange(nextValue);
  }

  const hasSeparator = literal && /\D/.test(text.trim().slice(1));
  return (
    <TextInput
      {...props}
      ref={validity.ref}
      autoComplete="off"
      value={text}
      onChange={({ target }) => changeText(target.value)}
      onBlur={validity.showError}
      error={validity.error ?? error}
      inputContainer={showParsedValue(
        hasSeparator ? formatParsedNumber(literal, { isInteger }) : undefined,
      )}
    />
  );
}
