// A target is the function that a contract is about, written as `path:name` or `path:Class#member`.
import { type Place, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";

/** A target taken apart. */
export interface Target {
  /**
   * The path. It is empty where the target was given as a function whose module is not known yet.
   */
  module: string;
  /** The function or, for a member, its class or object. */
  owner: string;
  member?: string;
  /** True for `Class#member`, false for `Class.member`. */
  onInstance: boolean;
  /** Everything after the colon. */
  name: string;
}

const IDENTIFIER = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const OWNER = `(?<owner>${IDENTIFIER})`;
// A private member's name starts with a # of its own, as in `Class##secret`.
const MEMBER = `(?<separator>[#.])(?<member>#?${IDENTIFIER})`;
const TARGET = new RegExp(`^(?<module>.*):(?<name>${OWNER}(?:${MEMBER})?)$`, "su");

const LEADING_IDENTIFIER = /^[\p{L}$_][\p{L}\d$_]*/u;

/**
 * The key under which a form keeps a target that was given as a function. The symbol is registered,
 * so that copies of the library agree on it.
 */
export const TARGET_FUNCTION = Symbol.for("specproof.target");

export function parseTarget(text: unknown, place: Place): Target {
  const match = typeof text === "string" ? TARGET.exec(text) : null;
  if (!match) reject(place, "invalid_target", `${quote(String(text))} is not a target.`);
  const { module, name, owner, separator, member } = match.groups!;
  return { module, owner, member, onInstance: separator === "#", name };
}

/**
 * Completes a form whose target may be a function, and returns it. A function does not know its own
 * module, so the form gets the text `:name` for now. It also keeps the function in a hidden
 * property, from which the contract loader works out the full target.
 */
export function withTarget<Form extends { target: unknown }>(form: Form, target: unknown): Form {
  if (typeof target !== "function") return form;
  const name = LEADING_IDENTIFIER.exec(target.name)?.[0] ?? "anonymous";
  form.target = `:${name}`;
  return Object.defineProperty(form, TARGET_FUNCTION, { value: target });
}

/** The path in a target's ID. A path may have a colon, and a name never has. */
export function pathOfTarget(id: string): string {
  return id.slice(0, id.lastIndexOf(":"));
}

export function nameOfTarget(id: string): string {
  return id.slice(id.lastIndexOf(":") + 1);
}
