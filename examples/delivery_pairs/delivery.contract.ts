import { boolean, define } from "@specproof/core";

export default define("./delivery.ts:deliver", {
  inputs: { expedited: boolean(), notify: boolean() },
  combinations: { inputs: ["expedited", "notify"], allAllowed: true },
});
