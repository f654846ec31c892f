// Tells generated files from their owner's, by an opening comment that holds their checksum.
import { join } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { sha256 } from "../diagnostics/sha256.ts";
import { quote } from "../diagnostics/text.ts";
import { stringsOf } from "../host/config.ts";
import {
  linkStatOf,
  namesInFolder,
  readSource,
  removeFile,
  writeAtomically,
} from "../host/files.ts";
import { importedSpecifiers } from "../instrument/module_facts.ts";
import { ModuleIndex } from "../instrument/module_index.ts";
import { tryParseModule } from "../instrument/parser.ts";
import type { Draft } from "./derive.ts";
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
    for (const name of namesInFolder(path)) {
      if (!name.endsWith(".ts") && name !== GAPS_FILE) continue;
      const file = join(path, name);
      // A folder or a link has no opening comment, and so counts as its owner's.
      const text = linkStatOf(file)?.isFile ? readSource(file) : "";
      this.#texts.set(name, text.replaceAll("\r\n", "\n"));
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
  requireExports(drafts: Map<string, Draft>): void {
    for (const helper of [...drafts.keys()].filter((name) => this.isOwned(name))) {
      const parsed = tryParseModule(helper, this.#texts.get(helper)!);
      const exported = parsed ? new ModuleIndex(parsed).exportNames : [];
      const needed = [...drafts.values()].flatMap(({ imports }) =>
        imports?.namesFrom(`./${helper}`) ?? []
      );
      const lacking = exported && needed.find((name) => !exported.includes(name));
      if (!lacking) continue;
      const message = `${
        join(this.path, helper)
      } is your own, and lacks ${lacking}, which the tests need.`;
      fail("file_exists", message, { remedy: "Rename it, or choose another folder with --to." });
    }
  }

  /** The owner's files, and those of the folder that they import, directly or not. */
  get #inUse(): Set<string> {
    const used = new Set([...this.#texts.keys()].filter((name) => this.isOwned(name)));
    for (const name of used) {
      const parsed = tryParseModule(name, this.#texts.get(name) ?? "");
      // The imports of a file that is being edited are not known, so nothing may be removed.
      if (!parsed) return new Set(this.#texts.keys());
      for (const specifier of importedSpecifiers(parsed)) {
        if (specifier.startsWith("./")) used.add(specifier.slice("./".length));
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
        if (write && state === "obsolete") removeFile(path);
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
