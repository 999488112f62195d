import { Select, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useSearchParams } from "react-router";

/** A filter stored in the URL parameter `name`, so that it survives bookmarks, links and Back. */
export function useFilter(name: string) {
  const [params, setParams] = useSearchParams();
  const setValue = (value: string | null) => {
    const nextParams = new URLSearchParams(location.search);
    if (value) nextParams.set(name, value);
    else nextParams.delete(name);
    setParams(nextParams, { replace: true, preventScrollReset: true });
  };
  return [params.get(name), setValue] as const;
}

export function SearchFilter({ label }: { label: string }) {
  const [search, setSearch] = useFilter("search");
  const setSearchDebounced = useDebouncedCallback((text: string) => setSearch(text.trim()), 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      defaultValue={search ?? ""}
      onChange={(event) => setSearchDebounced(event.currentTarget.value)}
      // A debounced search that fired after a click on a result would cancel that navigation.
      onBlur={() => setSearchDebounced.flush()}
      flex="3 1 240px"
      maw={{ sm: 400 }}
    />
  );
}

interface SelectFilterProps {
  name: string;
  label: string;
  options: { value: string; label: string }[];
}

export function SelectFilter({ name, label, options }: SelectFilterProps) {
  const [value, setValue] = useFilter(name);
  return (
    <Select
      aria-label={label}
      placeholder={label}
      data={options}
      value={value}
      onChange={setValue}
      clearable
      searchable={options.length > 12}
      flex="1 1 140px"
      maw={{ sm: 200 }}
    />
  );
}

/** The value of the filter `name` if it is one of `values`, or else undefined. */
export function useEnumFilter<Value extends string>(name: string, values: readonly Value[]) {
  const [rawValue] = useFilter(name);
  return values.find((value) => value === rawValue);
}
