import { projectRoot } from "../host/config.ts";
import { workingFolder } from "../host/files.ts";
import { chooseRunner } from "../runners/choose_runner.ts";
import { type NewTestFile, newTestFile } from "../sources/compiler/write_tests.ts";
import type { Invocation } from "./invocation.ts";

/** The file that `--to` asks for. It is settled before the work starts, so that none is done in vain. */
export async function askedTestFile(
  invocation: Invocation,
  name: string,
): Promise<NewTestFile | undefined> {
  const folder = invocation.text("to");
  if (folder === undefined) return undefined;
  const runner = await chooseRunner(workingFolder(), invocation.text("runner"));
  return await newTestFile(folder, name, runner.name, await projectRoot());
}
