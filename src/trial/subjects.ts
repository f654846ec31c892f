// Gathers, for each target of a run, what its trials are made from.
import { resolve } from "node:path";
import { classOfTarget, receiverFinder } from "../codegen/sampled_suggestions.ts";
import { compileContract } from "../contract/compile.ts";
import type { CoverageReport } from "../evidence/report.ts";
import { isReadableFile, readSource } from "../host/files.ts";
import { literalValues } from "../instrument/module_facts.ts";
import { tryParseModule } from "../instrument/parser.ts";
import { InferredSubject } from "./calls/inferred_subject.ts";
import type { Subject } from "./calls/trial.ts";
import { WrittenSubject } from "./calls/written_subject.ts";

const LONGEST_BORROWED_TEXT = 200;
const MOST_TEST_FILES = 2;

/** `earlierRoot` is the folder of the other revision, when two are compared. */
export function subjectsOf(report: CoverageReport, root: string, earlierRoot?: string): Subject[] {
  const receiverOf = receiverFinder(report.contracts, report.targets);
  const literalsOf = cachedLiterals();
  const byClass = new Map<string, InferredSubject[]>();
  return report.contracts.map((form, index): Subject => {
    const { parameters, line, samples = [] } = report.targets[index];
    if (!form.distinctions) return new WrittenSubject(compileContract(form), parameters, line);
    const owner = classOfTarget(form.target);
    const testFiles = [...new Set(samples.map(({ test_file }) => test_file))].slice(
      0,
      MOST_TEST_FILES,
    );
    const files = [
      form.source!.path,
      ...form.distinctions.map(({ source }) => source.path),
      ...testFiles,
    ];
    // A limit that has moved shows at its old value as well as at its new one.
    const paths = [root, ...earlierRoot ? [earlierRoot] : []].flatMap((folder) =>
      [...new Set(files)].map((file) => resolve(folder, file))
    );
    const subject = new InferredSubject({
      form,
      samples,
      receiver: receiverOf(form.target),
      siblings: () => byClass.get(owner) ?? [],
      literals: () => [...new Set(paths.flatMap(literalsOf))],
      showsArguments: earlierRoot !== undefined,
    });
    if (owner !== form.target) byClass.set(owner, [...byClass.get(owner) ?? [], subject]);
    return subject;
  });
}

function cachedLiterals(): (path: string) => (string | number)[] {
  const cache = new Map<string, (string | number)[]>();
  return (path) => {
    if (!cache.has(path)) {
      const parsed = isReadableFile(path) ? tryParseModule(path, readSource(path)) : undefined;
      cache.set(path, (parsed ? literalValues(parsed) : []).filter(isBorrowable));
    }
    return cache.get(path)!;
  };
}

function isBorrowable(value: unknown): value is string | number {
  return typeof value === "string"
    ? value.length <= LONGEST_BORROWED_TEXT && value.isWellFormed()
    : Number.isFinite(value);
}
