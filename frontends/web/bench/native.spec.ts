// Times workloads in the browser and in the command with one thread, in turn, and prints the ratios.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { bareEngine } from "../tests/bare-engine.ts";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const GROUPS = ["values", "heaps", "search", "language", "large"];
const RUNS = 3;
/** Below this, the start of a process or the compiling of the module would be what is measured. */
const SHORTEST_MS = 100;

const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

function native(input: string) {
  const start = performance.now();
  execFileSync("target/release/cgt", ["--threads", "1", "-e", input], { cwd: ROOT });
  return performance.now() - start;
}

test("WebAssembly beside one native thread", async ({ page }) => {
  test.setTimeout(0);
  execFileSync("cargo", ["build", "--release", "--locked"], { cwd: ROOT, stdio: "inherit" });
  const engine = await bareEngine(page);
  const startUp = median(Array.from({ length: 9 }, () => native("0")));
  const ratios = [];
  console.log("| Workload | One native thread | Browser | Ratio |\n|---|--:|--:|--:|");
  for (const row of readFileSync(`${ROOT}benches/workloads.tsv`, "utf8").split("\n")) {
    const [group, name, input, expected] = row.split("\t");
    if (!GROUPS.includes(group) || !name.includes(process.env.ONLY ?? "") || native(input) < SHORTEST_MS) continue;
    const [ours, browsers] = [[] as number[], [] as number[]];
    for (let run = 0; run < RUNS; run++) {
      ours.push(native(input) - startUp);
      const { output, error, milliseconds } = await engine(input);
      expect(error ?? output).toBe(expected);
      browsers.push(milliseconds);
    }
    const ratio = median(browsers.map((time, run) => time / ours[run]));
    const seconds = (times: number[]) => `${(median(times) / 1000).toFixed(2)} s`;
    console.log(`| ${name} | ${seconds(ours)} | ${seconds(browsers)} | ${ratio.toFixed(1)}× |`);
    ratios.push(ratio);
  }
  console.log(`\nMedian ${median(ratios).toFixed(1)}×, worst ${Math.max(...ratios).toFixed(1)}×`);
});
