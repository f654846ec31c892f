// Who may act on a stored record. Requests and scopes over stored rows are both judged by this.
import {
  type Fields,
  isObject,
  type Place,
  readEntries,
  readFields,
  reject,
} from "../../diagnostics/fields.ts";
import { quote } from "../../diagnostics/text.ts";
import type { RecordForm } from "../../sources/loaded.ts";
import type { FieldValue } from "../records/record.ts";

/** By field, the value or the values that it may have. */
export type Having = Record<string, FieldValue | readonly FieldValue[]>;

/** One way to be allowed. All of its parts must hold. A path may go through parents, as `project.ownerId` does. */
export interface Grant {
  /** The path to the id of the account that owns the record. */
  owner?: string;
  /** A reference of the account, and the path to a reference with the same parent, as for a team. */
  shares?: readonly [account: string, record: string];
  /** A record that refers to the account, and to this record or one of its parents. */
  member?: RecordForm | string;
  /** What that membership must have, such as a role. */
  as?: Having;
  /** Short for `account: { role }`. */
  role?: string | readonly string[];
  /** What the account must have. */
  account?: Having;
  /** What the record must have, by path. */
  when?: Having;
  /** True when guests have it too. It can then ask only for `when`. */
  public?: boolean;
  /** The requirement. */
  because?: string;
}

/** A grant after it has been read, as plain data. */
export interface GrantModel {
  /** The path from the account, and the one from the record, that must lead to one id. */
  link?: [account: string, record: string];
  /** The name of a record, in any case. */
  member?: string;
  membership: Record<string, unknown[]>;
  account: Record<string, unknown[]>;
  record: Record<string, unknown[]>;
  isPublic?: boolean;
  because?: string;
}

/** What `policy` keeps of its declaration, under this key, for a resource or a scope to read. */
export const POLICY_TERMS = Symbol.for("specproof.policy");

export interface PolicyTerms {
  permit: Fields[];
  inputNames: string[];
  scope?: { actor: string; resource: string };
}

const GRANT_KEYS = [
  "owner",
  "shares",
  "member",
  "as",
  "role",
  "account",
  "when",
  "public",
  "because",
];

export function readGrant(declared: unknown, place: Place): GrantModel {
  if (!isObject(declared)) {
    reject(
      place,
      "invalid_declaration",
      `${quote(`${declared}`)} is no grant.`,
      "In a list, write { public: true } for anyone, and {} for any account.",
    );
  }
  const {
    owner,
    shares,
    member,
    as = {},
    role,
    account = {},
    when = {},
    because,
    public: isPublic,
  } = readFields(declared, GRANT_KEYS, place);
  if (
    isPublic && Object.keys(declared).some((key) => !["public", "when", "because"].includes(key))
  ) {
    reject(
      place,
      "invalid_declaration",
      "a guest has no account, so a public grant can ask only for when.",
    );
  }
  return {
    isPublic: isPublic === true,
    link: owner === undefined ? shares as GrantModel["link"] : ["id", `${owner}`],
    member: isObject(member) ? `${member.name}` : member as string | undefined,
    membership: readHaving(as, place),
    account: readHaving({ ...account as Fields, ...role !== undefined && { role } }, place),
    record: readHaving(when, place),
    because: because as string | undefined,
  };
}

function readHaving(declared: unknown, place: Place): Record<string, unknown[]> {
  return Object.fromEntries(
    readEntries(declared, "a grant", place)
      .map(([name, given]) => [name, readPlainValues(name, given, place)]),
  );
}

function readPlainValues(name: string, given: unknown, place: Place): unknown[] {
  const values = [given].flat();
  if (values.some(isObject)) {
    reject(
      place,
      "invalid_declaration",
      `for stored records, list the values of ${quote(name)}, without not() or a partition.`,
    );
  }
  return values;
}

/**
 * The grants that a policy's permits amount to. Its first parameter is the account and its second the
 * record, unless its scope says otherwise. Any other that has properties is a membership. `fixed` gives
 * the remaining inputs, such as `action`, their values.
 */
export function grantsOfPolicy(
  { permit, inputNames, scope }: PolicyTerms,
  fixed: Fields,
  place: Place,
): GrantModel[] {
  const holders = [
    ...new Set(inputNames.filter((name) => name.includes(".")).map((name) => name.split(".")[0])),
  ];
  const { actor = holders[0], resource = holders[1] } = scope ?? {};
  return permit.flatMap(({ when = {}, same, because, cites }) => {
    const grant: GrantModel = {
      membership: {},
      account: {},
      record: {},
      because: `${because ?? cites}`,
    };
    const inside = (holder: string): string | undefined =>
      (same as string[]).find((name) => name.startsWith(`${holder}.`))?.slice(holder.length + 1);
    if (same) {
      const link = [inside(actor), inside(resource)];
      if (link.includes(undefined)) {
        reject(
          place,
          "invalid_declaration",
          `same must compare a property of ${actor} with one of ${resource}.`,
        );
      }
      grant.link = link as [string, string];
    }
    for (const [name, selector] of Object.entries(when as Fields)) {
      const [holder, ...rest] = name.split(".");
      const path = rest.join(".");
      if (!holders.includes(holder)) {
        if (!(name in fixed)) {
          reject(
            place,
            "invalid_declaration",
            `nothing says what ${quote(name)} is for this action.`,
            `Write [policy, { ${name}: … }].`,
          );
        }
        if (!readPlainValues(name, selector, place).includes(fixed[name])) return [];
        continue;
      }
      let having = grant.membership;
      if (holder === actor) having = grant.account;
      else if (holder === resource) having = grant.record;
      else grant.member = holder;
      if (path !== "") having[path] = readPlainValues(name, selector, place);
    }
    return [grant];
  });
}

/** The paths from the record that the grant reads. */
export function recordPathsOf({ link, record }: GrantModel): string[] {
  return link ? [link[1], ...Object.keys(record)] : Object.keys(record);
}

/** True when the grant asks for a tie between the account and the record, and not only for values. */
export function needsTie({ link, member }: GrantModel): boolean {
  return link !== undefined || member !== undefined;
}
