// Starts the system's Firefox or WebKitGTK. Playwright drives only its own builds of them, so this speaks WebDriver.

import { Builder, type WebDriver } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onPath } from "../tests/programs.ts";

const BROWSERS = {
  firefox: {
    program: "geckodriver",
    flags: ["--websocket-port=0"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  // It needs a display, which `xvfb-run` gives.
  webkit: {
    program: "WebKitWebDriver",
    flags: [],
    capabilities: { browserName: "MiniBrowser" },
  },
};

export async function withBrowser(name: string, use: (driver: WebDriver) => Promise<void>): Promise<void> {
  const { program, flags, capabilities } = BROWSERS[name as keyof typeof BROWSERS];
  const path = onPath(program);
  if (!path) throw new Error(`The tests in ${name} need ${program} on the path. See docs/web.md.`);
  const port = await findFreePort();
  const args = [`--port=${port}`, ...flags];
  const service = new DriverService(path, { port, loopback: true, args });
  try {
    const builder = new Builder().disableEnvironmentOverrides().usingServer(await service.start());
    const driver = await builder.withCapabilities(capabilities).build();
    try {
      await driver.manage().window().setRect({ width: 1200, height: 1000 });
      await use(driver);
    } finally {
      await driver.quit();
    }
  } finally {
    await service.kill();
  }
}
