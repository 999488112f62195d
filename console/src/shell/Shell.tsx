import {
  ActionIcon,
  Anchor,
  AppShell,
  Avatar,
  Badge,
  Burger,
  Group,
  Menu,
  ScrollArea,
  Text,
  UnstyledButton,
  VisuallyHidden,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconBeach, IconLogout, IconMoon, IconSettings, IconSun } from "@tabler/icons-react";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { describeDelegation } from "../admin/delegation";
import { postJson } from "../api/client";
import { useIsOffline } from "../api/hooks";
import { NotFound } from "../ui/NotFound";
import { Note } from "../ui/text";
import { NotificationBell } from "./NotificationBell";
import { Logo } from "./Logo";
import { Navigation, useCanOpenPath } from "./Navigation";
import { clearUserStorage } from "./userStorage";
import { useViewer } from "./viewer";

const signOut = () =>
  postJson("/api/auth/sign-out", {}).then(
    () => {
      clearUserStorage();
      location.assign("/");
    },
    ({ message }) => notifications.show({ color: "red", message }),
  );

export function Shell() {
  const [isMenuOpen, menu] = useDisclosure();
  const canOpenPath = useCanOpenPath(useLocation().pathname);
  const isOffline = useIsOffline();
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 232, breakpoint: "sm", collapsed: { mobile: !isMenuOpen } }}
    >
      <AppShell.Header>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          <Anchor href="#page" size="sm" className="skip-link">
            Skip to the page
          </Anchor>
          <Burger
            opened={isMenuOpen}
            aria-expanded={isMenuOpen}
            onClick={menu.toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label="Menu"
          />
          <Anchor component={Link} to="/" c="inherit" underline="never" mr="auto">
            <Logo size={28} />
          </Anchor>
          <output>{isOffline && <Badge color="yellow">Reconnecting…</Badge>}</output>
          <ColorSchemeToggle />
          <NotificationBell />
          <AccountMenu />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar aria-label="Main" visibleFrom={isMenuOpen ? undefined : "sm"}>
        <ScrollArea>
          <Navigation onNavigate={menu.close} />
        </ScrollArea>
      </AppShell.Navbar>
      <AppShell.Main id="page">
        {canOpenPath ? <Outlet /> : <NotFound resourceName="page" />}
      </AppShell.Main>
      <ScrollRestoration />
    </AppShell>
  );
}

function ColorSchemeToggle() {
  const { setColorScheme } = useMantineColorScheme();
  const nextScheme = useComputedColorScheme() === "dark" ? "light" : "dark";
  const SchemeIcon = nextScheme === "dark" ? IconMoon : IconSun;
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      visibleFrom="xs"
      aria-label={`Switch to ${nextScheme} colours`}
      onClick={() => setColorScheme(nextScheme)}
    >
      <SchemeIcon size={20} stroke={1.7} />
    </ActionIcon>
  );
}

function AccountMenu() {
  const { name, email, delegation } = useViewer();
  return (
    <Menu position="bottom-end" width={240} shadow="md">
      <Menu.Target>
        <UnstyledButton ml={4}>
          <VisuallyHidden>Account of {name}</VisuallyHidden>
          <Group gap="xs" wrap="nowrap" aria-hidden>
            <Avatar name={name} color="indigo" size={32} />
            <Text size="sm" fw={500} visibleFrom="sm" maw={200} truncate>
              {name}
            </Text>
          </Group>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{email}</Menu.Label>
        <Menu.Item component={Link} to="/account" leftSection={<IconSettings size={16} />}>
          Account
        </Menu.Item>
        <Menu.Item component={Link} to="/account" leftSection={<IconBeach size={16} />}>
          Out of office
          <Note>{delegation && describeDelegation(delegation)}</Note>
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={signOut}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
