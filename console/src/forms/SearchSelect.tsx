/** Searchable selects in which typed text is either resolved to an option or reported. */
import { MultiSelect, type MultiSelectProps, Select, type SelectProps } from "@mantine/core";
import { useCallbackRef } from "@mantine/hooks";
import { type KeyboardEvent, type SyntheticEvent, useRef, useState } from "react";
import { useValidity } from "./validity";

export interface Option {
  value: string;
  label: string;
}

interface SearchProps {
  /** Returns the options that match `text`. */
  findOptions: (text: string) => Option[] | Promise<Option[]>;
  /** Receives the text that is typed and not yet resolved. */
  onSearch?: (text: string) => void;
}

/** The only option, or else the only one whose label is `text`. */
export function findUniqueOption(options: Option[], text: string) {
  const exactMatches = options.filter(({ label }) => label.toLowerCase() === text.toLowerCase());
  return [options, exactMatches].find((candidates) => candidates.length === 1)?.[0];
}

function useTypedSearch({ findOptions, onSearch }: SearchProps, onSelect: (value: string) => void) {
  const [text, setText] = useState<string>();
  const latestText = useRef(text);
  const selectValue = useCallbackRef(onSelect);
  const validity = useValidity(
    text?.trim() ? "Choose an entry from the list, or delete the text." : undefined,
  );

  function changeText(nextText?: string) {
    latestText.current = nextText;
    setText(nextText);
    onSearch?.(nextText?.trim() ?? "");
  }

  async function resolveText() {
    const search = latestText.current?.trim();
    if (!search) return;
    const options = await Promise.resolve(findOptions(search)).catch(() => []);
    // Meanwhile the user may have typed more, or chosen a highlighted option.
    if (latestText.current?.trim() !== search) return;
    const option = findUniqueOption(options, search);
    if (!option) return validity.showError();
    changeText(undefined);
    selectValue(option.value);
    setDropdownOpened(false);
  }

  const [dropdownOpened, setDropdownOpened] = useState(false);
  const inputProps = {
    ref: validity.ref,
    searchable: true,
    dropdownOpened,
    onDropdownOpen: () => setDropdownOpened(true),
    onDropdownClose: () => setDropdownOpened(false),
    // Mantine also calls `onSearchChange` to erase the text on blur; `onInput` is only the user.
    onInput: (event: SyntheticEvent<HTMLInputElement>) => changeText(event.currentTarget.value),
    onOptionSubmit: () => changeText(undefined),
    onBlur: resolveText,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
      event.preventDefault();
      void resolveText();
    },
  };
  return { text, changeText, error: validity.error, inputProps };
}

type SingleProps = SearchProps &
  Omit<SelectProps, "data" | "onChange" | "value"> & {
    data: Option[];
    value: string | null;
    onChange: (value: string | null) => void;
  };

export function SearchSelect({ findOptions, onSearch, onChange, ...props }: SingleProps) {
  const search = useTypedSearch({ findOptions, onSearch }, onChange);
  const selectedLabel = props.data.find(({ value }) => value === props.value)?.label ?? "";
  return (
    <Select
      {...props}
      {...search.inputProps}
      allowDeselect={false}
      searchValue={search.text ?? selectedLabel}
      error={search.error ?? props.error}
      onInput={(event) => {
        search.inputProps.onInput(event);
        if (!event.currentTarget.value.trim() && props.value !== null) onChange(null);
      }}
      onChange={(value) => {
        search.changeText(undefined);
        onChange(value);
      }}
    />
  );
}

type MultiProps = SearchProps &
  Omit<MultiSelectProps, "onChange" | "value"> & {
    value: string[];
    onChange: (values: string[]) => void;
  };

export function SearchMultiSelect({ findOptions, onSearch, ...props }: MultiProps) {
  const search = useTypedSearch({ findOptions, onSearch }, (value) =>
    props.onChange([...new Set([...props.value, value])]),
  );
  return (
    <MultiSelect
      {...props}
      {...search.inputProps}
      searchValue={search.text ?? ""}
      error={search.error ?? props.error}
    />
  );
}
