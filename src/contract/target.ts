import { type Place, reject } from "../diagnostics/fields.ts";
import { quote } from "../diagnostics/text.ts";

/** A target taken apart. */
export interface Target {
  /** Empty for a function target that no command has resolved yet. */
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
const TARGET = new RegExp(`^(.*):((${IDENTIFIER})(?:([#.])(#?${IDENTIFIER}))?)$`, "su");

/** Where `define` keeps a function target. Registered, so that copies of the library agree. */
export const TARGET_FUNCTION = Symbol.for("specproof.target");

export function parseTarget(text: unknown, place: Place): Target {
  const match = typeof text === "string" ? TARGET.exec(text) : null;
  if (!match) reject(place, "invalid_target", `${quote(String(text))} is not a target.`);
  const [, module, name, owner, separator, member] = match;
  return { module, owner, member, onInstance: separator === "#", name };
}

/** A function does not know its module, so it rides along for the loader to name. */
export function withTarget<Form extends { target: unknown }>(form: Form, target: unknown): Form {
  if (typeof target !== "function") return form;
  form.target = `:${/^[\p{L}$_][\p{L}\d$_]*/u.exec(target.name) ?? "anonymous"}`;
  return Object.defineProperty(form, TARGET_FUNCTION, { value: target });
}
