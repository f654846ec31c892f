// The defaults for flags, from the "specproof" key of the project's deno.json or package.json.

import { resolve } from "node:path";
import { diagnostic, SpecProofError } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { type Config, Configs } from "../host/config.ts";
import { readText, workingFolder } from "../host/files.ts";
import { nearestManifest } from "../host/node.ts";
import { displayPath } from "../host/paths.ts";
import { COMMANDS, type Flag } from "./commands.ts";

export type FlagValue = string | boolean | string[];

/** A flag with one of these placeholders takes a path, which is relative to the deno.json. */
const PATH_PLACEHOLDERS = ["FILE", "DIR"];
/** These take globs too. They become relative to the working folder, whose own name is then no pattern. */
const GLOB_PLACEHOLDERS = ["MODULE", "GLOB"];

/** An underscore, or the position before a capital letter. */
const WORD_BOUNDARY = /_|(?=[A-Z])/g;

/** The defaults that apply to a command with these flags, by the flag's name. */
export async function flagDefaults(flags: Record<string, Flag>): Promise<Map<string, FlagValue>> {
  const defaults = new Map<string, FlagValue>();
  const configs = await new Configs().for(workingFolder());
  const manifest = configs.length === 0 ? await nearestManifest(workingFolder()) : undefined;
  // A workspace member's own defaults come last, and so win.
  for (const config of manifest ? [manifest] : configs.toReversed()) {
    const { specproof: settings = {} } = config.fields;
    if (!isObject(settings)) throw await configError(config, `"specproof" must be an object.`);
    for (const [key, setting] of Object.entries(settings)) {
      const name = flagNameOf(key);
      const isForThisCommand = Object.hasOwn(flags, name) && !flags[name].isCommandLineOnly;
      const problem = isForThisCommand
        ? problemWithSetting(key, setting, flags[name])
        : problemWithKey(key);
      if (problem) throw await configError(config, problem);
      // Commands differ in their formats, so a default applies only to those that have it.
      if (isForThisCommand && isAmongChoices(flags[name], setting)) {
        defaults.set(name, valueOf(setting, flags[name], config.folder));
      }
    }
  }
  return defaults;
}

/** The keys `max-rows`, `max_rows` and `maxRows` all name the flag `max-rows`. */
function flagNameOf(key: string): string {
  return key.replace(WORD_BOUNDARY, "-").toLowerCase();
}

/** A key must name a flag of some command. */
function problemWithKey(key: string): string | undefined {
  const name = flagNameOf(key);
  const known = Object.values(COMMANDS).flatMap((entry) => Object.keys(entry.flags));
  if (known.includes(name)) return undefined;
  return `"specproof" has no key ${quote(key)}.${didYouMean(name, known)}`;
}

function problemWithSetting(key: string, setting: unknown, flag: Flag): string | undefined {
  if (!flag.placeholder) {
    return typeof setting === "boolean" ? undefined : `${quote(key)} must be true or false.`;
  }
  const isTextOrNumber = (item: unknown): boolean =>
    typeof item === "string" || typeof item === "number";
  if (!itemsOf(setting, flag).every(isTextOrNumber)) {
    return `${quote(key)} must be a string or a number.`;
  }
  if (isAmongChoices(flag, setting) || isChoiceOfSomeCommand(flagNameOf(key), setting)) {
    return undefined;
  }
  return `${quote(key)} is one of ${flag.choices!.join(", ")}.`;
}

function isChoiceOfSomeCommand(name: string, setting: unknown): boolean {
  const commands = Object.values(COMMANDS);
  return commands.some(({ flags }) => flags[name]?.choices?.includes(setting as string));
}

function isAmongChoices({ choices }: Flag, setting: unknown): boolean {
  return choices === undefined || choices.includes(setting as string);
}

function itemsOf(setting: unknown, { repeats }: Flag): unknown[] {
  return repeats && Array.isArray(setting) ? setting : [setting];
}

function valueOf(setting: unknown, flag: Flag, folder: string): FlagValue {
  if (!flag.placeholder) return setting as boolean;
  const { placeholder } = flag;
  const texts = itemsOf(setting, flag).map(String).map((text) => {
    if (PATH_PLACEHOLDERS.includes(placeholder)) return resolve(folder, text);
    if (!GLOB_PLACEHOLDERS.includes(placeholder)) return text;
    return displayPath(workingFolder(), resolve(folder, text)) || ".";
  });
  return flag.repeats ? texts : texts[0];
}

async function configError({ path }: Config, problem: string): Promise<SpecProofError> {
  // Only an error needs a line, so only an error pays for loading a parser that knows lines.
  const { lineOfKey } = await import("../host/jsonc.ts");
  const source = {
    path: displayPath(workingFolder(), path),
    line: lineOfKey(readText(path), "specproof"),
  };
  return new SpecProofError(diagnostic("invalid_config", problem, { source }));
}
