import { graphql, useGraphQLQuery } from "../api";
import { SelectFilter } from "../ui/filters";

// Uses `statistics`, because an operator may lack the permission to query `templates`.
const USED_TEMPLATES = graphql(`
  query UsedTemplates {
    statistics {
      byTemplate(first: 200) {
        nodes {
          templateId
          templateName
        }
      }
    }
  }
`);

export function TemplateFilter() {
  const templates = useGraphQLQuery(USED_TEMPLATES).data?.statistics.byTemplate.nodes ?? [];
  const options = templates
    .map((template) => ({ value: template.templateId, label: template.templateName }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return <SelectFilter name="template" label="Any template" options={options} />;
}
