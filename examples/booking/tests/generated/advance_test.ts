// Written by specproof generate. Checksum 7e8d5f798c5aa4cb

import { advance, newStay } from "../../src/stay.ts";
import { assertFails, assertMatches } from "./support.ts";

// Because: Front desk handbook, section 2
Deno.test('advance starts in "held"', async () => {
  assertMatches(await newStay(), { status: "held" });
});

// Because: Front desk handbook, section 2
Deno.test('advance matches { status: "confirmed" } for stay.status="held", event="confirm"', async () => {
  assertMatches(await advance({ keyIssued: false, status: "held" }, "confirm"), {
    status: "confirmed",
  });
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="confirmed", event="confirm"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "confirmed" }, "confirm"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="checkedIn", event="confirm"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "checkedIn" }, "confirm"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="cancelled", event="confirm"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "cancelled" }, "confirm"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance matches { keyIssued: true, status: "checkedIn" } for stay.status="confirmed", event="checkIn"', async () => {
  assertMatches(await advance({ keyIssued: false, status: "confirmed" }, "checkIn"), {
    keyIssued: true,
    status: "checkedIn",
  });
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="held", event="checkIn"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "held" }, "checkIn"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="checkedIn", event="checkIn"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "checkedIn" }, "checkIn"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="cancelled", event="checkIn"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "cancelled" }, "checkIn"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance matches { status: "cancelled" } for stay.status="held", event="cancel"', async () => {
  assertMatches(await advance({ keyIssued: false, status: "held" }, "cancel"), {
    status: "cancelled",
  });
});

// Because: Front desk handbook, section 2
Deno.test('advance matches { status: "cancelled" } for stay.status="confirmed", event="cancel"', async () => {
  assertMatches(await advance({ keyIssued: false, status: "confirmed" }, "cancel"), {
    status: "cancelled",
  });
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="checkedIn", event="cancel"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "checkedIn" }, "cancel"), "Cannot");
});

// Because: Front desk handbook, section 2
Deno.test('advance throws "Cannot" for stay.status="cancelled", event="cancel"', async () => {
  await assertFails(() => advance({ keyIssued: false, status: "cancelled" }, "cancel"), "Cannot");
});
