import { basename, dirname } from "node:path";
import { contractCode } from "../codegen/contract_code.ts";
import type { ContractForm } from "../contract/form.ts";
import { nameOfTarget } from "../contract/target.ts";
import { type DocumentHeader, documentHeader } from "../diagnostics/document.ts";
import { fail } from "../diagnostics/error.ts";
import { VERSION } from "../diagnostics/version.ts";
import { absolutePath, createFile, linkStatOf, realPath, statOf } from "../host/files.ts";
import { formatFiles } from "../host/format.ts";
import { canImportFrom } from "../host/module_graph.ts";
import { displayPath, MODULE_ENDING } from "../host/paths.ts";
import type { PlacedContract } from "./loaded.ts";
import { draftContract } from "./types/contracts.ts";
import { withTypes } from "./types/read_types.ts";

const PACKAGE_NAME = "@specproof/core";

/** The result of {@linkcode initContract}. */
export interface InitResult extends DocumentHeader<"init"> {
  /** The file that was written. */
  path: string;
  /** The targets that it declares. */
  targets: string[];
}

/**
 * Writes the inferred contracts of a module to NAME.contract.ts beside it. It never overwrites.
 *
 * @example
 * ```ts
 * import { initContract } from "@specproof/core/project";
 *
 * const folder = Deno.makeTempDirSync();
 * Deno.writeTextFileSync(`${folder}/fee.ts`, "export const fee = (express: boolean) => +express;");
 * console.log((await initContract(`${folder}/fee.ts`)).targets);
 * Deno.removeSync(folder, { recursive: true });
 * ```
 */
export async function initContract(module: string): Promise<InitResult> {
  if (statOf(module)?.isDirectory || !MODULE_ENDING.test(module)) {
    fail("usage", `${module} is not a source file.`, { remedy: "Name one module." });
  }
  const path = module.replace(MODULE_ENDING, ".contract.ts");
  if (linkStatOf(path)) fail("file_exists", `${path} exists already.`, { path });

  const folder = realPath(dirname(absolutePath(module)));
  // Deno takes a while to say which import works here, so the file is printed with both meanwhile.
  const [draft, isMapped] = await Promise.all([
    draftContracts(module, folder),
    canImportFrom(folder, PACKAGE_NAME),
  ]);
  createFile(path, isMapped ? draft.withMappedImport : draft.withRegistryImport);
  return { ...documentHeader("init"), path, targets: draft.targets };
}

/** The formatted text of a contract file, for each way to import the package. */
interface Draft {
  targets: string[];
  withMappedImport: string;
  withRegistryImport: string;
}

async function draftContracts(module: string, folder: string): Promise<Draft> {
  const inferred = await withTypes([], { infer: [module] }, [], draftContract);
  const contracts = inferred.filter(({ form }) => hasDescribedInput(form));
  if (contracts.length === 0) {
    fail("nothing_to_infer", `No input of ${basename(module)} has a type that can be described.`, {
      remedy: "Write its contract by hand.",
    });
  }
  const forms = contracts.map((contract) => withTargetRelativeTo(folder, contract));
  const { head, body } = contractCode(forms);
  const texts = new Map([
    ["mapped_head.ts", head(PACKAGE_NAME)],
    ["registry_head.ts", head(`jsr:${PACKAGE_NAME}@^${VERSION}`)],
    ["body.ts", body],
  ]);
  const formatted = await formatFiles(texts, folder);
  return {
    targets: contracts.map(({ form }) => form.target),
    withMappedImport: formatted.get("mapped_head.ts")! + formatted.get("body.ts")!,
    withRegistryImport: formatted.get("registry_head.ts")! + formatted.get("body.ts")!,
  };
}

function hasDescribedInput({ inputs }: ContractForm): boolean {
  return Object.values(inputs).some(({ kind }) => kind !== "excluded");
}

/** In a contract file, a target's path is relative to that file and not to the project root. */
function withTargetRelativeTo(folder: string, { form, modulePath }: PlacedContract): ContractForm {
  const path = displayPath(folder, modulePath);
  const name = nameOfTarget(form.target);
  return { ...form, target: `${path.startsWith("../") ? path : `./${path}`}:${name}` };
}
