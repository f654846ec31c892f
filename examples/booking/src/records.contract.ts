import { record } from "@specproof/core/generate";

const store = "./store.ts:openHotel";

export const guest = record("Guest", {
  validator: "./validate.ts:validateGuest",
  store,
  fields: {
    name: {
      type: "string",
      minLength: 2,
      maxLength: 40,
      excluding: ["admin"],
      normalize: ["trim"],
    },
    email: { type: "string", format: "email", normalize: ["lowercase"], unique: true },
    age: { type: "integer", min: 18, max: 120, optional: true },
  },
});

export const room = record("Room", {
  validator: "./validate.ts:validateRoom",
  store,
  fields: {
    floor: { type: "integer", min: 0, max: 9 },
    door: { type: "string", format: /^[A-Z]\d{2}$/, unique: { scope: ["floor"] } },
    kind: { values: ["single", "double", "suite"] },
    beds: { type: "integer", min: 1, max: 4 },
  },
  conditions: [{ when: { kind: "single" }, rules: { beds: { max: 1 } } }],
});

export const booking = record("Booking", {
  validator: "./validate.ts:validateBooking",
  store,
  fields: {
    guestId: { references: "Guest", onDelete: "cascade" },
    roomId: { references: "Room", onDelete: "restrict" },
    referrerId: { references: "Guest", nullable: true, onDelete: "nullify" },
    arrival: { type: "day" },
    departure: { type: "day" },
    payment: { values: ["card", "invoice"] },
    company: { type: "string", minLength: 1, maxLength: 60, optional: true },
  },
  comparisons: [["arrival", ">=", "now"], ["departure", ">", "arrival"]],
  conditions: [{ when: { payment: "invoice" }, rules: { company: { required: true } } }],
});
