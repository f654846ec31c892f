// Finds the targets whose code has changed since a revision. That code is the function itself, with
// the helpers, constants and types that it uses and that are no targets themselves.

import { join } from "node:path";
import { pathOfTarget } from "../../contract/target.ts";
import type { CoverageReport } from "../../evidence/report.ts";
import { isReadableFile, readTextLeniently } from "../../host/files.ts";
import { changesSince } from "../../host/git.ts";
import { CODE_FILE } from "../../host/paths.ts";
import { type CodeUnit, codeUnitsOf, importedNames } from "../../instrument/code_units.ts";
import { tryParseModule } from "../../instrument/parser.ts";

interface ReadModule {
  units: CodeUnit[];
  imports: Set<string>;
}

/** A target, by the place of its function. */
interface TargetPlace {
  target: string;
  path: string;
  line?: number;
}

export async function targetsChangedSince(
  revision: string,
  report: CoverageReport,
  root: string,
): Promise<string[]> {
  const earlierTexts = await changesSince(revision, root, (path) => CODE_FILE.test(path));
  const places = report.targets.map(({ target, line }): TargetPlace => ({
    target,
    path: pathOfTarget(target),
    line,
  }));
  const code = new ChangedCode(root, places, earlierTexts);
  const changed = new Set(
    places.filter((place) => code.hasChanged(place)).map(({ target }) => target),
  );
  for (const { target, inferred, source } of report.contracts) {
    if (!inferred && source && earlierTexts.has(source.path)) changed.add(target);
  }
  return [...changed];
}

class ChangedCode {
  readonly #root: string;
  readonly #placesByPath: Map<string, TargetPlace[]>;
  readonly #changedPaths: Set<string>;
  readonly #texts = new Map<string, string>();
  readonly #modules = new Map<string, ReadModule | undefined>();
  readonly #changedUnits = new Set<CodeUnit>();

  constructor(root: string, places: TargetPlace[], earlierTexts: Map<string, string>) {
    this.#root = root;
    this.#placesByPath = Map.groupBy(places, ({ path }) => path);
    this.#changedPaths = new Set(earlierTexts.keys());
    // Code that has only moved, within its file or to another, is among these.
    const earlierSignatures = new Set(
      [...earlierTexts].flatMap(([path, text]) => readModule(path, text)?.units ?? [])
        .map(({ signature }) => signature),
    );
    const waiting = [...this.#changedPaths].flatMap((path) =>
      (this.#moduleAt(path)?.units ?? [])
        .filter(({ signature }) => !earlierSignatures.has(signature))
        .map((unit): [string, CodeUnit] => [path, unit])
    );
    // The loop also visits the users that it appends.
    for (const [path, unit] of waiting) {
      if (this.#changedUnits.has(unit)) continue;
      this.#changedUnits.add(unit);
      if (!this.#isTarget(path, unit)) waiting.push(...this.#usersOf(path, unit));
    }
  }

  /** Where a target cannot be found in a changed file, it counts as changed. */
  hasChanged({ path, line }: TargetPlace): boolean {
    if (!this.#modules.has(path)) return false;
    const units = this.#moduleAt(path)?.units.filter((unit) => holdsLine(unit, line)) ?? [];
    if (units.length === 0) return this.#changedPaths.has(path);
    return units.some((unit) => this.#changedUnits.has(unit));
  }

  #isTarget(path: string, unit: CodeUnit): boolean {
    return this.#placesByPath.get(path)?.some(({ line }) => holdsLine(unit, line)) ?? false;
  }

  #usersOf(path: string, { names, isMember }: CodeUnit): [string, CodeUnit][] {
    const otherPaths = isMember ? [] : [...this.#placesByPath.keys(), ...this.#changedPaths];
    return names.flatMap((name) => {
      const importers = otherPaths.filter((other) =>
        this.#textAt(other).includes(name) && this.#moduleAt(other)?.imports.has(name)
      );
      return [path, ...importers].flatMap((user) =>
        this.#moduleAt(user)!.units.filter(({ mentions }) => mentions.has(name))
          .map((unit): [string, CodeUnit] => [user, unit])
      );
    });
  }

  #textAt(path: string): string {
    if (!this.#texts.has(path)) {
      const file = join(this.#root, path);
      this.#texts.set(
        path,
        CODE_FILE.test(path) && isReadableFile(file) ? readTextLeniently(file) : "",
      );
    }
    return this.#texts.get(path)!;
  }

  #moduleAt(path: string): ReadModule | undefined {
    if (!this.#modules.has(path)) this.#modules.set(path, readModule(path, this.#textAt(path)));
    return this.#modules.get(path);
  }
}

function readModule(path: string, text: string): ReadModule | undefined {
  const parsed = tryParseModule(path, text);
  return parsed && { units: codeUnitsOf(parsed), imports: importedNames(parsed) };
}

function holdsLine({ firstLine, lastLine }: CodeUnit, line?: number): boolean {
  return line !== undefined && firstLine <= line && line <= lastLine;
}
