import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { viewport: { width: 1440, height: 1000 }, actionTimeout: 15_000, launchOptions: { executablePath: process.env.CHROMIUM } },
});
