// The findings of the last `specproof try`, which reports show for as long as their code is unchanged.
import { join } from "node:path";
import { pathOfTarget } from "../../contract/target.ts";
import { formatDocument } from "../../diagnostics/document.ts";
import { VERSION } from "../../diagnostics/version.ts";
import type { TrialFinding } from "../../evidence/trial_report.ts";
import { readCachedJson, stateFolder } from "../../host/cache.ts";
import { isReadableFile, writeAtomically } from "../../host/files.ts";
import { fingerprintOf } from "../../host/fingerprint.ts";

interface SavedFindings {
  version: string;
  /** Each with the fingerprints of its target's module and of the file that has the fault. */
  entries: { finding: TrialFinding; fingerprints: string }[];
}

const FILE_NAME = "findings.json";

export async function saveFindings(findings: TrialFinding[], root: string): Promise<void> {
  const entries = await Promise.all(
    findings.map(async (finding) => ({
      finding,
      fingerprints: await fingerprintsFor(finding, root),
    })),
  );
  const saved: SavedFindings = { version: VERSION, entries };
  writeAtomically(join(stateFolder(root), FILE_NAME), formatDocument(saved));
}

export async function currentFindings(root: string): Promise<TrialFinding[]> {
  const saved = readCachedJson<SavedFindings>(join(root, ".specproof", FILE_NAME));
  const findings: TrialFinding[] = [];
  for (const { finding, fingerprints } of saved?.version === VERSION ? saved.entries : []) {
    if (fingerprints === await fingerprintsFor(finding, root)) findings.push(finding);
  }
  return findings;
}

async function fingerprintsFor({ target, source }: TrialFinding, root: string): Promise<string> {
  const paths = [pathOfTarget(target), source.path].map((path) => join(root, path));
  return (await Promise.all(paths.filter(isReadableFile).map(fingerprintOf))).join();
}
