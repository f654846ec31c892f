// The folder that generated files go into. It may also hold files that the user owns, which are
// those without a stamp. Neither they nor edited files are ever replaced or removed.

import { join } from "node:path";
import { isUnedited, mentionsStamp, opensWithStamp, withChecksum } from "../codegen/checksum.ts";
import { type Dialect, styledFileName } from "../codegen/dialect.ts";
import { fail } from "../diagnostics/error.ts";
import {
  linkStatOf,
  namesInFolder,
  readSource,
  removeFile,
  writeAtomically,
} from "../host/files.ts";
import { stringLiterals } from "../instrument/module_facts.ts";
import { ModuleIndex } from "../instrument/module_index.ts";
import { tryParseModule } from "../instrument/parser.ts";
import { type Draft, namesImportedFrom } from "./derive.ts";
import { GAPS_FILE } from "./gaps_page.ts";
import { type Origin, readOrigin } from "./stamp.ts";

const SCRIPT_ENDING = /\.[jt]s$/;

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

type FileState = GeneratedFile["state"];

interface ReconcileOptions {
  /** Whether to change the folder, rather than only compare it. */
  write: boolean;
  /** Whether a generated file that is no longer wanted counts as obsolete. */
  prune: boolean;
}

export class OutputFolder {
  /** The TypeScript files and the page of gaps as they were found, by name. */
  readonly #texts = new Map<string, string>();

  /** Every name in the folder, by its lower case. Windows and macOS take those for one file. */
  readonly #namesByLowerCase: Map<string, string[]>;

  constructor(readonly path: string) {
    const names = namesInFolder(path);
    this.#namesByLowerCase = Map.groupBy(names, (name) => name.toLowerCase());
    for (const name of names) {
      if (!SCRIPT_ENDING.test(name) && name !== GAPS_FILE) continue;
      const file = join(path, name);
      // A folder or a link gets an empty text. That has no stamp, so it counts as the user's.
      const text = linkStatOf(file)?.isFile ? readSource(file) : "";
      this.#texts.set(name, withUnixLineEnds(text));
    }
  }

  /** Undefined for a new folder, and where the page of gaps no longer says. */
  get origin(): Origin | undefined {
    const page = this.#texts.get(GAPS_FILE);
    return page === undefined ? undefined : readOrigin(page);
  }

  /** Whether the folder has a file of this name that is the user's own. */
  isOwned(name: string): boolean {
    const text = this.#texts.get(name);
    return text !== undefined && !mentionsStamp(text);
  }

  /** A file that the user has taken over must still export what generated files import from it. */
  requireExports(drafts: Map<string, Draft>, dialect: Dialect): void {
    for (const draftName of drafts.keys()) {
      const name = styledFileName(draftName, dialect);
      if (!this.isOwned(name)) continue;
      const exported = this.#exportNamesOf(name);
      if (!exported) continue;
      const needed = namesImportedFrom(`./${draftName}`, drafts);
      const lacking = needed.find((neededName) => !exported.includes(neededName));
      if (!lacking) continue;
      const path = join(this.path, name);
      fail("file_exists", `${path} is your own, and lacks ${lacking}, which the tests need.`, {
        remedy: "Rename it, or choose another folder with --to.",
      });
    }
  }

  /**
   * Compares the folder with the formatted texts, whose checksums are still blank, and with `write`
   * brings it up to date. Returns the state in which each file was found.
   */
  async reconcile(
    blankTexts: Map<string, string>,
    { write, prune }: ReconcileOptions,
  ): Promise<{ name: string; state: FileState }[]> {
    this.#requireDistinctNames([...blankTexts.keys()]);
    const unwanted = prune ? this.#removableFiles().filter((name) => !blankTexts.has(name)) : [];
    const names = [...blankTexts.keys(), ...unwanted].sort();
    return await Promise.all(names.map(async (name) => {
      const state = await this.#reconcileFile(name, blankTexts.get(name), write);
      return { name, state };
    }));
  }

  /** The check is the same on every system, so that a folder made on Linux can be checked out anywhere. */
  #requireDistinctNames(wanted: string[]): void {
    for (const name of wanted) {
      const twin = this.#namesByLowerCase.get(name.toLowerCase())?.find((other) => other !== name);
      if (twin === undefined) continue;
      const path = join(this.path, twin);
      fail("file_exists", `${path} differs only in case from ${name}, which is to be generated.`, {
        path,
        remedy: "Rename or remove it, or choose another folder with --to.",
      });
    }
  }

  /** `blankText` is undefined for a file that is no longer wanted. */
  async #reconcileFile(
    name: string,
    blankText: string | undefined,
    write: boolean,
  ): Promise<FileState> {
    const wanted = blankText === undefined
      ? undefined
      : await withChecksum(withUnixLineEnds(blankText));
    const state = await this.#stateOf(name, wanted);
    if (!write) return state;
    const path = join(this.path, name);
    if (state === "obsolete") removeFile(path);
    if (state === "missing" || state === "stale") writeAtomically(path, wanted!);
    return state;
  }

  async #stateOf(name: string, wanted: string | undefined): Promise<FileState> {
    const found = this.#texts.get(name);
    if (found === undefined) return "missing";
    if (found === wanted) return "current";
    if (this.isOwned(name)) return "owned";
    if (!await isUnedited(found)) return "edited";
    return wanted === undefined ? "obsolete" : "stale";
  }

  /** Undefined when they cannot all be listed, as with `export *`. */
  #exportNamesOf(name: string): string[] | undefined {
    const parsed = tryParseModule(name, this.#texts.get(name)!);
    return parsed ? new ModuleIndex(parsed).exportNames : [];
  }

  /** The generated files that none of the user's files in the folder imports, directly or not. */
  #removableFiles(): string[] {
    const names = [...this.#texts.keys()];
    const inUse = new Set(names.filter((name) => this.isOwned(name)));
    // This also visits the names that it adds.
    for (const name of inUse) {
      const parsed = tryParseModule(name, this.#texts.get(name)!);
      // The imports of a file with a syntax error are not known, so nothing may be removed.
      if (!parsed) return [];
      // Every string counts, so that the argument of a `require` does too.
      const strings = [...stringLiterals(parsed)];
      for (const other of names) {
        if (strings.some((specifier) => leadsToSibling(specifier, other))) inUse.add(other);
      }
    }
    return names.filter((name) => !inUse.has(name) && opensWithStamp(this.#texts.get(name)!));
  }
}

/** Under Node, an import may leave a file's ending out, or have `.js` for `.ts`. */
function leadsToSibling(specifier: string, fileName: string): boolean {
  return specifier.replace(SCRIPT_ENDING, "") === `./${fileName.replace(SCRIPT_ENDING, "")}`;
}

/** Git may change line ends in a checkout, and that must not count as an edit. */
function withUnixLineEnds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
