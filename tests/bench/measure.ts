import { CLI } from "../support/project.ts";

export const specproof = (...args) => ["run", "-A", CLI, ...args];
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median milliseconds of each Deno command, taken in turn after one warm-up each. */
export async function timeEach(project, commands, rounds = 15) {
  const times = commands.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, args] of commands.entries()) {
      const start = performance.now();
      const { code, err } = await project.deno(args);
      if (code !== 0) throw new Error(`deno ${args.join(" ")} failed: ${err}`);
      if (round > 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export function row(name, figure, target = "") {
  console.log(`  ${name.padEnd(58)} ${figure.padStart(30)}   ${target && `target: ${target}`}`);
}

/** A preload that registers a load hook and changes nothing. No observer can cost less. */
export const HOOK_ONLY = `import { registerHooks } from "node:module";
  registerHooks({
    load: (url, context, next) =>
      url.startsWith("node:") ? next(url, context) : { source: null, shortCircuit: true },
  });`;
