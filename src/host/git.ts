// Copies a revision out of a repository. It writes nothing to the working tree, the index or any ref.

import { join, relative } from "node:path";
import { fail } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import { createFolder, realPath, statOf } from "./files.ts";
import { ancestors, isInside } from "./paths.ts";

export interface Revision {
  /** The top of the repository. */
  top: string;
  commit: string;
}

async function git(
  args: string[],
  cwd: string,
  env: Record<string, string> = {},
): Promise<{ success: boolean; text: string }> {
  try {
    const { success, stdout, stderr } = await new Deno.Command("git", {
      args,
      cwd,
      env,
      stdin: "null",
    }).output();
    return { success, text: new TextDecoder().decode(success ? stdout : stderr).trim() };
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    fail("revision_not_found", "There is no git on PATH.", { remedy: "Install git." });
  }
}

export async function findRevision(name: string, root: string): Promise<Revision> {
  const top = await git(["rev-parse", "--show-toplevel"], root);
  if (!top.success) {
    fail("revision_not_found", `${root} is not in a git repository.`, {
      remedy: "Run the command in a clone of the project.",
    });
  }
  const commit = await git([
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${name}^{commit}`,
  ], root);
  if (!commit.success) fail("revision_not_found", `The repository has no revision ${quote(name)}.`);
  return { top: realPath(top.text), commit: commit.text };
}

/** Writes the revision's files to a new folder in `scratch`, and returns the project's root in there. */
export async function copyRevision(
  { top, commit }: Revision,
  root: string,
  scratch: string,
): Promise<string> {
  const copy = join(scratch, "revision");
  createFolder(copy);
  // With an index of its own, and no sparse checkout, git writes every file and touches nothing else.
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  const settings = [
    "-c",
    "core.sparseCheckout=false",
    "-c",
    "core.splitIndex=false",
    "-c",
    "core.fsmonitor=false",
  ];
  for (const args of [["read-tree", commit], ["checkout-index", "--all", `--prefix=${copy}/`]]) {
    const { success, text } = await git([...settings, ...args], top, env);
    if (!success) fail("io_error", `The revision could not be copied: ${text.split("\n")[0]}`);
  }
  const copyOf = (folder: string): string => join(copy, relative(top, folder));
  createFolder(copyOf(root));
  // Installed packages are not in git, so the copy shares those of the working tree.
  for (const folder of ancestors(root).filter((one) => isInside(top, one))) {
    const [packages, link] = [folder, copyOf(folder)].map((one) => join(one, "node_modules"));
    if (statOf(packages) && !statOf(link)) Deno.symlinkSync(packages, link, { type: "dir" });
  }
  return copyOf(root);
}

/**
 * The files below `root` that differ from the point where the present branch left a revision, by
 * their paths from there. Each has its text at that point if `needsText` says so and it existed.
 */
export async function changesSince(
  name: string,
  root: string,
  needsText: (path: string) => boolean,
): Promise<Map<string, string>> {
  const { commit: named } = await findRevision(name, root);
  // A shallow clone may have no common ancestor, and then the revision itself must do.
  const ancestor = await git(["merge-base", named, "HEAD"], root);
  const commit = ancestor.success ? ancestor.text : named;
  const listings = await Promise.all([
    git(["diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--"], root),
    git(["ls-files", "--others", "--exclude-standard", "-z"], root),
  ]);
  const failure = listings.find(({ success }) => !success);
  if (failure) fail("io_error", `git could not list the changes: ${failure.text.split("\n")[0]}`);
  const [tracked, added] = listings.map(({ text }) =>
    text.split("\0").filter((path) => path !== "")
  );
  const changes = new Map([...added, ...tracked].map((path) => [path, ""]));
  for (const path of tracked.filter(needsText)) {
    const { success, text } = await git(["cat-file", "blob", `${commit}:./${path}`], root);
    if (success) changes.set(path, text);
  }
  return changes;
}

/** The top of the repository that holds a folder, or else the folder itself. */
export function repositoryTop(folder: string): string {
  return ancestors(folder).find((one) => statOf(join(one, ".git"))) ?? folder;
}
