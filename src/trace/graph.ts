import type { CompiledContract } from "../contract/compiled.ts";
import type { Source } from "../diagnostics/error.ts";
import type { TraceProblem } from "./problems.ts";
import type { Profile } from "./profile.ts";

/** Something with an identifier and a revision. */
export interface Revisioned {
  id: string;
  revision: number;
  source: Source;
}

/** A reference to an exact revision. */
export type Link = Revisioned;

export const nameOf = ({ id, revision }: Revisioned): string => `${id}@${revision}`;

export interface Requirement extends Revisioned {
  kind: "requirement";
  title: string;
  /** As `document#anchor`. */
  anchor: string;
  text: string;
  obligations: RequirementClause[];
}

export interface RequirementClause extends Revisioned {
  kind: "obligation";
  forbids: boolean;
  text: string;
  requirement: string;
}

export interface Fixture extends Revisioned {
  kind: "fixture";
  /** Whether each oracle is a forbidden effect. */
  oracles: Map<string, boolean>;
  /** The instrumentation, and its calls in order. */
  code?: string;
  calls: string[];
}

export interface TestSpecification extends Revisioned {
  kind: "test";
  suite: string;
  fixture?: Link;
  boundary?: Link;
  binding?: Link;
  claims: Map<string, Link[]>;
}

export interface Binding extends Revisioned {
  kind: "binding";
  path: string;
}

export interface Unit extends Revisioned {
  kind: "unit";
  sources: string[];
  realizes: Link[];
}

export type Entity = Requirement | RequirementClause | Fixture | TestSpecification | Binding | Unit;

/** A link, with what makes it and the kinds that it may name. */
export interface Dependency {
  from: string;
  to: Link;
  kinds: Entity["kind"][];
}

export interface Lock {
  fingerprints: Map<string, string>;
  /** For each requirement and obligation, its reviewed revision and words. */
  texts: Map<string, { revision: number; text: string }>;
}

/** Everything on disk, read as far as it can be. Reading never stops at a problem. */
export class TraceGraph {
  readonly entities = new Map<string, Entity>();
  readonly dependencies: Dependency[] = [];
  readonly problems: TraceProblem[] = [];
  /** The fingerprint of every fixture, binding and source. */
  readonly fingerprints = new Map<string, string>();
  readonly sourceFiles: string[] = [];
  readonly bindingFiles: string[] = [];
  /** The text of each file in the folder of generated tests. */
  readonly generatedFiles = new Map<string, string>();
  lock: Lock = { fingerprints: new Map(), texts: new Map() };
  contracts: CompiledContract[] = [];

  constructor(readonly root: string, readonly profile: Profile) {}

  all<Kind extends Entity["kind"]>(kind: Kind): Extract<Entity, { kind: Kind }>[] {
    return [...this.entities.values()].filter((entity) => entity.kind === kind) as Extract<
      Entity,
      { kind: Kind }
    >[];
  }

  /** What a link names, if that is of the kind and still at the revision. */
  follow<Kind extends Entity["kind"]>(
    link: Link | undefined,
    kind: Kind,
  ): Extract<Entity, { kind: Kind }> | undefined {
    const entity = link && this.entities.get(link.id);
    return entity?.kind === kind && entity.revision === link!.revision
      ? entity as Extract<Entity, { kind: Kind }>
      : undefined;
  }
}
