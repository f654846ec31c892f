// The accounts that some grants tell apart, and whether each is allowed.
import { reject } from "../../diagnostics/fields.ts";
import { enumValuesOf } from "../records/compile_record.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, showFieldValue } from "../records/model.ts";
import { type GrantModel, needsTie } from "./grant.ts";
import { factoryNamed, referencesTo, resolvePath, type Scene, SceneRow } from "./scene.ts";

type Part = "account" | "record" | "membership";

/**
 * An account, and how it stands to the record that it acts on. A tie is what joins the two: ownership,
 * a shared parent or a membership.
 */
export interface Actor {
  /** As in `a member with role "viewer"`. */
  title: string;
  /** The grant whose tie it has. A stranger has none. */
  tie?: GrantModel;
  /** For a stranger, a grant to members. Another account then has it here, and the stranger has it elsewhere. */
  nearMiss?: GrantModel;
  /** True for nobody at all, where a grant is public. */
  isGuest?: boolean;
  settings: { part: Part; path: string; value: unknown }[];
}

/** The kinds of record that grants speak of. */
export interface Parties {
  account: RecordFactory;
  record: RecordFactory;
  scene: Scene;
}

export const MOST_ACTORS = 48;

/** Each tie, and none, with each value of each field that a grant mentions. */
export function actorsOf(grants: GrantModel[], parties: Parties): Actor[] {
  const grantsByTie = new Map(
    grants.filter(needsTie).map((grant) => [JSON.stringify([grant.link, grant.member]), grant]),
  );
  const ties = [...grantsByTie.values()];
  return [...ties, undefined].flatMap((tie) => {
    const nearMiss = tie ? undefined : grants.find(({ member }) => member);
    let actors: Actor[] = [{ title: titleOfTie(tie, ties), tie, nearMiss, settings: [] }];
    if (tie?.member) {
      const ofMembership = grants.filter(({ member }) => member === tie.member);
      const factory = membershipFactory(tie, parties.scene);
      actors = withEachValue(actors, "membership", factory, ofMembership, parties.scene);
    }
    actors = withEachValue(actors, "account", parties.account, grants, parties.scene);
    return withEachValue(actors, "record", parties.record, grants, parties.scene);
  });
}

/** Multiplies the actors by the values of each field that the grants mention of one part. */
function withEachValue(
  given: Actor[],
  part: Part,
  factory: RecordFactory,
  grants: GrantModel[],
  scene: Scene,
): Actor[] {
  let actors = given;
  for (const path of new Set(grants.flatMap((grant) => Object.keys(grant[part])))) {
    const { owner, field } = resolvePath(factory, path, scene.place);
    if (!field || field.references) {
      const problem = `${path} is an id, which only owner or shares can speak of.`;
      reject(scene.place, "invalid_declaration", problem);
    }
    const mentioned = grants.flatMap((grant) => grant[part][path] ?? []);
    const values = valuesToTry(owner, field, mentioned, scene);
    const words = { membership: `as ${path}`, account: `with ${path}`, record: `where ${path} is` };
    actors = actors.flatMap((actor) =>
      values.map((value) => ({
        ...actor,
        title: `${actor.title} ${words[part]} ${showFieldValue(field, value)}`,
        settings: [...actor.settings, { part, path, value }],
      }))
    );
  }
  return actors;
}

function titleOfTie(tie: GrantModel | undefined, ties: GrantModel[]): string {
  if (!tie) return ties.length > 0 ? "a stranger" : "an account";
  if (tie.member) return "a member";
  const [accountPath, recordPath] = tie.link!;
  if (accountPath !== "id") return `an account with the same ${accountPath}`;
  return ties.filter(({ link }) => link?.[0] === "id").length > 1
    ? `the account in ${recordPath}`
    : "the owner";
}

function valuesToTry(
  owner: RecordFactory,
  field: FieldModel,
  mentioned: unknown[],
  { place }: Scene,
): unknown[] {
  const listed = field.type === "boolean" ? [false, true] : enumValuesOf(field, owner.record.rules);
  const unknown = mentioned.find((value) => listed.length > 0 && !listed.includes(value));
  if (unknown !== undefined) {
    reject(
      place,
      "invalid_declaration",
      `${showFieldValue(field, unknown)} is no value of ${owner.record.name}.${field.name}.`,
    );
  }
  if (listed.length > 0) return listed;
  const other = owner.finder.ordinaryValues(field.name).filter((value) =>
    !mentioned.includes(value)
  );
  return [...new Set([...mentioned, ...other.slice(0, 1)])];
}

function membershipFactory({ member }: GrantModel, { factories, place }: Scene): RecordFactory {
  return factoryNamed(member!, factories, place);
}

