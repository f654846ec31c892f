import { oneOf } from "@specproof/core";
import { policy } from "@specproof/core/generate";
import { booking } from "./records.contract.ts";

export default policy("./access.ts:canView", {
  inputs: {
    "user.role": oneOf(["guest", "clerk"]),
    "user.id": oneOf([1, 2]),
    "booking.guestId": oneOf([1, 2]),
  },
  permit: [
    { when: { "user.role": "clerk" }, because: "Clerks see every booking" },
    { same: ["user.id", "booking.guestId"], because: "Guests see their own" },
  ],
  denied: "Other bookings are private",
  scope: { target: "./access.ts:visibleBookings", actor: "user", resource: "booking" },
  setup: { booking },
});
