// Puts the plan file together. protocol.ts describes it, and host/inside_tests.ts reads it.

import { type CompiledContract, propertyKeysOf } from "../../contract/compiled.ts";
import { HEAD_LENGTH_DIGITS } from "../../host/run_files.ts";
import { urlOf } from "../../host/paths.ts";
import type { Criterion } from "../../plan/criteria.ts";
import type { ProbedModule } from "./instrumenter.ts";
import { type ModuleEntry, pathKey, type PlanHead, type Section } from "./protocol.ts";

export interface PlannedModule {
  /** Its real path, and then each link to it that is known. */
  paths: string[];
  contracts: CompiledContract[];
  /** Absent when it could not be read. If it loads all the same, it does so without probes. */
  probed?: ProbedModule;
  /** The content of its file, where something imports it as text or bytes. */
  data?: Uint8Array;
}

export interface PlanContent {
  criterion: Criterion;
  modules: PlannedModule[];
  plainTestFiles: PlanHead["plainTestFiles"];
  sessionScript: string;
}

const UNREAD: ProbedModule = {
  plainCode: "",
  probedCode: "",
  splices: [],
  matches: [],
  hasModuleSyntax: true,
};

/** Returns the parts of the file, in order. */
export function planFileParts(content: PlanContent): Uint8Array[] {
  const { criterion, modules, plainTestFiles, sessionScript } = content;
  const sections = new Sections();
  const importedAsData: PlanHead["importedAsData"] = {};
  const entries = modules.map(({ paths, contracts, probed = UNREAD, data }): ModuleEntry => {
    const keys = [...new Set(paths)].map((path) => pathKey(urlOf(path)));
    if (data) {
      const section = sections.add(dataUrlOf(data));
      for (const key of keys) importedAsData[key] = section;
    }
    return {
      keys,
      firstTarget: contracts[0].id,
      code: sections.add(probed.plainCode + probed.probedCode),
      plainLength: probed.plainCode.length,
      hasModuleSyntax: probed.hasModuleSyntax,
      mapping: probed.map
        ? sections.add(JSON.stringify({ map: probed.map, splices: probed.splices }))
        : undefined,
      contracts: sections.add(contracts.map(({ form }) => JSON.stringify(form)).join("\n")),
    };
  });
  const propertyKeys = modules.flatMap(({ contracts }) => contracts.flatMap(propertyKeysOf));
  const head: PlanHead = {
    plainTestFiles,
    session: modules.length > 0 ? sections.add(sessionScript) : undefined,
    index: sections.add(JSON.stringify({ criterion, modules: entries })),
    propertyKeys: [...new Set(propertyKeys)],
    importedAsData,
  };
  const headBytes = ENCODER.encode(JSON.stringify(head));
  const headLength = `${headBytes.length}`.padStart(HEAD_LENGTH_DIGITS);
  return [ENCODER.encode(headLength), headBytes, ...sections.parts];
}

function dataUrlOf(bytes: Uint8Array): string {
  const escapes = Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`);
  return `data:text/plain;charset=utf-8,${escapes.join("")}`;
}

const ENCODER = new TextEncoder();

class Sections {
  readonly parts: Uint8Array[] = [];
  #length = 0;

  add(text: string): Section {
    const bytes = ENCODER.encode(text);
    const section: Section = [this.#length, bytes.length];
    this.parts.push(bytes);
    this.#length += bytes.length;
    return section;
  }
}
