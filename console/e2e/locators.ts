/** Locators that several specs share. */
import type { Locator, Page } from "@playwright/test";

export const getButton = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true });

export const getCombobox = (scope: Page | Locator, name: string) =>
  scope.getByRole("combobox", { name });

export const getPanel = (page: Page, name: string) =>
  page.getByRole("region", { name, exact: true });

/** The topmost dialog or drawer. */
export const getDialog = (page: Page) => page.getByRole("dialog").last();

export const getRows = (page: Page, text: string) =>
  page.getByRole("row").filter({ hasText: text });
