import { basename, resolve } from "node:path";
import { formatDocument } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { defaultReportPath, stateFolder } from "./cache.ts";
import { statOf, writeAtomically } from "./files.ts";

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|md|pict|jsonc|lock)$|(\.contract|lock|baseline)\.json$|^(deno|package|tsconfig|trace)\.json$/;

/** Where a run's report goes. A slip of the hand must not replace a source file. */
export function reportPathOf(chosen: string | undefined, cwd: string, root: string): string {
  if (chosen === undefined) return stateFolder(root), defaultReportPath(root);
  return outputPath(resolve(cwd, chosen));
}

export function outputPath(path: string, isMarkdown = false): string {
  const isOurs = isMarkdown && statOf(path)?.isFile &&
    /^(## SpecProof\r?\n|$)/.test(Deno.readTextFileSync(path));
  if (isOurs || !SOURCE_FILE.test(basename(path)) || !statOf(path)) return path;
  fail("usage", `${path} exists, and its name says that it is not a report.`, {
    path,
    remedy: "Choose another file.",
  });
}

/** When a report cannot be written, the old one goes, so that it does not pass for current. */
export function writeReport(path: string, report: CoverageReport): void {
  try {
    writeAtomically(path, formatDocument(report));
  } catch (error) {
    if (report.completion === "running" && statOf(path)?.isFile) Deno.removeSync(path);
    throw error;
  }
}
