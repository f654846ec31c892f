// The model that every `trace` command works on: what the project declares, and the links between.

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

/** A reference to an exact revision. Its `source` is where the reference is written. */
export type Link = Revisioned;

/** A name is `id@revision`. */
export function nameOf({ id, revision }: Revisioned): string {
  return `${id}@${revision}`;
}

/** The identifier in a name, which may lack its `@revision`. */
export function withoutRevision(name: string): string {
  return name.split("@")[0];
}

export interface Requirement extends Revisioned {
  kind: "requirement";
  title: string;
  /** As `document#anchor`. */
  anchor: string;
  /** The words of its title and its section, except those of its obligations. */
  text: string;
  obligations: RequirementClause[];
}

/** An obligation of a requirement. The name `Obligation` belongs to the rows of a plan. */
export interface RequirementClause extends Revisioned {
  kind: "obligation";
  /** True for "must not", and false for "must". */
  forbids: boolean;
  text: string;
  /** The identifier of its requirement. It is empty if the obligation is under none. */
  requirement: string;
}

/** An oracle is something that a fixture checks after its stimulus. Messages use these words. */
export type OracleKind = "required observation" | "forbidden effect";

export interface Fixture extends Revisioned {
  kind: "fixture";
  /** The oracles that its prose lists, by name. */
  oracles: Map<string, OracleKind>;
  /** The code in its fence, if it has one. */
  instrumentation?: string;
  /** The fixture methods that the instrumentation calls, in order. */
  calls: string[];
}

/** The methods that check a fixture's oracles. */
export function oracleMethods({ oracles }: Fixture): string[] {
  return [...oracles].map(([name, kind]) =>
    kind === "forbidden effect" ? `forbid_${name}` : `then_${name}`
  );
}

/** A test in the registry. A link that is malformed there is undefined here. */
export interface TestSpecification extends Revisioned {
  kind: "test";
  suite: string;
  fixture?: Link;
  /** The unit that is tested. */
  boundary?: Link;
  binding?: Link;
  /** For each oracle, the obligations that it is evidence for. */
  claims: Map<string, Link[]>;
}

/** A module with the `Fixture` class that instrumentation calls. */
export interface Binding extends Revisioned {
  kind: "binding";
  path: string;
}

/** Source files that together realize some obligations. */
export interface Unit extends Revisioned {
  kind: "unit";
  sources: string[];
  realizes: Link[];
}

export type Entity = Requirement | RequirementClause | Fixture | TestSpecification | Binding | Unit;

type EntityOf<Kind extends Entity["kind"]> = Extract<Entity, { kind: Kind }>;

/** A link, with what the gate needs to check it. */
export interface Dependency {
  /** What has the link: the name of an entity, the ID of a contract, or the path of a document. */
  from: string;
  to: Link;
  /** The kinds of entity that the link may name. */
  kinds: Entity["kind"][];
}

/** What `sync` last recorded as reviewed. */
export interface Lock {
  /** For each path, the fingerprint of its file. */
  fingerprints: Map<string, string>;
  /** For the identifier of each requirement and obligation, its revision and words. */
  texts: Map<string, { revision: number; text: string }>;
}

/** Everything on disk, read as far as it can be. Reading never stops at a problem. */
export class TraceGraph {
  /** By identifier. */
  readonly entities = new Map<string, Entity>();
  readonly dependencies: Dependency[] = [];
  /** The problems that were met while reading. `validate` finds the others. */
  readonly problems: TraceProblem[] = [];
  /** The fingerprint of every fixture, binding and source, by path. */
  readonly fingerprints = new Map<string, string>();
  readonly sourceFiles: string[] = [];
  readonly bindingFiles: string[] = [];
  /** The text of each file in the folder of generated tests, by path. */
  readonly generatedFiles = new Map<string, string>();
  /** The first test of each file in that folder that was written by hand. */
  readonly handwrittenAmongGenerated: Source[] = [];
  lock: Lock = { fingerprints: new Map(), texts: new Map() };
  contracts: CompiledContract[] = [];

  constructor(readonly root: string, readonly profile: Profile) {}

  /** The entities of one kind, in the order in which they were declared. */
  all<Kind extends Entity["kind"]>(kind: Kind): EntityOf<Kind>[] {
    return [...this.entities.values()].filter((entity) => isOfKind(entity, kind));
  }

  /** The entity that a link names. Returns undefined if it is of another kind or revision. */
  follow<Kind extends Entity["kind"]>(
    link: Link | undefined,
    kind: Kind,
  ): EntityOf<Kind> | undefined {
    if (!link) return undefined;
    const entity = this.entities.get(link.id);
    if (!entity || !isOfKind(entity, kind)) return undefined;
    return entity.revision === link.revision ? entity : undefined;
  }
}

function isOfKind<Kind extends Entity["kind"]>(
  entity: Entity,
  kind: Kind,
): entity is EntityOf<Kind> {
  return entity.kind === kind;
}
