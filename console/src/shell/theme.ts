import { type CSSVariablesResolver, DEFAULT_THEME, createTheme } from "@mantine/core";
import { filterOptions } from "../ui/search";

const fontFamily = `"Inter Variable", ${DEFAULT_THEME.fontFamily}`;
const closeButtonProps = { "aria-label": "Close" };
const searchableDefaults = { defaultProps: { filter: filterOptions } };

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  fontFamily,
  headings: {
    fontFamily,
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  components: {
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600, fz: "xs" } },
    // Otherwise closed dropdowns re-render all their options on every keystroke in the form.
    Combobox: { defaultProps: { keepMounted: false } },
    Drawer: { defaultProps: { closeButtonProps, position: "right" } },
    Modal: { defaultProps: { closeButtonProps } },
    Notification: { defaultProps: { closeButtonProps, withBorder: true } },
    Autocomplete: searchableDefaults,
    MultiSelect: searchableDefaults,
    Select: searchableDefaults,
    TagsInput: searchableDefaults,
    InputClearButton: { defaultProps: { "aria-label": "Clear" } },
  },
});

// Mantine's default text colours are below the WCAG contrast ratio of 4.5:1.
const highContrastVariables = Object.keys(DEFAULT_THEME.colors).map((name) => [
  `--mantine-color-${name}-light-color`,
  `color-mix(in srgb, var(--mantine-color-${name}-9), black 35%)`,
]);

export const resolveCssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...Object.fromEntries(highContrastVariables),
    "--canvas": "#f6f7f9",
    "--line": "#e3e6ea",
    "--mantine-color-text": "#1b1f27",
    "--mantine-color-dimmed": "#5b6470",
    "--mantine-color-placeholder": "#6b7480",
    "--mantine-color-error": "#c92a2a",
    "--mantine-color-red-filled": "#c92a2a",
    "--mantine-color-teal-filled": "#087f5b",
    "--mantine-color-teal-filled-hover": "#066649",
  },
  dark: {
    "--canvas": "#1b1b1b",
    "--line": "#383838",
    "--mantine-color-text": "#e4e4e4",
    "--mantine-color-dimmed": "#a8a8a8",
    "--mantine-color-placeholder": "#9c9c9c",
    "--mantine-color-error": "#ff8787",
    "--mantine-color-anchor": "#91a7ff",
    "--mantine-color-red-filled": "#c92a2a",
    "--mantine-color-teal-filled": "#087f5b",
    "--mantine-color-teal-filled-hover": "#066649",
  },
});
