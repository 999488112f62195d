import { ActionIcon, Box, Button, Drawer, Group, Indicator, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconBell } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import {
  sendMutationAndNotify,
  graphql,
  refetchQueries,
  useSubscription,
  usePaginatedQuery,
} from "../api";
import { EmptyState, QueryBoundary } from "../ui/states";
import { StatusBadge } from "../ui/status";
import { RowLink, LoadMoreButton } from "../ui/Table";
import { Note, RelativeTime } from "../ui/text";

const UNREAD_COUNT = graphql(`
  subscription Unread {
    notifications(unreadOnly: true, first: 1) {
      totalCount
    }
  }
`);
const NOTIFICATIONS = graphql(`
  query Notifications($after: String) {
    notifications(first: 20, after: $after) {
      nodes {
        id
        subject
        message
        path
        createdAt
        readAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);
const MARK_READ = graphql(`
  mutation MarkRead($id: ID!) {
    notificationsMarkRead(ids: [$id]) {
      userErrors {
        message
      }
    }
  }
`);
const MARK_ALL_READ = graphql(`
  mutation MarkAllRead {
    notificationsMarkAllRead {
      userErrors {
        message
      }
    }
  }
`);

export function NotificationBell() {
  const [opened, { open, close }] = useDisclosure();
  const [unreadCount, setUnreadCount] = useState(0);
  useSubscription(UNREAD_COUNT, {}, ({ notifications }) => {
    setUnreadCount(notifications.totalCount);
    void refetchQueries(NOTIFICATIONS);
  });
  return (
    <>
      <Indicator
        label={unreadCount > 99 ? "99+" : unreadCount}
        disabled={!unreadCount}
        size={16}
        offset={5}
        color="red"
        fz={10}
      >
        <ActionIcon
          variant="subtle"
          color="gray"
          size="lg"
          display="flex"
          aria-label={`Notifications, ${unreadCount} unread`}
          onClick={open}
        >
          <IconBell size={20} stroke={1.7} />
        </ActionIcon>
      </Indicator>
      <Drawer opened={opened} onClose={close} title="Notifications">
        {unreadCount > 0 && (
          <Button
            variant="default"
            size="xs"
            mb="sm"
            onClick={() => sendMutationAndNotify(MARK_ALL_READ, {})}
          >
            Mark all as read
          </Button>
        )}
        <NotificationList close={close} />
      </Drawer>
    </>
  );
}

function NotificationList({ close }: { close: () => void }) {
  const navigate = useNavigate();
  const notifications = usePaginatedQuery(NOTIFICATIONS, {}, (result) => result.notifications);
  function openNotification({ id, path }: { id: string; path: string }) {
    void sendMutationAndNotify(MARK_READ, { id });
    void navigate(path);
    close();
  }
  const rows = notifications.nodes.map((notification) => (
    <Box key={notification.id} className="link-container" px="md" py="sm" mx="-md">
      <Group justify="space-between" align="start" wrap="nowrap">
        <RowLink onClick={() => openNotification(notification)}>{notification.subject}</RowLink>
        {!notification.readAt && <StatusBadge value="NEW" />}
      </Group>
      <Text size="sm" className="user-text" my={2}>
        {notification.message}
      </Text>
      <Note>
        <RelativeTime timestamp={notification.createdAt} />
      </Note>
    </Box>
  ));
  return (
    <Stack gap={0}>
      <QueryBoundary query={notifications}>
        {() => (rows.length ? rows : <EmptyState icon={IconBell} title="No notifications" />)}
      </QueryBoundary>
      <LoadMoreButton pages={notifications} />
    </Stack>
  );
}
