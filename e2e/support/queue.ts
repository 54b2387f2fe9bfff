import { expect, type Page } from "@playwright/test";
import { section } from "./checks.ts";

export const queue = (page: Page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");
export const entry = (page: Page, task: string) => queue(page).filter({ hasText: task });
export const detail = (page: Page) => section(page, "The finding");
export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "State" }).getByRole("link", { name });

export async function open(page: Page, task: string) {
  await entry(page, task).getByRole("link").click();
  await expect(detail(page).getByRole("heading", { level: 2 })).toHaveText(task);
}
