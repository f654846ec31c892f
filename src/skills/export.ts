import { join, resolve } from "node:path";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { type Diagnostic, diagnostic } from "../diagnostics/error.ts";
import { linkStatOf, readTextLeniently, workingFolder, writeAtomically } from "../host/files.ts";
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
  const destination = resolve(to);
  const conflicts = new Map<string, Diagnostic>();
  const conflict = (path: string, problem: string): unknown =>
    conflicts.set(path, diagnostic("skill_conflict", `${path} ${problem}.`, { path }));
  const unchanged: string[] = [];
  for (const [name, text] of Object.entries(SKILLS)) {
    const file = join(destination, name);
    // Links above the working folder are not the export's concern, nor is one such as macOS's /tmp.
    for (
      const path of ancestors(file).slice(0, -2).filter((path) =>
        path === destination || !isInside(path, workingFolder())
      )
    ) {
      const info = linkStatOf(path);
      if (!info) continue;
      if (info.isSymlink) conflict(path, "is a symbolic link");
      else if (path !== file) info.isDirectory || conflict(path, "is not a folder");
      else if (info.isFile && readTextLeniently(path) === text) unchanged.push(name);
      else conflict(path, "exists with other content");
    }
  }
  const pending = Object.entries(SKILLS).filter(([name]) =>
    conflicts.size === 0 && !unchanged.includes(name)
  );
  for (const [name, text] of pending) writeAtomically(join(destination, name), text);
  return {
    ...documentHeader("skills_export", [...conflicts.values()]),
    destination,
    exported: pending.map(([name]) => name),
    unchanged,
  };
}
