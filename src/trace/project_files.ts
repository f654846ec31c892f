// Lists and reads the files of a project for the engine. Paths are relative to the root.

import { createHash } from "node:crypto";
import { join, posix, resolve, sep } from "node:path";
import { isObject } from "../diagnostics/fields.ts";
import { type Config, Configs, readConfig } from "../host/config.ts";
import { decodeText, isReadableFile, readBytes, statOf } from "../host/files.ts";
import { withoutCarriageReturns } from "../host/fingerprint.ts";
import { displayPath, withForwardSlashes } from "../host/paths.ts";
import { walk } from "../host/walk.ts";
import { likelyImports } from "./code_text.ts";

export const MARKDOWN_FILE = /\.md$/i;
export const README_FILE = /(^|\/)README\.md$/i;

const ANY_NAME = /./;

/** CRLF counts as LF. For thousands of small files, this is ten times as quick as `crypto.subtle`. */
export function fingerprintOfBytes(bytes: Uint8Array<ArrayBuffer>): string {
  return createHash("sha256").update(withoutCarriageReturns(bytes)).digest("hex");
}

export function isBelow(folder: string, path: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

/** The file that a config names as its import map, or else the config itself. */
async function importMapOf(config: Config): Promise<Config> {
  const { importMap } = config.fields;
  if (typeof importMap !== "string") return config;
  const path = resolve(config.folder, importMap);
  return isReadableFile(path) ? await readConfig(path) : config;
}

export class ProjectFiles {
  readonly #configs = new Configs();
  readonly #listings = new Map<string, string[]>();
  readonly #texts = new Map<string, string>();
  readonly #contents = new Map<string, Uint8Array<ArrayBuffer>>();
  /** The project's import map, with its longest keys first. */
  #aliases: [string, string][] = [];

  private constructor(readonly root: string) {}

  static async open(root: string): Promise<ProjectFiles> {
    const files = new ProjectFiles(root);
    for (const config of await files.#configs.for(root)) {
      const { folder, fields: { imports } } = await importMapOf(config);
      for (const [key, target] of Object.entries(isObject(imports) ? imports : {})) {
        const isLocal = `${target}`.startsWith(".");
        files.#aliases.push([
          key,
          isLocal ? `./${posix.join(displayPath(root, folder), `${target}`)}` : `${target}`,
        ]);
      }
    }
    files.#aliases.sort(([a], [b]) => b.length - a.length);
    return files;
  }

  /** Every file below some folders that git and deno.json do not ignore. */
  async list(folders: string[]): Promise<string[]> {
    for (const folder of folders.filter((one) => !this.#listings.has(one))) {
      this.#listings.set(folder, await this.listNamed(folder, ANY_NAME));
    }
    return [...new Set(folders.flatMap((folder) => this.#listings.get(folder)!))];
  }

  /** As `list`, for the files whose names match. */
  async listNamed(folder: string, name: RegExp): Promise<string[]> {
    const start = join(this.root, folder);
    const paths = statOf(start)?.isDirectory ? await walk(start, name, this.#configs) : [];
    // Each path starts with the root, and cutting that off is much quicker than `relative`.
    const rootLength = join(this.root, sep).length;
    return paths.map((path) => withForwardSlashes(path.slice(rootLength)));
  }

  has(path: string): boolean {
    return isReadableFile(join(this.root, path));
  }

  /** CRLF has become LF. */
  text(path: string): string {
    if (!this.#texts.has(path)) {
      this.#texts.set(path, decodeText(this.#bytes(path), path).replaceAll("\r\n", "\n"));
    }
    return this.#texts.get(path)!;
  }

  /** For code outside the profile's folders, whose encoding is none of the engine's business. */
  looseText(path: string): string {
    return new TextDecoder().decode(this.#bytes(path)).replaceAll("\r\n", "\n");
  }

  fingerprint(path: string): string {
    return fingerprintOfBytes(this.#bytes(path));
  }

  /** What a specifier leads to. A file of the project starts with `./`, and is relative to the root. */
  resolve(specifier: string, importer: string): string {
    if (specifier.startsWith(".")) return `./${posix.join(posix.dirname(importer), specifier)}`;
    const alias = this.#aliases.find(([key]) =>
      specifier === key || specifier.startsWith(key.endsWith("/") ? key : `${key}/`)
    );
    if (!alias) return specifier;
    const [key, target] = alias;
    return target + specifier.slice(key.length);
  }

  /** The paths of the local files that a module seems to import. */
  importsOf(path: string): string[] {
    return likelyImports(this.text(path)).map((specifier) => this.resolve(specifier, path))
      .filter((target) => target.startsWith("./")).map((target) => target.slice("./".length));
  }

  #bytes(path: string): Uint8Array<ArrayBuffer> {
    if (!this.#contents.has(path)) {
      this.#contents.set(path, readBytes(join(this.root, path)));
    }
    return this.#contents.get(path)!;
  }
}
