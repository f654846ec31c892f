import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { categoryDomainParts, COMMON_KEYS, type Domain, OUTSIDE } from "./domain.ts";

const ONLY_CELL = 0;

/** Any object or function, or with `of: "function"` any function. Nothing in it is read. */
export function presentDomain(form: unknown, place: Place): Domain {
  const { of = "object" } = readFields(form, [...COMMON_KEYS, "of"], place);
  if (of !== "object" && of !== "function") {
    reject(place, "invalid_contract", "a present value is an object or a function.");
  }
  const takesObjects = of === "object";
  const name = takesObjects ? "present" : "function";
  return {
    ...categoryDomainParts([{ name, sample: { kind: "present", of } }]),
    identity: ["present", of],
    classify(value): number {
      if (typeof value === "function") return ONLY_CELL;
      return takesObjects && typeof value === "object" && value !== null ? ONLY_CELL : OUTSIDE;
    },
  };
}
