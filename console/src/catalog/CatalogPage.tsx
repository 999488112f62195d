import { Badge, Group, Paper, SimpleGrid, Stack, Text, ThemeIcon } from "@mantine/core";
import { IconFileText } from "@tabler/icons-react";
import { graphql, usePaginatedQuery, useGraphQLQuery } from "../api";
import { SelectFilter, SearchFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { EmptyState, QueryBoundary } from "../ui/states";
import { RowLink, LoadMoreButton } from "../ui/Table";
import { Note } from "../ui/text";

const CATALOG = graphql(`
  query Catalog($search: String, $category: String, $after: String) {
    catalog(search: $search, category: $category, first: 48, after: $after) {
      nodes {
        id
        name
        description
        category
        tags
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const CATEGORIES = graphql(`
  query Categories {
    catalogCategories
  }
`);
const CATEGORY_COLORS = ["indigo", "teal", "orange", "grape", "cyan", "pink"];

export default function CatalogPage() {
  const [search] = useFilter("search");
  const [category] = useFilter("category");
  const categories = useGraphQLQuery(CATEGORIES).data?.catalogCategories ?? [];
  const entries = usePaginatedQuery(CATALOG, { search, category }, (result) => result.catalog);
  const cards = entries.nodes.map((entry) => (
    <Paper key={entry.id} withBorder p="lg" className="link-container">
      <Stack gap="sm" h="100%">
        <Group gap="sm" wrap="nowrap">
          <ThemeIcon
            size={38}
            variant="light"
            color={
              CATEGORY_COLORS[categories.indexOf(entry.category ?? "") % CATEGORY_COLORS.length] ??
              "gray"
            }
          >
            <IconFileText size={20} stroke={1.6} />
          </ThemeIcon>
          <div>
            <RowLink to={`/catalog/${entry.id}`}>{entry.name}</RowLink>
            <Note>{entry.category}</Note>
          </div>
        </Group>
        <Text size="sm" c="dimmed" lineClamp={3}>
          {entry.description}
        </Text>
        {entry.tags.length > 0 && (
          <Group gap={6} mt="auto">
            {entry.tags.map((tag) => (
              <Badge key={tag} color="gray" fw={500}>
                {tag}
              </Badge>
            ))}
          </Group>
        )}
      </Stack>
    </Paper>
  ));
  return (
    <Page title="Catalog" description="Choose what you want to request.">
      <Group gap="sm">
        <SearchFilter label="Search the catalog" />
        <SelectFilter
          name="category"
          label="All categories"
          options={categories.map((value) => ({ value, label: value }))}
        />
      </Group>
      <QueryBoundary query={entries}>
        {() =>
          cards.length ? (
            <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }}>{cards}</SimpleGrid>
          ) : (
            <EmptyState title={search || category ? "Nothing matches" : "The catalog is empty"}>
              Published templates that you may start appear here.
            </EmptyState>
          )
        }
      </QueryBoundary>
      <LoadMoreButton pages={entries} />
    </Page>
  );
}
