// Under `node --test`, the engine's coverage is of the probed text. It is corrected before Node reads it.
import { fileURLToPath } from "node:url";
import { rewriteCoverageOfChildren } from "../../../host/inside_node.ts";
import { type CoverageProfile, withoutProbes } from "../../probing/coverage_profile.ts";
import type { Observer } from "./observer.ts";

interface CoverageFile {
  "result": CoverageProfile[];
  "source-map-cache"?: Record<string, unknown>;
}

export function correctLineCoverage(observer: Observer): void {
  rewriteCoverageOfChildren((json) => {
    let file: CoverageFile;
    try {
      file = JSON.parse(json);
    } catch {
      // Another child is still writing it, and its own exit brings it up again.
      return undefined;
    }
    file.result = file.result.map((profile) => {
      const probed = profile.url.startsWith("file:")
        ? observer.plannedText(fileURLToPath(profile.url))
        : undefined;
      const hasProbes = profile.functions.some(({ functionName }) =>
        functionName.startsWith("__specproof")
      );
      if (!probed || !hasProbes) return profile;
      delete file["source-map-cache"]?.[profile.url];
      return withoutProbes(profile, probed);
    });
    return JSON.stringify(file);
  });
}
