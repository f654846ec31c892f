// What the parts of a generation tell each other: facts about the project, and what is left to do.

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
  /** An export as `path:name`, a route, or an event, validation or deletion outcome that is marked `toWrite`. */
  target: string;
  /** The routes that fail through it. */
  pages?: string[];
  /** The generated tests that fail until it is written. */
  tests: { path: string; name: string }[];
}

/** What the project's code says about the targets that declarations name. Each is `path:name`. */
export interface TargetFacts {
  /** The targets that do not exist yet, or are still skeletons. */
  unwritten: Set<string>;
  /** The targets that exist, but that a test cannot import. */
  hidden: Set<string>;
  /** The parameters of each target that exists and has a contract. */
  parameters: Map<string, Parameter[]>;
}

/** What a target's types ask of a call. */
export interface Typing {
  /** The properties that are not optional in the objects that hold inputs. */
  required: string[];
  /** The parameters whose type could not be read, such as one from an npm package. */
  unread: string[];
  /** True for an enum, and for a value that is not of the input's type. */
  needsCast(name: string, sample?: Sample): boolean;
}

/** What tests need to know of a record's factory. */
export interface FactoryFacts {
  /** Its file, in the output folder. */
  file: string;
  /** Why it cannot build a valid record. Absent when it can. */
  flaw?: string;
  /** The name of the record at whose `now` its tests must fix the clock, if there is one. */
  clockRecord?: string;
  /** The most records that one test can make before a unique field runs out of values. */
  capacity: number;
}

/** Each route is a method and a path. */
export type ListedRoutes = { listed: string[] } | { failure: string };

/** What is known of the project before any test is derived. */
export interface ProjectFacts extends TargetFacts {
  root: string;
  /** By target. */
  typings: Map<string, Typing>;
  /** The output folder, relative to the project root. */
  folder: string;
  dialect: Dialect;
  options: EngineOptions;
  /** The routes that the app lists, or why it lists none. It is absent where no app is declared. */
  routes?: ListedRoutes;
}

/** What all the test files of one derivation share. */
export interface GenerationContext extends ProjectFacts {
  /** By the name of the record. */
  factories: Map<string, FactoryFacts>;
  /** The gaps that have been found so far. */
  gaps: CoverageGap[];
  /** Taken by earlier tests. Names are unique, so that a run's results can be told apart. */
  testNames: Set<string>;
  /** Each behavior that some test waits for, with the routes that fail through it. */
  awaitedPages: Map<string, Set<string>>;
}
