// Finds a project's root and its deno.json files, by the rules that Deno follows.

import { basename, dirname, join, resolve } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { type Fields, isObject } from "../diagnostics/fields.ts";
import { isReadableFile, mayRead, namesInFolder, readText, workingFolder } from "./files.ts";
import { ancestors } from "./paths.ts";
import { PathPatterns } from "./patterns.ts";

/** A deno.json, deno.jsonc or package.json. */
export interface Config {
  path: string;
  folder: string;
  fields: Fields;
}

/** Reads a configuration file as leniently as Deno does. */
export async function readConfig(path: string): Promise<Config> {
  const value = await parseConfig(readText(path), path);
  return { path, folder: dirname(path), fields: isObject(value) ? value : {} };
}

async function parseConfig(text: string, path: string): Promise<unknown> {
  try {
    // Every command reads this file. It is nearly always plain JSON, which needs no library loaded.
    return JSON.parse(text);
  } catch {
    // This is Deno's own parser, compiled to Wasm, so it takes exactly what Deno takes.
    const { parseToValue } = await import("npm:jsonc-morph@0.3");
    try {
      return parseToValue(text);
    } catch (error) {
      const { message } = error as Error;
      const line = Number(/ on line (\d+)/.exec(message)?.[1] ?? 1);
      fail("invalid_json", `${path} is not valid JSON: ${message}.`, { source: { path, line } });
    }
  }
}

/** The strings of a list in a file that we do not validate. Anything else is passed over. */
export function stringsOf(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
}

/** The files of one folder that Deno takes settings from. */
interface FolderConfigs {
  folder: string;
  deno?: Config;
  npm?: Config;
}

/** Where a folder belongs. */
interface Membership {
  /** Undefined when no deno.json or workspace encloses the folder. */
  root?: string;
  configs: Config[];
}

/** Finds the configuration that applies to a folder. It reads each file once. */
export class Configs {
  readonly #folders = new Map<string, Promise<FolderConfigs>>();
  readonly #memberships = new Map<string, Promise<Membership>>();

  /** The deno.json in exactly this folder. */
  async in(folder: string): Promise<Config | undefined> {
    return (await this.#folderConfigs(folder)).deno;
  }

  /** The nearest deno.json, then that of the workspace which has it as a member. */
  async for(folder: string): Promise<Config[]> {
    return (await this.#membership(folder)).configs;
  }

  /** The project root, which reports and IDs are relative to. Without one, it is `fallback`. */
  async rootOf(folder: string, fallback = folder): Promise<string> {
    return (await this.#membership(folder)).root ?? fallback;
  }

  /** The files of every package that a project root lists as a member or a link. */
  async packagesOf(root: string): Promise<Config[]> {
    const own = await this.#folderConfigs(root);
    const patterns = [...memberPatterns(own), ...stringsOf(own.deno?.fields.links)];
    const folders = patterns.flatMap((pattern) => foldersLike(resolve(root, pattern)));
    const all = await Promise.all(folders.map((folder) => this.#folderConfigs(folder)));
    return all.flatMap(({ deno, npm }) => [deno, npm].filter((config) => config !== undefined));
  }

  #folderConfigs(folder: string): Promise<FolderConfigs> {
    if (!this.#folders.has(folder)) this.#folders.set(folder, readFolderConfigs(folder));
    return this.#folders.get(folder)!;
  }

  #membership(folder: string): Promise<Membership> {
    if (!this.#memberships.has(folder)) this.#memberships.set(folder, this.#findMembership(folder));
    return this.#memberships.get(folder)!;
  }

  async #findMembership(folder: string): Promise<Membership> {
    const all = await Promise.all(ancestors(folder).map((path) => this.#folderConfigs(path)));
    const packages = all.filter(({ deno, npm }) => deno || npm);
    // A package.json alone makes no project, unless it is a workspace or is a member of one.
    for (const [index, own] of packages.entries()) {
      const workspace = await findWorkspace(own, packages.slice(index + 1));
      if (workspace) {
        const configs = [own.deno, workspace.deno].filter((config) => config !== undefined);
        return { root: workspace.folder, configs };
      }
      if (own.deno) return { root: own.folder, configs: [own.deno] };
      if (memberPatterns(own).length > 0) return { root: own.folder, configs: [] };
    }
    return { configs: [] };
  }
}

/** Takes any part of a path that has a `*` for every folder at that level, so it may give too many. */
function foldersLike(pattern: string): string[] {
  if (!pattern.includes("*")) return [pattern];
  const name = basename(pattern);
  return foldersLike(dirname(pattern)).filter(mayRead).flatMap((parent) => {
    const names = name.includes("*") ? namesInFolder(parent).sort() : [name];
    return names.map((child) => join(parent, child));
  });
}

/** The root of the project in which this process runs. */
export function projectRoot(): Promise<string> {
  return new Configs().rootOf(workingFolder());
}

async function readFolderConfigs(folder: string): Promise<FolderConfigs> {
  const readFirst = (...names: string[]): Promise<Config> | undefined => {
    const path = names.map((name) => join(folder, name)).find(isReadableFile);
    return path === undefined ? undefined : readConfig(path);
  };
  return {
    folder,
    deno: await readFirst("deno.json", "deno.jsonc"),
    npm: await readFirst("package.json"),
  };
}

async function findWorkspace(
  member: FolderConfigs,
  enclosing: FolderConfigs[],
): Promise<FolderConfigs | undefined> {
  for (const candidate of enclosing) {
    const members = await PathPatterns.compile(memberPatterns(candidate), candidate.folder);
    if (members.matchesExactly(member.folder)) return candidate;
  }
  return undefined;
}

/** The members that a folder lists in deno.json and in package.json. */
function memberPatterns({ deno, npm }: FolderConfigs): string[] {
  const workspace = deno?.fields.workspace;
  const workspaces = npm?.fields.workspaces;
  return [
    ...stringsOf(isObject(workspace) ? workspace.members : workspace),
    ...stringsOf(isObject(workspaces) ? workspaces.packages : workspaces),
  ];
}
