// What git ignores. The `ignore` package reads each file, and this module stacks the files as git does.
import type { Ignore } from "npm:ignore@7";
import { join } from "node:path";
import { isReadableFile, mayRead, readSource, statOf } from "./files.ts";
import { ancestors, displayPath, isInside } from "./paths.ts";

/** The rules of one ignore file. */
interface IgnoreFile {
  /** The folder that its patterns are relative to. */
  folder: string;
  rules: Ignore;
}

/** The ignore files that are in force in one folder. */
export class GitIgnores {
  /** The outermost comes first. */
  readonly #files: IgnoreFile[];

  private constructor(files: IgnoreFile[]) {
    this.#files = files;
  }

  /** Reads the files from the top of the repository down to the parent of `start`. */
  static async above(start: string, projectRoot: string): Promise<GitIgnores> {
    const repository = ancestors(start).find(isRepositoryRoot);
    const top = repository ?? projectRoot;
    let ignores = new GitIgnores([]);
    for (const folder of ancestors(start).slice(1).reverse()) {
      if (isInside(top, folder)) ignores = await ignores.enter(folder, projectRoot);
    }
    return ignores;
  }

  /**
   * The files in force in a child of this folder: these, and the child's own. A caller that has
   * listed the child gives `mayHave`, which saves looking for files that are not there.
   */
  async enter(
    folder: string,
    projectRoot: string,
    mayHave: (name: string) => boolean = () => true,
  ): Promise<GitIgnores> {
    const isNewRepository = mayHave(".git") && isRepositoryRoot(folder);
    const inherited = isNewRepository ? [] : this.#files;
    const files: IgnoreFile[] = [];
    for (const file of inherited) {
      if (!testFile(file, folder, true).ignored) files.push(file);
      // A repository that ignores the whole project is not the project's, and so has no say in it.
      else if (!isInside(folder, projectRoot)) files.push(await withFolderKept(file, folder));
    }
    const ownNames = isNewRepository ? [".git/info/exclude"] : [];
    if (mayHave(".gitignore")) ownNames.push(".gitignore");
    for (const path of ownNames.map((name) => join(folder, name)).filter(isReadableFile)) {
      files.push({ folder, rules: (await newRules()).add(readSource(path)) });
    }
    return new GitIgnores(files);
  }

  /** Of the files that have a rule for the path, the innermost decides. */
  ignores(path: string, isFolder: boolean): boolean {
    for (const file of this.#files.toReversed()) {
      const { ignored, unignored } = testFile(file, path, isFolder);
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

function isRepositoryRoot(folder: string): boolean {
  const path = join(folder, ".git");
  return mayRead(path) && statOf(path) !== undefined;
}

async function newRules(): Promise<Ignore> {
  const { default: ignore } = await import("npm:ignore@7");
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

function testFile(
  { folder, rules }: IgnoreFile,
  path: string,
  isFolder: boolean,
): { ignored: boolean; unignored: boolean } {
  return rules.test(displayPath(folder, path) + (isFolder ? "/" : ""));
}

/**
 * A folder that one file ignores is still entered when a deeper file keeps it, or the user names it.
 * That file must then judge each entry by its own name, and not by the folder's.
 */
async function withFolderKept(file: IgnoreFile, folder: string): Promise<IgnoreFile> {
  const escaped = displayPath(file.folder, folder).replace(/[\\*?[\]]/g, "\\$&");
  const rules = (await newRules()).add(file.rules).add(`!/${escaped}/`);
  return { folder: file.folder, rules };
}
