// Tells generated files from their owner's, by an opening comment that holds their checksum.
import { join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { sha256 } from "../diagnostics/sha256.ts";
import { quote } from "../diagnostics/text.ts";
import { stringsOf } from "../host/config.ts";
import { statOf, withPath, writeAtomically } from "../host/files.ts";
import { GAPS_FILE } from "./gaps_page.ts";

/** One file of the output folder. */
export interface GeneratedFile {
  /** Relative to the project root. */
  path: string;
  /**
   * `missing`, `stale` and `obsolete` files are put right unless nothing may be written. An
   * `edited` file, and an `owned` one that has no opening comment, are left alone.
   */
  state: "current" | "missing" | "stale" | "obsolete" | "edited" | "owned";
}

/** What a folder was generated from. Its page of gaps keeps this. */
export interface Origin {
  /** Contract files, relative to the project root. */
  from: string[];
  unwritten: string[];
}

const BLANK = "0".repeat(16);
const STAMP = /^(?:\/\/|<!--) Written by specproof generate\. Checksum ([\da-f]{16})/;

/** The opening comment, with a blank for the checksum. */
export function opened(name: string, text: string, { from, unwritten }: Origin): string {
  const stamp = `Written by specproof generate. Checksum ${BLANK}`;
  if (name !== GAPS_FILE) return `// ${stamp}\n\n${text}\n`;
  const list = (items: string[]): string =>
    `[${items.map(quote).join(", ")}]`.replace(
      /[<>]/g,
      (mark) => mark === "<" ? "\\u003c" : "\\u003e",
    );
  return `<!-- ${stamp}\n{"from": ${list(from)}, "unwritten": ${
    list(unwritten)
  }}\n-->\n\n${text}\n`;
}

const checksumOf = async (text: string): Promise<string> =>
  (await sha256(text)).slice(0, BLANK.length);

export class OutputFolder {
  /** The TypeScript and Markdown files, as a checkout on any system has them. */
  readonly #texts = new Map<string, string>();

  constructor(readonly path: string) {
    for (const { name, isDirectory } of statOf(path)?.isDirectory ? Deno.readDirSync(path) : []) {
      if (!name.endsWith(".ts") && name !== GAPS_FILE) continue;
      const file = join(path, name);
      const isPlain = !isDirectory && Deno.lstatSync(file).isFile;
      const text = isPlain ? withPath(file, "read", () => Deno.readTextFileSync(file)) : "";
      this.#texts.set(name, text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"));
    }
  }

  get origin(): Origin | undefined {
    try {
      const { from, unwritten } = JSON.parse(this.#texts.get(GAPS_FILE)!.split("\n")[1]);
      return { from: stringsOf(from), unwritten: stringsOf(unwritten) };
    } catch {
      // A new folder, or a page that has been changed by hand.
      return undefined;
    }
  }

  isOwned(name: string): boolean {
    return this.#texts.has(name) &&
      !/^.*Written by specproof generate\. Checksum/m.test(this.#texts.get(name)!);
  }

  /** A helper that has become its owner's must still have what the generated files import from it. */
  requireExports(drafts: Map<string, string>): void {
    for (
      const [, names, file] of [...drafts.values()].join("\n").matchAll(
        /^import (?:type )?\{ (.*) \} from "\.\/([^/]*)";/gm,
      )
    ) {
      const lacking = drafts.has(file) && this.isOwned(file) &&
        names.split(", ").map((name) => name.replace(/^type | as .*/g, "")).find((name) =>
          !this.#texts.get(file)!.includes(name)
        );
      if (!lacking) continue;
      fail(
        "file_exists",
        `${join(this.path, file)} is your own, and lacks ${lacking}, which the tests need.`,
        {
          remedy: "Rename it, or choose another folder with --to.",
        },
      );
    }
  }

  /** The owner's files, and those of the folder that they import, directly or not. */
  get #inUse(): Set<string> {
    const used = new Set([...this.#texts.keys()].filter((name) => this.isOwned(name)));
    for (const name of used) {
      for (const [, file] of this.#texts.get(name)?.matchAll(/["']\.\/([^"'/]+)["']/g) ?? []) {
        used.add(file);
      }
    }
    return used;
  }

  /** Compares the folder with the formatted texts and, with `write`, brings it up to date. */
  async reconcile(
    texts: Map<string, string>,
    { write, prune }: { write: boolean; prune: boolean },
  ): Promise<[name: string, state: GeneratedFile["state"]][]> {
    const inUse = this.#inUse;
    const extras = prune
      ? [...this.#texts.keys()].filter((name) =>
        !texts.has(name) && !inUse.has(name) && STAMP.test(this.#texts.get(name)!)
      )
      : [];
    return await Promise.all(
      [...texts.keys(), ...extras].sort().map(async (name) => {
        const blank = texts.get(name)?.replaceAll("\r\n", "\n");
        const text = blank?.replace(BLANK, await checksumOf(blank));
        const state = await this.#stateOf(name, text);
        const path = join(this.path, name);
        if (write && state === "obsolete") withPath(path, "remove", () => Deno.removeSync(path));
        if (write && (state === "missing" || state === "stale")) writeAtomically(path, text!);
        return [name, state];
      }),
    );
  }

  async #stateOf(name: string, wanted?: string): Promise<GeneratedFile["state"]> {
    const old = this.#texts.get(name);
    if (old === undefined) return "missing";
    if (old === wanted) return "current";
    if (this.isOwned(name)) return "owned";
    const [, checksum] = STAMP.exec(old) ?? [];
    if (!checksum || checksum !== await checksumOf(old.replace(checksum, BLANK))) return "edited";
    return wanted === undefined ? "obsolete" : "stale";
  }
}
