import { dirname, join } from "node:path";
import { type Fields, isObject } from "../diagnostics/fields.ts";
import { ancestors, displayPath, readText, statOf } from "./files.ts";
import { globToRegExp } from "./glob.ts";
import { parseLocatedJson } from "./json.ts";

/** A deno.json or deno.jsonc. */
export interface Config {
  path: string;
  folder: string;
  fields: Fields;
  lines: Map<object, number>;
}

export function readConfig(path: string): Config {
  const { value, lines } = parseLocatedJson(readText(path).trim() ? readText(path) : "{}", path);
  return { path, folder: dirname(path), fields: isObject(value) ? value : {}, lines };
}

export function stringsOf(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}

/** Finds the configuration that applies to a folder. It reads each file once. */
export class Configs {
  readonly #own = new Map<string, Config | undefined>();
  readonly #applying = new Map<string, Config[]>();

  /** The file in exactly this folder. */
  in(folder: string): Config | undefined {
    if (!this.#own.has(folder)) {
      const path = ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find(
        isReadableFile,
      );
      this.#own.set(folder, path === undefined ? undefined : readConfig(path));
    }
    return this.#own.get(folder);
  }

  /** The nearest file, then that of the workspace which has it as a member. */
  for(folder: string): Config[] {
    if (!this.#applying.has(folder)) {
      const [nearest, ...outer] = ancestors(folder).flatMap((ancestor) => this.in(ancestor) ?? []);
      const workspace = outer.find((config) => hasMember(config, nearest.folder));
      this.#applying.set(folder, [nearest, workspace].filter((config) => config !== undefined));
    }
    return this.#applying.get(folder)!;
  }

  /** The project root, which reports and IDs are relative to. */
  rootOf(folder: string, workingFolder: string): string {
    return this.for(folder).at(-1)?.folder ?? workingFolder;
  }
}

/** Folders above the project are often outside a narrow --allow-read. */
export function isReadableFile(path: string): boolean {
  return Deno.permissions.querySync({ name: "read", path }).state === "granted" &&
    statOf(path)?.isFile === true;
}

function hasMember({ folder, fields: { workspace } }: Config, member: string): boolean {
  return stringsOf(isObject(workspace) ? workspace.members : workspace)
    .some((pattern) => globToRegExp(pattern).test(displayPath(folder, member)));
}

/** The project root of the working folder. */
export function projectRoot(): string {
  return new Configs().rootOf(Deno.cwd(), Deno.cwd());
}
