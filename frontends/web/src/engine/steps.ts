import type { Place, Step } from "./protocol.ts";
import type { Session } from "./session.ts";

/** The steps of a place, with each that has only an index given its name. Nothing, if there is none to name. */
export async function namedSteps(session: Session, { start, steps }: Place): Promise<Step[] | undefined> {
  if (steps.every((step) => "name" in step)) return undefined;
  const named: Step[] = [];
  for (const step of steps) {
    const moves = "index" in step ? await session.ask(["moves", { start, steps: named }, step.player]) : [];
    const name = "name" in step ? step.name : moves[step.index]?.name;
    if (name === undefined) return undefined;
    named.push({ player: step.player, name });
  }
  return named;
}
