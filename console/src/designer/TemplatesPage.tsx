import { Box, Button, FileButton, Group, Text } from "@mantine/core";
import { IconFileImport, IconPlus, IconSitemap } from "@tabler/icons-react";
import { Link, useNavigate } from "react-router";
import { graphql, usePaginatedQuery } from "../api";
import { usePermissionCheck } from "../shell/viewer";
import { SelectFilter, SearchFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { EmptyState } from "../ui/states";
import { RowLink, Table } from "../ui/Table";
import { Note, EmptyValue, RelativeTime, toOptions } from "../ui/text";
import { Schedules } from "./Schedules";
import { TemplateMenu, TemplateStatus } from "./TemplateMenu";

const TEMPLATES = graphql(`
  query DesignerTemplates(
    $search: String
    $published: Boolean
    $archived: Boolean
    $after: String
  ) {
    templates(search: $search, published: $published, archived: $archived, after: $after) {
      nodes {
        ...TemplateState
        description
        category
        updatedAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

const STATES = toOptions(["published", "unpublished", "archived"]);

export default function TemplatesPage() {
  const navigate = useNavigate();
  const canManage = usePermissionCheck()("manageTemplates");
  const [search] = useFilter("search");
  const [state] = useFilter("state");
  const archived = state === "archived";
  const published = state && !archived ? state === "published" : null;
  const templates = usePaginatedQuery(
    TEMPLATES,
    { search, published, archived },
    (result) => result.templates,
  );
  // Opens the file as an unsaved draft, so that the user can fix its problems before saving.
  const importFile = async (file: File | null) =>
    file && navigate("/templates/new", { state: { source: await file.text() } });
  const actions = (
    <>
      <FileButton
        onChange={importFile}
        accept=".yaml,.yml,.json"
        inputProps={{ "aria-label": "Template file" }}
      >
        {(props) => (
          <Button {...props} variant="default" leftSection={<IconFileImport size={16} />}>
            Import
          </Button>
        )}
      </FileButton>
      <Button component={Link} to="/templates/new" leftSection={<IconPlus size={16} />}>
        New template
      </Button>
    </>
  );
  return (
    <Page
      title="Templates"
      description="The processes that people and systems can start."
      actions={canManage && actions}
    >
      <Group gap="xs">
        <SearchFilter label="Search templates" />
        <SelectFilter name="state" label="Any status" options={STATES} />
      </Group>
      <Table
        label="Templates"
        rows={templates}
        columns={[
          {
            title: "Name",
            cell: (template) => (
              <>
                <RowLink to={`/templates/${template.id}`}>{template.name}</RowLink>
                {template.description && (
                  <Text size="xs" c="dimmed" lineClamp={1}>
                    {template.description}
                  </Text>
                )}
                <Box hiddenFrom="md" mt={4}>
                  <TemplateStatus template={template} />
                </Box>
              </>
            ),
          },
          {
            title: "Category",
            hideOnMobile: true,
            cell: ({ category }) => category ?? <EmptyValue />,
          },
          {
            title: "Status",
            hideOnMobile: true,
            cell: (template) => (
              <>
                <TemplateStatus template={template} />
                {template.isPublished && template.hasUnpublishedChanges && (
                  <Note>Has unpublished changes</Note>
                )}
              </>
            ),
          },
          {
            title: "Changed",
            hideOnMobile: true,
            cell: ({ updatedAt }) => <RelativeTime timestamp={updatedAt} />,
          },
          {
            title: "Actions",
            controlHeader: true,
            cell: (template) => <TemplateMenu template={template} />,
          },
        ]}
        empty={
          search || state ? (
            <EmptyState title="No template matches">Try other words, or another status.</EmptyState>
          ) : (
            <EmptyState icon={IconSitemap} title="No templates yet">
              A template describes a process: its form, its steps and who does them.
            </EmptyState>
          )
        }
      />
      {!search && !state && <Schedules />}
    </Page>
  );
}
