/** Inputs for single values. */
import {
  ActionIcon,
  Autocomplete,
  Checkbox,
  Menu,
  Select,
  TagsInput,
  Textarea,
  TextInput,
} from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { parseJson } from "../../api";
import { showParsedValue } from "../../forms/ParsedValue";
import { type Path, emptyToUndefined, getText } from "../document";
import { getValueLabel } from "../labels";
import {
  isInAction,
  takesExpressions,
  type FieldProps,
  getLabelProps,
  listDataPaths,
  useEditing,
  useField,
  useUncommittedInput,
} from "./editing";
import { useSuggestions } from "./suggestions";
import { useSecretPaths } from "./useSecretPaths";
import {
  type ValueKind,
  describeParsedValue,
  formatValue,
  getSchemaValueKind,
  parseValue,
} from "./valueText";

const MULTILINE_KEYS = ["description", "instructions", "message", "body", "html"];

function DataPathMenuItems({
  inputPath,
  onSelect,
}: {
  inputPath: Path;
  onSelect: (expression: string) => void;
}) {
  return [...listDataPaths(useEditing()), ...useSecretPaths(inputPath)].map((path) => (
    <Menu.Item key={path} ff="monospace" fz="xs" onClick={() => onSelect(`{{ ${path} }}`)}>
      {path}
    </Menu.Item>
  ));
}

interface TextBoxProps {
  field: FieldProps;
  text: string;
  onTextChange: (text: string) => void;
  error: React.ReactNode;
  /** Says how the text was parsed. */
  note?: string;
}

function TextBox({ field, text, onTextChange, error, note }: TextBoxProps) {
  const textareaRef = useRef<HTMLTextAreaElement>(null);
  const insertExpression = (expression: string) => {
    const cursorIndex = textareaRef.current?.selectionEnd ?? text.length;
    onTextChange(text.slice(0, cursorIndex) + expression + text.slice(cursorIndex));
  };
  const defaultValue = field.schema.default;
  const inputProps = {
    ...getLabelProps(field),
    ref: textareaRef,
    value: text,
    inputContainer: showParsedValue(note),
    error,
    placeholder:
      defaultValue === null || typeof defaultValue === "object"
        ? undefined
        : defaultValue?.toString(),
    onChange: (event: { currentTarget: { value: string } }) =>
      onTextChange(event.currentTarget.value),
    rightSection: takesExpressions(field.path) && (
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            size="sm"
            aria-label="Insert data"
            title="Insert data"
          >
            <IconBraces size={15} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown mah={280} maw={340} style={{ overflowY: "auto" }}>
          <Menu.Label>Insert data</Menu.Label>
          <DataPathMenuItems inputPath={field.path} onSelect={insertExpression} />
        </Menu.Dropdown>
      </Menu>
    ),
  };
  const isMultiline = MULTILINE_KEYS.includes(String(field.path.at(-1)));
  // Even a one-line value wraps, since expressions are long and the panel is narrow.
  return (
    <Textarea
      {...inputProps}
      autosize
      minRows={isMultiline ? 2 : 1}
      maxRows={12}
      onKeyDown={(event) =>
        event.key === "Enter" && !isMultiline && !event.shiftKey && event.preventDefault()
      }
    />
  );
}

export function TextField(field: FieldProps) {
  const { value, setWhileTyping, error } = useField(field.path);

  const suggestions = useSuggestions(field.path);
  const text = getText(value, []);
  const onTextChange = (typedText: string) =>
    setWhileTyping(typedText || (field.isItem ? "" : undefined));
  if (suggestions) {
    return (
      <Autocomplete
        {...getLabelProps(field)}
        data={suggestions}
        limit={50}
        value={text}
        onChange={onTextChange}
        error={error}
      />
    );
  }
  return <TextBox {...{ field, text, onTextChange, error }} />;
}

