import { type Place, readFields, reject } from "../../diagnostics/fields.ts";
import { categories, COMMON_KEYS, type Domain, OUTSIDE } from "./domain.ts";

/** Any object or function. Nothing in it is read. */
export function presentDomain(form: unknown, place: Place): Domain {
  const { of = "object" } = readFields(form, [...COMMON_KEYS, "of"], place);
  if (of !== "object" && of !== "function") {
    reject(place, "invalid_contract", "a present value is an object or a function.");
  }
  return {
    ...categories([{
      name: of === "object" ? "present" : "function",
      sample: { kind: "present", of },
    }]),
    identity: ["present", of],
    classify: (value) =>
      typeof value === "function" || typeof value === of && value !== null ? 0 : OUTSIDE,
  };
}
