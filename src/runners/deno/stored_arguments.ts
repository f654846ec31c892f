// What a report keeps of the arguments of `deno test`. Any of them may be a secret, so it keeps the
// flags' names, and values only where they select tests.

import { resolve } from "node:path";
import { statOf } from "../../host/files.ts";
import { type Argument, argumentText, type DenoArgs } from "./deno_args.ts";

const SELECTING_FLAGS = ["--filter", "--shard", "--changed", "--related", "--ignore"];
/** A long flag up to its value, or the first letter of a short one, which a value may follow at once. */
const FLAG_NAME = /^(--[a-z][\w-]*(?==|$)|--$|-[a-z])/i;

export function storedArguments(args: DenoArgs, cwd: string): string[] {
  return [
    ...args.own.flatMap((one) => selectsTests(one, cwd) ? argumentText(one) : flagName(one.name)),
    ...args.forScripts.flatMap(flagName),
  ];
}

function selectsTests({ name, value }: Argument, cwd: string): boolean {
  if (name !== "") return SELECTING_FLAGS.includes(name);
  return value!.includes("*") || statOf(resolve(cwd, value!)) !== undefined;
}

function flagName(arg: string): string[] {
  const match = FLAG_NAME.exec(arg);
  return match ? [match[0]] : [];
}
