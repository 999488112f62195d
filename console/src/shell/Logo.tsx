import { Group, Text } from "@mantine/core";
import logo from "./logo.svg?no-inline";

export const Logo = ({ size }: { size: number }) => (
  <Group gap={10} wrap="nowrap">
    <img src={logo} alt="" width={size} height={size} />
    <Text span fw={700} fz={size * 0.64} lts="-0.02em">
      Waypost
    </Text>
  </Group>
);
