import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { graphql, sendGraphQLRequest } from "../api";
import { type Option, SearchSelect } from "../forms/SearchSelect";
import { useFilter } from "../ui/filters";
import { Note, formatDateTime } from "../ui/text";

const ACTORS = graphql(`
  query AuditActors($search: String) {
    auditActors(search: $search, first: 20) {
      nodes {
        id
        name
        email
      }
    }
  }
`);
const INSTANCES = graphql(`
  query AuditInstances($filter: InstanceFilter) {
    instances(filter: $filter, first: 20) {
      nodes {
        id
        createdAt
        template {
          name
        }
        initiator {
          name
        }
      }
    }
  }
`);

/** Returns the options that match `search`, or the one with this `id`. */
type FetchOptions = (query: {
  search?: string;
  id?: string;
}) => Promise<(Option & { description: string })[]>;

interface Props {
  name: string;
  label: string;
  fetchOptions: FetchOptions;
  /** Labels a value in the URL that is not an option. */
  fallbackLabel: string;
}

/** A URL filter whose options the server searches. */
function AsyncSelectFilter({ name, label, fetchOptions, fallbackLabel }: Props) {
  const [id, setId] = useFilter(name);
  const [text, setText] = useState("");
  const [search] = useDebouncedValue(text, 200);
  const { data: options = [] } = useQuery({
    queryKey: ["auditFilterOptions", name, search],
    queryFn: () => fetchOptions({ search }),
    placeholderData: keepPreviousData,
  });
  const { data: matches = [] } = useQuery({
    queryKey: ["auditFilterValue", name, id],
    queryFn: () => (id ? fetchOptions({ id }) : []),
  });
  const selectedOption = [...options, ...matches].find(({ value }) => value === id);
  const selected = id ? [{ value: id, label: selectedOption?.label ?? fallbackLabel }] : [];
  return (
    <SearchSelect
      aria-label={label}
      placeholder={label}
      data={[...selected, ...options.filter(({ value }) => value !== id)]}
      filter={() => options}
      findOptions={(typedText) => fetchOptions({ search: typedText })}
      renderOption={({ option }) => (
        <div>
          {option.label}
          <Note>{options.find(({ value }) => value === option.value)?.description}</Note>
        </div>
      )}
      value={id}
      onChange={setId}
      onSearch={setText}
      nothingFoundMessage="Nothing matches"
      clearable
      flex="1 1 140px"
      maw={{ sm: 220 }}
    />
  );
}

const fetchActorOptions: FetchOptions = async (query) => {
  const { auditActors } = await sendGraphQLRequest(ACTORS, { search: query.id ?? query.search });
  return auditActors.nodes.map(({ id, name, email }) => ({
    value: id,
    label: name,
    description: email ?? "API key",
  }));
};

const fetchInstanceOptions: FetchOptions = async (query) => {
  const filter = query.id ? { ids: [query.id] } : { search: query.search };
  const { instances } = await sendGraphQLRequest(INSTANCES, { filter });
  return instances.nodes.map(({ id, template, initiator, createdAt }) => ({
    value: id,
    label: template.name,
    description: [initiator?.name, formatDateTime(createdAt)].filter(Boolean).join(", "),
  }));
};

export const ActorFilter = () => (
  <AsyncSelectFilter
    name="actor"
    label="Anyone"
    fetchOptions={fetchActorOptions}
    fallbackLabel="One actor"
  />
);

export const SubjectFilter = () => (
  <AsyncSelectFilter
    name="subject"
    label="Any instance"
    fetchOptions={fetchInstanceOptions}
    fallbackLabel="One subject"
  />
);
