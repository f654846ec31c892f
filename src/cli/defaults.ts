// The defaults for flags, from the "specproof" key of the project's deno.json.

import { resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { type Config, Configs } from "../host/config.ts";
import { readText, workingFolder } from "../host/files.ts";
import { displayPath } from "../host/paths.ts";
import { COMMANDS, type Flag } from "./commands.ts";

export type FlagValue = string | boolean | string[];

/** A flag with one of these placeholders takes a path, which is relative to the deno.json. */
const PATH_PLACEHOLDERS = ["FILE", "DIR", "MODULE"];

export async function flagDefaults(flags: Record<string, Flag>): Promise<Map<string, FlagValue>> {
  const defaults = new Map<string, FlagValue>();
  // A workspace member's own defaults come last, and so win.
  for (const config of (await new Configs().for(workingFolder())).toReversed()) {
    const { specproof: settings = {} } = config.fields;
    if (!isObject(settings)) return await refuse(config, `"specproof" must be an object.`);
    for (const [key, setting] of Object.entries(settings)) {
      const name = key.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
      const flag = Object.hasOwn(flags, name) && !flags[name].isExplicit ? flags[name] : undefined;
      const problem = problemWithName(key, name) ??
        (flag && problemWithSetting(key, name, setting, flag));
      if (problem) return await refuse(config, problem);
      // Commands differ in their formats, so a default applies to those that have it.
      if (flag && isAmongChoices(flag, setting)) {
        defaults.set(name, valueOf(setting, flag, config.folder));
      }
    }
  }
  return defaults;
}

function problemWithName(key: string, name: string): string | undefined {
  const known = Object.values(COMMANDS).flatMap((entry) => Object.keys(entry.flags));
  return known.includes(name)
    ? undefined
    : `"specproof" has no key ${quote(key)}.${didYouMean(name, known)}`;
}

function problemWithSetting(
  key: string,
  name: string,
  setting: unknown,
  flag: Flag,
): string | undefined {
  const types = flag.value ? ["string", "number"] : ["boolean"];
  if (!itemsOf(setting, flag).every((item) => types.includes(typeof item))) {
    return `${quote(key)} must be ${flag.value ? "a string or a number" : "true or false"}.`;
  }
  const suitsSomeCommand = isAmongChoices(flag, setting) ||
    Object.values(COMMANDS).some(({ flags }) => flags[name]?.choices?.includes(setting as string));
  return suitsSomeCommand ? undefined : `${quote(key)} is one of ${flag.choices!.join(", ")}.`;
}

function isAmongChoices({ choices }: Flag, setting: unknown): boolean {
  return choices === undefined || choices.includes(setting as string);
}

function itemsOf(setting: unknown, { repeats }: Flag): unknown[] {
  return repeats && Array.isArray(setting) ? setting : [setting];
}

function valueOf(setting: unknown, flag: Flag, folder: string): FlagValue {
  if (!flag.value) return setting as boolean;
  const isPath = PATH_PLACEHOLDERS.includes(flag.value);
  const texts = itemsOf(setting, flag).map((item) =>
    isPath ? resolve(folder, String(item)) : String(item)
  );
  return flag.repeats ? texts : texts[0];
}

async function refuse({ path }: Config, problem: string): Promise<never> {
  // Only an error needs a line, so only an error pays for loading a parser that knows lines.
  const { lineOfKey } = await import("../host/jsonc.ts");
  const source = {
    path: displayPath(workingFolder(), path),
    line: lineOfKey(readText(path), "specproof"),
  };
  fail("invalid_config", problem, { source });
}