/** A value of any JSON type. `kind` overrides what the field's schema implies. */
export function ValueField({ kind: kindOverride, ...field }: FieldProps & { kind?: ValueKind }) {
  const { value, setWhileTyping, error } = useField(field.path);
  const kind = kindOverride ?? getSchemaValueKind(field.schema);

  // Keeps the typed text while it parses to `value`, so that "1.0" can be extended to "1.05".
  const [typedText, setTypedText] = useState("");
  const isCurrent =
    JSON.stringify(parseValue(typedText, kind) ?? undefined) === JSON.stringify(value);
  const text = typedText && isCurrent ? typedText : formatValue(value, kind);
  const onTextChange = (nextText: string) => {
    setTypedText(nextText);
    setWhileTyping(nextText || field.isItem ? parseValue(nextText, kind) : undefined);
  };
  const choices = field.schema.anyOf?.flatMap((variant) => variant.enum ?? []).map(String);
  if (choices?.length) {
    const placeholder = formatValue(field.schema.default ?? undefined, kind);
    return (
      <Autocomplete
        {...getLabelProps(field)}
        data={choices}
        value={text}
        onChange={onTextChange}
        {...{ error, placeholder }}
      />
    );
  }
  const isMalformedJson =
    kind !== "text" && typeof value === "string" && /^\s*(\{\s*"|\[\s*["{\d])/.test(text);
  const hint = isMalformedJson && "This isn't valid JSON, so it counts as text.";

  return (
    <TextBox
      {...{ field, text, onTextChange }}
      error={error ?? hint}
      note={describeParsedValue(text, kind)}
    />
  );
}

export function ChoiceField({
  onSelect,
  ...field
}: FieldProps & { onSelect?: (value: unknown) => void }) {
  const { value, set, error } = useField(field.path);
  const choices = (field.schema.enum ?? []).filter((choice) => choice !== null);
  const isAction = isInAction(field.path);
  const getChoiceLabel = (choice: unknown) =>
    isAction ? String(choice) : getValueLabel(String(choice), field.parentTitle);
  const currentValue = value ?? field.schema.default ?? null;
  const options =
    currentValue === null || choices.includes(currentValue) ? choices : [...choices, currentValue];
  return (
    <Select
      {...getLabelProps(field)}
      data={options.map((choice) => ({
        value: JSON.stringify(choice),
        label: getChoiceLabel(choice),
      }))}
      value={currentValue === null ? null : JSON.stringify(currentValue)}
      onChange={(json) => (onSelect ?? set)(json === null ? undefined : parseJson(json))}
      allowDeselect={!field.required && !field.isItem && field.schema.default == null}
      error={error}
    />
  );
}

export function CheckboxField(field: FieldProps) {
  const { value, set, error } = useField(field.path);
  const { withAsterisk: _, ...labelProps } = getLabelProps(field);
  const isOptional = !field.required && !field.isItem;
  return (
    <Checkbox
      {...labelProps}
      checked={Boolean(value ?? field.schema.default)}
      onChange={({ currentTarget: { checked } }) =>
        set(isOptional && checked === field.schema.default ? undefined : checked)
      }
      error={error}
    />
  );
}

export function TagsField(field: FieldProps) {
  const { value, set, error } = useField(field.path);
  const suggestions = useSuggestions(field.path);
  const [typedText, setTypedText] = useState("");
  useUncommittedInput(typedText.trim() !== "");
  return (
    <TagsInput
      searchValue={typedText}
      onSearchChange={setTypedText}
      {...getLabelProps(field)}
      data={suggestions}
      limit={50}
      splitChars={suggestions ? undefined : []}
      placeholder="Type, then press Enter"
      value={(value ?? []) as string[]}
      onChange={(tags) => set(field.isItem ? tags : emptyToUndefined(tags))}
      error={error}
    />
  );
}

interface NameProps {
  label: string;
  name: string;
  /** The names of its siblings, which the new name must not duplicate. */
  existingNames: string[];
  /** If it returns a promise, the input shows the new name until that settles. */
  onRename: (name: string) => void | Promise<void>;
  error?: React.ReactNode;
  description?: string;
  hideLabel?: boolean;
}

/**
 * An input for a name that has references. It commits on blur or Enter, unless the name is in use.
 */
export function NameInput({
  label,
  name,
  existingNames,
  onRename,
  error,
  description,
  hideLabel,
}: NameProps) {
  const [typedText, setTypedText] = useState<string>();
  const [pendingName, setPendingName] = useState<string>();
  const newName = typedText?.trim() ?? name;
  const isTaken = newName !== name && existingNames.includes(newName);
  useUncommittedInput(newName !== name);
  const commitName = () => {
    const renaming = newName && newName !== name && !isTaken && onRename(newName);
    if (renaming instanceof Promise) {
      setPendingName(newName);
      void renaming.finally(() => setPendingName(undefined));
    }
    if (!isTaken) setTypedText(undefined);
  };
  return (
    <TextInput
      {...(hideLabel ? { "aria-label": label } : { label, description })}
      value={typedText ?? pendingName ?? name}
      readOnly={pendingName !== undefined}
      error={isTaken ? "This one is in use." : error}
      onChange={(event) => setTypedText(event.currentTarget.value)}
      onBlur={commitName}
      onKeyDown={(event) => event.key === "Enter" && commitName()}
    />
  );
}
