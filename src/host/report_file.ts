import { basename, resolve } from "node:path";
import { formatDocument } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { defaultReportPath, stateFolder } from "./cache.ts";
import { endOfLinks, isFile, readTextLeniently, removeFile, writeAtomically } from "./files.ts";
import { packReport } from "./packed_report.ts";

/** The names of files that people write, which a mistyped option must not replace. */
const HANDWRITTEN_NAME = /\.([cm]?[jt]sx?|md|pict|jsonc|lock|toml|ya?ml|env)$/i;

/** Past both, a report would take tens of megabytes, and is saved packed. */
const MOST_PLAIN_TARGETS = 1000;
const MOST_PLAIN_ROWS = 20_000;

/** Where a run's report goes: the chosen path, or else the default one. */
export function reportPathOf(chosen: string | undefined, cwd: string, root: string): string {
  if (chosen === undefined) {
    // This makes the folder, with the file that keeps it out of git.
    stateFolder(root);
    return defaultReportPath(root);
  }
  const path = resolve(cwd, chosen);
  if (isFile(path) && !holdsReport(path)) refuseToReplace(path);
  return path;
}

/** Refuses a path at which output would replace a file that somebody wrote. */
export function requireReplaceable(path: string): void {
  if (!isFile(path)) return;
  const name = basename(endOfLinks(path));
  const isHandwritten = name.endsWith(".json") ? !holdsReport(path) : HANDWRITTEN_NAME.test(name);
  if (isHandwritten) refuseToReplace(path);
}

/** An empty file counts, as does a report that was cut short or reformatted. */
function holdsReport(path: string): boolean {
  const text = readTextLeniently(path);
  const isReport = /^\uFEFF?\s*\{/.test(text) && /"kind"\s*:\s*"coverage"/.test(text) &&
    text.includes('"schema_version"');
  return isReport || text.trim() === "";
}

function refuseToReplace(path: string): never {
  fail("usage", `${path} exists, and is not a report.`, {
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
    const isLarge = report.targets.length > MOST_PLAIN_TARGETS &&
      report.obligations.length > MOST_PLAIN_ROWS;
    writeAtomically(path, formatDocument(isLarge ? packReport(report) : report));
  } catch (error) {
    // The marker of a new run could not be written, so the old report must not pass for current.
    if (report.completion === "running" && isFile(path)) removeFile(path);
    throw error;
  }
}
