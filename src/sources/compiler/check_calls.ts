// Asks `deno check` which calls compile. Types as we describe them know nothing of generics, so only
// the compiler can say for sure.

import { basename, join, resolve } from "node:path";
import { type Expression, importLines } from "../../codegen/whole_call_code.ts";
import { inScratchFolder } from "../../host/cache.ts";
import { runQuietly } from "../../host/child_process.ts";
import { Configs } from "../../host/config.ts";
import { writeText } from "../../host/files.ts";
import { flagOfLockCopy } from "../../host/module_graph.ts";
import { flagsOfNodeProject } from "../../host/node.ts";
import { urlOf } from "../../host/paths.ts";

/** Deno stops at the first module that it cannot parse or find, so it is asked again without that one. */
const MOST_ROUNDS = 8;

/** The calls that have one set of imports, and so can share a file. Each takes one line. */
interface CallFile {
  head: string[];
  calls: Expression[];
}

export interface CompilerVerdict {
  refused: Set<Expression>;
  /** Why Deno gave no verdict on the others. */
  failure?: string;
}

export function checkCalls(
  calls: Expression[],
  root: string,
  flags: string[] = [],
): Promise<CompilerVerdict> {
  const headOf = ({ imports }: Expression): string =>
    importLines(imports, (path) => urlOf(resolve(root, path))).join("\n");
  return inScratchFolder(root, async (scratch) => {
    const [config] = await new Configs().for(root);
    const configFlags = config && !flags.some((flag) => /^--(no-)?config/.test(flag))
      ? [`--config=${config.path}`]
      : [];
    const args = [
      "check",
      "--quiet",
      "--allow-import",
      flagOfLockCopy(root, scratch),
      ...configFlags,
      ...new Set([...await flagsOfNodeProject(root), ...flags]),
    ];
    const refused = new Set<Expression>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const files = [...Map.groupBy(calls.filter((call) => !refused.has(call)), headOf)]
        .map(([head, calls]): CallFile => ({ head: head.split("\n"), calls }));
      if (files.length === 0) return { refused };
      const { success, stderr } = await runQuietly([...args, writeFiles(files, scratch)], {
        cwd: root,
      });
      const named = callsNamedIn(stderr, files, scratch);
      for (const call of named) refused.add(call);
      // Once Deno gets as far as types, it reports every error at once.
      const hasCheckedTypes = success || /^TS\d+ /m.test(stderr);
      if (hasCheckedTypes) return { refused };
      if (named.length === 0) return { refused, failure: stderr.trim().split("\n")[0] };
    }
    return { refused, failure: "Too many calls could not be parsed." };
  });
}

/** Returns the path of a module that imports them all, since a command line has room for only so many. */
function writeFiles(files: CallFile[], scratch: string): string {
  for (const [index, { head, calls }] of files.entries()) {
    const lines = calls.map(({ text }, position) =>
      `export const call${position} = () => ${text};`
    );
    writeText(join(scratch, `${index}.ts`), [...head, ...lines].join("\n"));
  }
  const entry = join(scratch, "all.ts");
  writeText(entry, files.map((_, index) => `import "./${index}.ts";`).join("\n"));
  return entry;
}

/** An error in an import counts against every call of its file. */
function callsNamedIn(errors: string, files: CallFile[], scratch: string): Expression[] {
  const place = new RegExp(`/${basename(scratch)}/(\\d+)\\.ts:(\\d+):`, "g");
  return [...errors.matchAll(place)].flatMap(([, index, line]) => {
    const { head, calls } = files[Number(index)];
    return Number(line) <= head.length ? calls : calls[Number(line) - head.length - 1] ?? [];
  });
}
