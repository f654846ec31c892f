import { basename, resolve } from "node:path";
import { formatDocument } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { defaultReportPath, stateFolder } from "./cache.ts";
import { isFile, readTextLeniently, removeFile, statOf, writeAtomically } from "./files.ts";

/** The names of files that people write, which a mistyped option must not replace. */
const HANDWRITTEN_NAMES = [
  /\.([cm]?[jt]sx?|md|pict|jsonc|lock)$/,
  /(\.contract|lock|baseline)\.json$/,
  /^(deno|package|tsconfig|trace)\.json$/,
];

/** Where a run's report goes: the chosen path, or else the default one. */
export function reportPathOf(chosen: string | undefined, cwd: string, root: string): string {
  if (chosen === undefined) {
    // This makes the folder, with the file that keeps it out of git.
    stateFolder(root);
    return defaultReportPath(root);
  }
  const path = resolve(cwd, chosen);
  requireReplaceable(path);
  return path;
}

/** Refuses a path at which output would replace a file that somebody wrote. */
export function requireReplaceable(path: string): void {
  const isHandwritten = HANDWRITTEN_NAMES.some((name) => name.test(basename(path)));
  if (!isHandwritten || !statOf(path)) return;
  fail("usage", `${path} exists, and its name says that it is not a report.`, {
    path,
    remedy: "Choose another file.",
  });
}

/** Whether a file is empty, or holds a Markdown report of ours, which a new one may replace. */
export function isOwnMarkdownReport(path: string): boolean {
  return isFile(path) && /^(## SpecProof\r?\n|$)/.test(readTextLeniently(path));
}

export function writeReport(path: string, report: CoverageReport): void {
  try {
    writeAtomically(path, formatDocument(report));
  } catch (error) {
    // The marker of a new run could not be written, so the old report must not pass for current.
    if (report.completion === "running" && isFile(path)) removeFile(path);
    throw error;
  }
}
