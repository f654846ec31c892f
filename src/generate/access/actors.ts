// The accounts that some grants tell apart, and whether each is allowed.
import { reject } from "../../diagnostics/fields.ts";
import { enumValuesOf } from "../records/compile_record.ts";
import type { RecordFactory } from "../records/factory.ts";
import { type FieldModel, showFieldValue } from "../records/model.ts";
import { type GrantModel, needsTie } from "./grant.ts";
import { factoryNamed, referencesTo, resolvePath, type Scene, SceneRow } from "./scene.ts";

type Part = "account" | "record" | "membership";

/** An account, and how it stands to the record that it acts on. */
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
  const ties = [
    ...new Map(
      grants.filter(needsTie).map((grant) => [JSON.stringify([grant.link, grant.member]), grant]),
    ).values(),
  ];
  return [...ties, undefined].flatMap((tie) => {
    let actors: Actor[] = [{
      title: titleOfTie(tie, ties),
      tie,
      nearMiss: tie ? undefined : grants.find(({ member }) => member),
      settings: [],
    }];
    for (const part of ["membership", "account", "record"] as const) {
      if (part === "membership" && !tie?.member) continue;
      const speaking = part === "membership"
        ? grants.filter(({ member }) => member === tie!.member)
        : grants;
      const start = part === "membership" ? membershipFactory(tie!, parties.scene) : parties[part];
      for (const path of new Set(speaking.flatMap((grant) => Object.keys(grant[part])))) {
        const { owner, field } = resolvePath(start, path, parties.scene.place);
        if (!field || field.references) {
          reject(
            parties.scene.place,
            "invalid_declaration",
            `${path} is an id, which only owner or shares can speak of.`,
          );
        }
        const values = valuesToTry(
          owner,
          field,
          speaking.flatMap((grant) => grant[part][path] ?? []),
          parties.scene,
        );
        const words =
          { membership: `as ${path}`, account: `with ${path}`, record: `where ${path} is` }[part];
        actors = actors.flatMap((actor) =>
          values.map((value) => ({
            ...actor,
            title: `${actor.title} ${words} ${showFieldValue(field, value)}`,
            settings: [...actor.settings, { part, path, value }],
          }))
        );
      }
    }
    return actors;
  });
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
    const [member, ofAccount, ofSubject] = [factory, account.factory, subject.factory].map((
      { record },
    ) => record.name);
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
  if (tie?.link) {
    const { row, field } = scene.fieldAt(subject, tie.link[1]);
    if (field !== "id") row.values.set(field, scene.rowAt(account, tie.link[0]));
    else if (tie.link[0] !== "id") {
      account.values.set(scene.fieldAt(account, tie.link[0]).field, row);
    }
  }
  let membership = tie?.member ? membershipOf(tie, account, subject, scene) : undefined;
  if (tie?.member && !membership) {
    const { toAccount, toAnchor, anchor } = joinsOf(tie, account, subject, scene);
    // A record that is only about to be made has no members.
    if (anchor.timing === "sent") {
      return arrangeActor(
        {
          title: "",
          settings: settings.filter(({ part }) => part !== "membership"),
        },
        account,
        subject,
        scene,
      );
    }
    membership = scene.add(membershipFactory(tie, scene));
    membership.values.set(toAccount, account).set(toAnchor, anchor);
  }
  for (const { part, path, value } of settings) {
    const { row, field } = scene.fieldAt(
      { account, record: subject, membership: membership! }[part],
      path,
    );
    row.values.set(field, value);
  }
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
    const linked = grant.link && valueAt(subject, grant.link[1]);
    if (
      grant.link && (!(linked instanceof SceneRow) || linked !== valueAt(account, grant.link[0]))
    ) return false;
    const membership = grant.member ? membershipOf(grant, account, subject, scene) : undefined;
    return !grant.member || (membership !== undefined && has(membership, grant.membership));
  });
}

/** True where the tie says that the record is the account itself, as for a profile. */
export function isOwnAccount({ tie }: Actor): boolean {
  return tie?.link?.[0] === "id" && tie.link[1] === "id";
}
