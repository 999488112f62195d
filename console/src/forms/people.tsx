import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { graphql, sendGraphQLRequest, useGraphQLQuery } from "../api";
import { Note } from "../ui/text";
import type { InputProps } from "./schema";
import { SearchMultiSelect, SearchSelect } from "./SearchSelect";

const PEOPLE = graphql(`
  query People($search: String) {
    people(search: $search, first: 20) {
      nodes {
        id
        name
        email
      }
    }
  }
`);
const PEOPLE_BY_ID = graphql(`
  query NamedPeople($ids: [ID!]) {
    people(ids: $ids, first: 200) {
      nodes {
        id
        name
        email
      }
    }
  }
`);
const GROUPS = graphql(`
  query GroupChoices($search: String) {
    groups(search: $search, first: 20) {
      nodes {
        id
        name
      }
    }
  }
`);

function usePeopleById(ids: string[]) {
  const query = useGraphQLQuery(
    PEOPLE_BY_ID,
    { ids: ids.slice(0, 200) },
    { enabled: ids.length > 0, keepPreviousResult: true },
  );
  const peopleById = new Map(query.data?.people.nodes.map((person) => [person.id, person]));
  // A default or a prefilled value may be an email, which is readable as it is.
  const getFallbackName = (id: string) =>
    query.isFetching ? "…" : id.includes("@") ? id : "Unknown person";
  return ids.map((id) => peopleById.get(id) ?? { id, name: getFallbackName(id), email: null });
}

export const PersonName = ({ id }: { id: string }) => usePeopleById([id])[0].name;

export const PeopleNames = ({ ids }: { ids: string[] }) =>
  usePeopleById(ids)
    .map((person) => person.name)
    .join(", ");

/** Props for a user select. The search runs on the server, as there may be too many users to load. */
function usePeopleSelectProps(selectedIds: string[]) {
  const [searchText, setSearchText] = useState("");
  const selected = usePeopleById(selectedIds);
  const [search] = useDebouncedValue(searchText, 200);
  const query = useGraphQLQuery(PEOPLE, { search }, { keepPreviousResult: true });
  const matches = query.data?.people.nodes ?? [];
  const isLoaded = query.isSuccess && !query.isPlaceholderData;
  const people = new Map([...selected, ...matches].map((person) => [person.id, person]));
  return {
    data: [...people.values()].map(({ id, name }) => ({ value: id, label: name })),
    nothingFoundMessage: "Nobody found",
    onSearch: setSearchText,
    findOptions: async (text: string) => {
      const { nodes } =
        search === text && isLoaded
          ? { nodes: matches }
          : (await sendGraphQLRequest(PEOPLE, { search: text })).people;
      return nodes.map(({ id, name }) => ({ value: id, label: name }));
    },
    filter: () => matches.map(({ id, name }) => ({ value: id, label: name })),
    renderOption: ({ option }: { option: { value: string; label: string } }) => (
      <div>
        {option.label}
        <Note>{people.get(option.value)?.email}</Note>
      </div>
    ),
  };
}

export function PersonInput({ value, ...props }: InputProps) {
  const people = usePeopleSelectProps(value ? [value] : []);
  return <SearchSelect {...props} {...people} value={value ?? null} clearable={!props.required} />;
}

export function PeopleInput({ value, ...props }: InputProps) {
  return (
    <SearchMultiSelect {...props} {...usePeopleSelectProps(value ?? [])} value={value ?? []} />
  );
}

const createOption = (name: string) => ({ value: name, label: name });

/** Props for a group select whose values are group names. */
function useGroupSelectProps(selected: string[]) {
  const [searchText, setSearchText] = useState("");
  const [search] = useDebouncedValue(searchText, 200);
  const matches =
    useGraphQLQuery(GROUPS, { search }, { keepPreviousResult: true }).data?.groups.nodes ?? [];
  return {
    data: [...new Set([...selected, ...matches.map(({ name }) => name)])].map(createOption),
    nothingFoundMessage: "No group found",
    onSearch: setSearchText,
    findOptions: async (text: string) =>
      (await sendGraphQLRequest(GROUPS, { search: text })).groups.nodes.map(({ name }) =>
        createOption(name),
      ),
  };
}

export function GroupInput({ value, ...props }: InputProps) {
  return (
    <SearchSelect
      {...props}
      {...useGroupSelectProps(value ? [value] : [])}
      value={value ?? null}
      clearable
    />
  );
}

export function GroupsInput({ value, ...props }: InputProps) {
  return <SearchMultiSelect {...props} {...useGroupSelectProps(value ?? [])} value={value ?? []} />;
}
