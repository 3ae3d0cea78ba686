import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/programs.ts";

// The site is served from a folder, as it would be on a course's page.
const PORT = process.env.PORT ?? "4173";
const FOLDER = "/any/folder/";
const baseURL = `http://127.0.0.1:${PORT}${FOLDER}`;

/** Without one on the path, Playwright uses the one that `npx playwright install chromium` fetches. */
const executablePath = onPath("chromium");

/** A browser is slow to start, so one runs all its tests. If its driver hangs, the second try has a new one. */
const OVER_WEBDRIVER = { testDir: "browsers", fullyParallel: false, timeout: 60_000, retries: 1 };

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "firefox", ...OVER_WEBDRIVER },
    { name: "webkit", ...OVER_WEBDRIVER },
    { name: "bench", testDir: "bench" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL,
    launchOptions: { executablePath },
    permissions: ["clipboard-read", "clipboard-write"],
    // What a service worker answers, a test cannot mock.
    serviceWorkers: "block",
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`,
    url: baseURL,
    // A server that is killed outright leaves its lock file, and the next run may then refuse to start.
    gracefulShutdown: { signal: "SIGTERM", timeout: 10_000 },
  },
});
