import type { Dialect } from "../codegen/dialect.ts";
import type { Sample } from "../contract/sample.ts";
import type { Parameter } from "../contract/signature.ts";
import type { EngineOptions } from "../covering/cover.ts";

/** A test that could not be generated. */
export interface CoverageGap {
  /** The behaviour that no generated test asserts. */
  behavior: string;
  /** The file in which its test belongs. */
  path: string;
  /** Why it could not be generated. */
  limitation: string;
  /** What would close the gap. */
  next_step: string;
}

/** Something that a declaration names, and that does not exist yet or is still a skeleton. */
export interface UnwrittenTarget {
  /** As `path:name`. */
  target: string;
  /** Names an export that it may be a misspelling of. */
  hint?: string;
  /** The generated tests that fail until it is written. */
  tests: { path: string; name: string }[];
}

/** What the project's code has of the targets that declarations name. */
export interface TargetFacts {
  unwritten: Set<string>;
  /** Defined, but out of a test's reach. */
  hidden: Set<string>;
  parameters: Map<string, Parameter[]>;
  /** For an unwritten target, a sentence that offers an export of nearly its name. */
  hints: Map<string, string>;
}

/** What a target's types ask of a call. */
export interface Typing {
  /** The properties that the objects which hold inputs must have. */
  required: string[];
  /** True for an enum, and for a value that is not of the input's type. */
  needsCast(name: string, sample?: Sample): boolean;
}

/** What tests need to know of a record's factory. */
export interface FactoryFacts {
  /** Its file, in the output folder. */
  file: string;
  /** Why it cannot build a valid record, where it cannot. */
  flaw?: string;
  /** The record whose fixed time its tests need. */
  timeOf?: string;
  /** The most records that one test can make. */
  capacity: number;
}

/** What one derivation works with, and the gaps that it finds on its way. */
export interface GenerationContext extends TargetFacts {
  root: string;
  typings: Map<string, Typing>;
  /** The output folder, relative to the project root. */
  folder: string;
  dialect: Dialect;
  options: EngineOptions;
  factories: Map<string, FactoryFacts>;
  gaps: CoverageGap[];
  /** Taken by earlier tests. Names are unique, so that a run's results can be told apart. */
  testNames: Set<string>;
}
