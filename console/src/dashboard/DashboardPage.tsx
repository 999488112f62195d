import { BarChart, DonutChart } from "@mantine/charts";
import "@mantine/charts/styles.css";
import { ColorSwatch, Grid, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconChartBar } from "@tabler/icons-react";
import { type DashboardQuery, graphql, useGraphQLQuery } from "../api";
import { PERIODS, usePeriod } from "../instances/periods";
import { TemplateFilter } from "../instances/TemplateFilter";
import { SelectFilter, useFilter } from "../ui/filters";
import { Page } from "../ui/Page";
import { Panel } from "../ui/Panel";
import { EmptyState, QueryBoundary } from "../ui/states";
import { getStatusColor } from "../ui/status";
import { RowLink, Table } from "../ui/Table";
import { Note, formatDuration, humanize } from "../ui/text";

const DASHBOARD = graphql(`
  query Dashboard($templateId: ID, $createdAfter: DateTime, $days: Int!, $timezone: String!) {
    statistics(templateId: $templateId, createdAfter: $createdAfter) {
      total
      byStatus {
        status
        count
      }
      startsPerDay(days: $days, timezone: $timezone) {
        date
        count
      }
      durations {
        medianSeconds
        p95Seconds
      }
      byTemplate(first: 8) {
        nodes {
          templateId
          templateName
          total
          byStatus {
            status
            count
          }
        }
      }
      slowestSteps(first: 8) {
        templateName
        stepName
        durations {
          meanSeconds
          p95Seconds
        }
      }
    }
  }
`);
const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const shortDateFormat = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

const compactNumberFormat = new Intl.NumberFormat(undefined, { notation: "compact" });

const formatSeconds = (value: number) => formatDuration(value * 1000);
const formatStatusCount = (counts: { status: string; count: number }[], status: string) =>
  (counts.find((entry) => entry.status === status)?.count ?? 0).toLocaleString();

/** The URL of the instance list, with the dashboard's current filters plus `filters`. */
function buildInstanceListUrl(filters: Record<string, string>) {
  const currentFilters = Object.fromEntries(new URLSearchParams(location.search));
  return `/instances?${new URLSearchParams({ ...currentFilters, ...filters })}`;
}

export default function DashboardPage() {
  const [templateId] = useFilter("template");
  const { days = 30, createdAfter } = usePeriod();
  const query = useGraphQLQuery(
    DASHBOARD,
    { templateId, createdAfter, days, timezone },
    { keepPreviousResult: true, refetchInterval: 15_000 },
  );
  return (
    <Page title="Dashboard" description="How work is flowing, and where it waits.">
      <Group gap="sm">
        <TemplateFilter />
        <SelectFilter name="days" label="Any time" options={PERIODS} />
      </Group>
      <QueryBoundary query={query}>
        {({ statistics }) =>
          statistics.total ? (
            <Statistics statistics={statistics} />
          ) : templateId || createdAfter ? (
            <EmptyState title="No instance matches">
              Try a longer period, or another template.
            </EmptyState>
          ) : (
            <EmptyState icon={IconChartBar} title="Nothing has run yet">
              Figures appear once an instance has been started.
            </EmptyState>
          )
        }
      </QueryBoundary>
    </Page>
  );
}

function Statistics({ statistics }: { statistics: DashboardQuery["statistics"] }) {
  const { byStatus, durations } = statistics;
  const dailyStartCounts = statistics.startsPerDay.map(({ date, count }) => ({
    date: shortDateFormat.format(new Date(date)),
    count,
  }));
  const statusSegments = byStatus
    .filter(({ count }) => count)
    .map(({ status, count }) => ({
      name: humanize(status),
      value: count,
      color: `${getStatusColor(status)}.6`,
    }));
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="lg">
        {["RUNNING", "FAILED", "COMPLETED"].map((status) => (
          <Paper key={status} withBorder p="lg" className="link-container">
            <RowLink to={buildInstanceListUrl({ status })}>{humanize(status)}</RowLink>
            <Text fz={28} fw={650}>
              {formatStatusCount(byStatus, status)}
            </Text>
            <Note>of {statistics.total.toLocaleString()} started</Note>
          </Paper>
        ))}
        <Paper withBorder p="lg">
          <Text span size="sm" fw={600}>
            Median time
          </Text>
          <Text fz={28} fw={650}>
            {durations ? formatSeconds(durations.medianSeconds) : "–"}
          </Text>
          <Note>{durations && `95% within ${formatSeconds(durations.p95Seconds)}`}</Note>
        </Paper>
      </SimpleGrid>
      <Grid gap="lg">
        <Grid.Col span={{ md: 7 }}>
          <Panel title="Starts per day">
            <BarChart
              h={220}
              data={dailyStartCounts}
              dataKey="date"
              series={[{ name: "count", label: "Starts", color: "indigo.5" }]}
              yAxisProps={{
                allowDecimals: false,
                width: 48,
                tickFormatter: compactNumberFormat.format,
              }}
              xAxisProps={{ minTickGap: 24 }}
              maxBarWidth={40}
            />
          </Panel>
        </Grid.Col>
        <Grid.Col span={{ md: 5 }}>
          <Panel title="By status">
            <Group mih={220} justify="center" gap="xl">
              <DonutChart data={statusSegments} size={150} thickness={22} withTooltip={false} />
              <Stack gap="xs" miw={140}>
                {statusSegments.map(({ name, value, color }) => (
                  <Group key={name} gap="xs" fz="sm">
                    <ColorSwatch
                      size={10}
                      withShadow={false}
                      color={`var(--mantine-color-${color.replace(".", "-")})`}
                    />
                    {name}
                    <Text span inherit fw={600} ml="auto">
                      {value.toLocaleString()}
                    </Text>
                  </Group>
                ))}
              </Stack>
            </Group>
          </Panel>
        </Grid.Col>
        <Grid.Col span={{ md: 7 }}>
          <Table
            label="Busiest templates"
            rows={statistics.byTemplate.nodes}
            empty={null}
            columns={[
              {
                title: "Busiest templates",
                cell: (row) => (
                  <RowLink to={buildInstanceListUrl({ template: row.templateId })}>
                    {row.templateName}
                  </RowLink>
                ),
              },
              { title: "Started", cell: (row) => row.total.toLocaleString() },
              {
                title: "Running",
                hideOnMobile: true,
                cell: (row) => formatStatusCount(row.byStatus, "RUNNING"),
              },
              { title: "Failed", cell: (row) => formatStatusCount(row.byStatus, "FAILED") },
            ]}
          />
        </Grid.Col>
        <Grid.Col span={{ md: 5 }}>
          <Table
            label="Slowest steps"
            rows={statistics.slowestSteps}
            empty={<EmptyState icon={IconChartBar} title="Nothing has completed yet" />}
            columns={[
              {
                title: "Slowest steps",
                cell: (row) => (
                  <>
                    {row.stepName}
                    <Note>{row.templateName}</Note>
                  </>
                ),
              },
              { title: "Mean", cell: (row) => formatSeconds(row.durations.meanSeconds) },
              { title: "95% within", cell: (row) => formatSeconds(row.durations.p95Seconds) },
            ]}
          />
        </Grid.Col>
      </Grid>
    </>
  );
}
