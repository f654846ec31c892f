import { join } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, diagnostic } from "../diagnostics/error.ts";
import {
  absolutePath,
  linkStatOf,
  readTextLeniently,
  workingFolder,
  writeAtomically,
} from "../host/files.ts";
import { ancestors, isInside } from "../host/paths.ts";
import { SKILLS } from "./embedded/skills.ts";

/** The result of {@linkcode exportSkills}. */
export interface SkillsExport extends DocumentHeader<"skills_export"> {
  /** The folder, as an absolute path. */
  destination: string;
  /** The files that were written, relative to it. */
  exported: string[];
  /** The files that were there already. */
  unchanged: string[];
}

/**
 * Copies the agent skills into a folder, and keeps its other files. When any file would replace
 * different content or go through a symbolic link, it writes nothing and lists them in `errors`.
 *
 * @example
 * ```ts
 * import { exportSkills } from "@specproof/core/project";
 *
 * const folder = Deno.makeTempDirSync();
 * console.log(exportSkills(folder).exported);
 * Deno.removeSync(folder, { recursive: true });
 * ```
 */
export function exportSkills(to: string): SkillsExport {
  const destination = absolutePath(to);
  const { conflicts, unchanged } = inspectDestination(destination);
  const missing = Object.entries(SKILLS).filter(([name]) => !unchanged.includes(name));
  const toWrite = conflicts.length === 0 ? missing : [];
  for (const [name, text] of toWrite) writeAtomically(join(destination, name), text);
  const exported = toWrite.map(([name]) => name);
  return { ...documentHeader("skills_export", conflicts), destination, exported, unchanged };
}

/** Finds what is in the way of the export, and the files that are there already. */
function inspectDestination(destination: string): { conflicts: Diagnostic[]; unchanged: string[] } {
  // Files share folders, so problems are kept by path in order to report each folder once.
  const problems = new Map<string, string>();
  const unchanged: string[] = [];
  for (const [name, text] of Object.entries(SKILLS)) {
    const file = join(destination, name);
    for (const path of pathsToInspect(file, destination)) {
      const info = linkStatOf(path);
      if (!info) continue;
      if (info.isSymlink) {
        problems.set(path, "is a symbolic link");
      } else if (path !== file) {
        if (!info.isDirectory) problems.set(path, "is not a folder");
      } else if (info.isFile && readTextLeniently(path) === text) {
        unchanged.push(name);
      } else {
        problems.set(path, "exists with other content");
      }
    }
  }
  const conflicts = [...problems].map(([path, problem]) =>
    diagnostic("skill_conflict", `${path} ${problem}.`, { path })
  );
  return { conflicts, unchanged };
}

/** The file, and those of the folders above it in which a symbolic link would be a conflict. */
function pathsToInspect(file: string, destination: string): string[] {
  // The last two are the root and a folder in it. That may be a system's link, as /tmp is on macOS.
  const paths = ancestors(file).slice(0, -2);
  // The user has followed the links that lead to the working folder already.
  const leadsToWorkingFolder = (path: string): boolean => isInside(path, workingFolder());
  return paths.filter((path) => path === destination || !leadsToWorkingFolder(path));
}