/** The references by which a membership joins an account to a record, or to an ancestor of it. */
function joinsOf(
  grant: GrantModel,
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): { toAccount: string; toAnchor: string; anchor: SceneRow } {
  const factory = membershipFactory(grant, scene);
  const references = [...factory.record.fields.values()].filter((field) => field.references);
  const toAccount = references.find((field) => factory.parentOf(field) === account.factory);
  const toAnchor = references.find((field) =>
    factory.parentOf(field) !== account.factory &&
    referencesTo(subject.factory, factory.parentOf(field))
  );
  if (!toAccount || !toAnchor) {
    const [member, ofAccount, ofSubject] = [factory, account.factory, subject.factory]
      .map(({ record }) => record.name);
    reject(
      scene.place,
      "invalid_declaration",
      `${member} must refer to ${ofAccount}, and to ${ofSubject} or one of its parents.`,
    );
  }
  return {
    toAccount: toAccount.name,
    toAnchor: toAnchor.name,
    anchor: scene.nearest(subject, factory.parentOf(toAnchor))!,
  };
}

function membershipOf(
  grant: GrantModel,
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): SceneRow | undefined {
  const { toAccount, toAnchor, anchor } = joinsOf(grant, account, subject, scene);
  const factory = membershipFactory(grant, scene);
  return scene.rows.find((row) =>
    row.factory === factory && row.timing !== "sent" && row.values.get(toAccount) === account &&
    row.values.get(toAnchor) === anchor
  );
}

/** A check that forgets either the account or the record would take one of these memberships for enough. */
function addNearMisses(
  grant: GrantModel,
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): void {
  const { toAccount, toAnchor, anchor } = joinsOf(grant, account, subject, scene);
  const factory = membershipFactory(grant, scene);
  const hasMembership = (field: string, row: SceneRow): boolean =>
    scene.rows.some((other) => other.factory === factory && other.values.get(field) === row);
  for (const [field, row] of [[toAnchor, anchor], [toAccount, account]] as const) {
    if (row.timing === "sent" || hasMembership(field, row)) continue;
    const membership = scene.add(factory);
    membership.values.set(field, row);
    for (const [path, [value]] of Object.entries(grant.membership)) {
      const place = scene.fieldAt(membership, path);
      place.row.values.set(place.field, value);
    }
  }
}

/** Gives the account and the record the actor's values, and ties them together as the actor is tied. */
export function arrangeActor(
  { tie, nearMiss, settings }: Actor,
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): void {
  if (nearMiss) addNearMisses(nearMiss, account, subject, scene);
  if (tie?.link) linkRows(tie.link, account, subject, scene);
  const membership = tie?.member ? ensureMembership(tie, account, subject, scene) : undefined;
  const rows = { account, record: subject, membership };
  for (const { part, path, value } of settings) {
    if (part === "membership" && !membership) continue;
    const { row, field } = scene.fieldAt(rows[part]!, path);
    row.values.set(field, value);
  }
}

/** Makes the two paths lead to one row. An `id` cannot be set, so the other side is set to it. */
function linkRows(
  [accountPath, recordPath]: [string, string],
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): void {
  const { row, field } = scene.fieldAt(subject, recordPath);
  if (field !== "id") {
    row.values.set(field, scene.rowAt(account, accountPath));
  } else if (accountPath !== "id") {
    account.values.set(scene.fieldAt(account, accountPath).field, row);
  }
}

/** Returns undefined for a record that is only about to be made, since that has no members. */
function ensureMembership(
  grant: GrantModel,
  account: SceneRow,
  subject: SceneRow,
  scene: Scene,
): SceneRow | undefined {
  const existing = membershipOf(grant, account, subject, scene);
  if (existing) return existing;
  const { toAccount, toAnchor, anchor } = joinsOf(grant, account, subject, scene);
  if (anchor.timing === "sent") return undefined;
  const membership = scene.add(membershipFactory(grant, scene));
  membership.values.set(toAccount, account);
  membership.values.set(toAnchor, anchor);
  return membership;
}

/** A guest, before a record with each value that a public grant mentions. */
export function guestsOf(grants: GrantModel[], parties: Parties): Actor[] {
  return actorsOf(grants.filter(({ isPublic }) => isPublic), parties).map((actor) => ({
    ...actor,
    isGuest: true,
    title: actor.title.replace("an account", "a guest"),
  }));
}

/** The first grant that lets the account act on the record. It may add parents to the scene. */
export function grantFor(
  grants: GrantModel[],
  account: SceneRow | undefined,
  subject: SceneRow,
  scene: Scene,
): GrantModel | undefined {
  const valueAt = (start: SceneRow, path: string): unknown => {
    const { row, field } = scene.fieldAt(start, path);
    return field === "id" ? row : row.valueOf(field);
  };
  const has = (start: SceneRow, having: Record<string, unknown[]>): boolean =>
    Object.entries(having).every(([path, values]) => values.includes(valueAt(start, path)));
  return grants.find((grant) => {
    if (!account) return grant.isPublic && has(subject, grant.record);
    if (!has(account, grant.account) || !has(subject, grant.record)) return false;
    if (grant.link) {
      const [accountPath, recordPath] = grant.link;
      const linked = valueAt(subject, recordPath);
      if (!(linked instanceof SceneRow) || linked !== valueAt(account, accountPath)) return false;
    }
    if (!grant.member) return true;
    const membership = membershipOf(grant, account, subject, scene);
    return membership !== undefined && has(membership, grant.membership);
  });
}

/** True where the tie says that the record is the account itself, as for a profile. */
export function isOwnAccount({ tie }: Actor): boolean {
  return tie?.link?.[0] === "id" && tie.link[1] === "id";
}
