/**
 * Writes ordinary Deno tests from authored rules, and lists what it could not write. Records, state
 * machines, policies, apps and resources are declared in contract files, with the builders of this module.
 *
 * @module
 */
export type { RecordForm, WebForm } from "../sources/loaded.ts";
export type { CoverageGap, UnwrittenTarget } from "./context.ts";
export { generate, type GenerateOptions, type Generation } from "./generate.ts";
export type { GeneratedFile } from "./output_folder.ts";
export { type Permit, policy, type PolicyDeclaration } from "./policy.ts";
export { type Field, type FieldRules, record, type RecordDeclaration } from "./records/record.ts";
export { type MachineDeclaration, stateMachine, type Transition } from "./state_machine.ts";
export type { Verification } from "./verify_run.ts";
export type { Grant, Having } from "./access/grant.ts";
export type { DescribedSchema } from "./records/schema_fields.ts";
export { app, type AppDeclaration, type SignInRoute, type Statuses } from "./web/app.ts";
export {
  type Access,
  type Action,
  resource,
  type ResourceDeclaration,
  type Upload,
} from "./web/resource.ts";
