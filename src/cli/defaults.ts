import { resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { isObject } from "../diagnostics/fields.ts";
import { didYouMean } from "../diagnostics/nearest.ts";
import { quote } from "../diagnostics/text.ts";
import { Configs } from "../host/config.ts";
import { displayPath } from "../host/files.ts";
import { COMMANDS, type Flag } from "./commands.ts";

export type FlagValue = string | boolean | string[];

const PATH_PLACEHOLDERS = ["FILE", "DIR", "MODULE"];

/** The defaults for a command's flags, from the "specproof" key of the project's deno.json. */
export function flagDefaults(flags: Record<string, Flag>): Map<string, FlagValue> {
  const defaults = new Map<string, FlagValue>();
  const known = Object.values(COMMANDS).flatMap((entry) => Object.keys(entry.flags));
  // A workspace member's own defaults come last, and so win.
  for (
    const { path, folder, fields: { specproof = {} }, lines } of new Configs().for(Deno.cwd())
      .toReversed()
  ) {
    const source = {
      path: displayPath(Deno.cwd(), path),
      line: lines.get(specproof as object) ?? 1,
    };
    if (!isObject(specproof)) fail("invalid_config", `"specproof" must be an object.`, { source });
    for (const [key, setting] of Object.entries(specproof)) {
      const name = key.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
      if (!known.includes(name)) {
        fail("invalid_config", `"specproof" has no key ${quote(key)}.${didYouMean(name, known)}`, {
          source,
        });
      }
      if (!Object.hasOwn(flags, name) || flags[name].isExplicit) continue;
      const { value, repeats, choices } = flags[name];
      const items = repeats ? [setting].flat() : [setting];
      if (
        !items.every((item) => (value ? ["string", "number"] : ["boolean"]).includes(typeof item))
      ) {
        fail(
          "invalid_config",
          `${quote(key)} must be ${value ? "a string or a number" : "true or false"}.`,
          { source },
        );
      }
      if (choices?.includes(setting as string) === false) {
        // Commands differ in their formats, so a default applies to those that have it.
        if (
          Object.values(COMMANDS).some((entry) =>
            entry.flags[name]?.choices?.includes(setting as string)
          )
        ) continue;
        fail("invalid_config", `${quote(key)} is one of ${choices.join(", ")}.`, { source });
      }
      const texts = items.map((item) =>
        PATH_PLACEHOLDERS.includes(value!) ? resolve(folder, `${item}`) : `${item}`
      );
      defaults.set(name, !value ? setting as boolean : repeats ? texts : texts[0]);
    }
  }
  return defaults;
}
