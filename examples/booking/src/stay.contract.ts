import { build } from "@specproof/core";
import { stateMachine } from "@specproof/core/generate";

export default stateMachine("./stay.ts:advance", {
  state: "stay.status",
  states: ["held", "confirmed", "checkedIn", "cancelled"],
  initial: { state: "held", of: build("./stay.ts:newStay") },
  events: {
    confirm: { from: "held", to: "confirmed" },
    checkIn: { from: "confirmed", to: "checkedIn", effects: { keyIssued: true } },
    cancel: { from: ["held", "confirmed"], to: "cancelled" },
  },
  rejected: { throws: "Cannot" },
  setup: { stay: { keyIssued: false } },
  because: "Front desk handbook, section 2",
});
