// The tables of known answers, which tests/data/README.md describes.

import { readdirSync, readFileSync } from "node:fs";
import { bareEngine, type Result } from "./bare-engine.ts";
import { expect, test } from "./support.ts";

const FOLDER = new URL("../../../tests/data/", import.meta.url);
const STRIDE = Number(process.env.EVERY_NTH_RANDOM_ROW ?? 1);

function reportText({ error }: Result) {
  const labels = error?.labels?.map((label) => label.words) ?? [];
  return [error?.message, error?.help, ...labels, ...(error?.calls ?? [])].join("\n");
}

async function checkTable(engine: Awaited<ReturnType<typeof bareEngine>>, table: string) {
  const rows = readFileSync(new URL(table, FOLDER), "utf8").split("\n");
  const stride = table.includes("random") ? STRIDE : 1;
  for (const row of rows.filter((row, index) => row && !row.startsWith("#") && index % stride === 0)) {
    const [kind, input, expected = "", flags = ""] = row.replaceAll("⏎", "\n").split("\t");
    const flag = (name: string) => RegExp(`--${name} (\\w+)`).exec(flags)?.[1];
    const run = (text: string) => engine(text, flag("format"), flag("brackets"));
    const result = await run(input);
    const faults: string[] = [];
    if (kind === "fails") {
      if (!result.error || result.error.stop === "Crash") faults.push("no error of the engine's");
      faults.push(...expected.split(" ; ").filter((part) => !reportText(result).includes(part)));
    } else if (kind === "same") {
      for (const other of [expected, result.output]) {
        const { output, error } = await run(other);
        if (result.error || error || output !== result.output) faults.push(`${other} gives ${output}`);
      }
    } else if (result.error || result.output !== expected || result.warnings > 0) {
      faults.push(`expected ${expected}`);
    }
    if (faults.length > 0) expect.soft(faults, `${input}\ngives ${result.output}${reportText(result)}`).toEqual([]);
  }
}

// Loading the engine takes longer than most tables do, so they share it.
const TABLES = readdirSync(FOLDER).filter((name) => name.endsWith(".tsv"));
for (const kind of ["listed", "random"]) {
  test(`the ${kind} rows hold`, async ({ page }) => {
    test.setTimeout(1_200_000);
    const engine = await bareEngine(page);
    for (const table of TABLES.filter((name) => name.includes("random") === (kind === "random"))) {
      await test.step(table, () => checkTable(engine, table));
    }
  });
}
