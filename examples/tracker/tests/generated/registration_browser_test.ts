// Written by specproof generate. Checksum d0da2a17e1b782a5

import { openPage } from "./browser_support.ts";
import { openTestApp } from "./test_app.ts";
import { assertCreated, derivedFrom } from "./web_support.ts";

Deno.test("GET /register stores what is entered in a browser", async () => {
  await using app = await openTestApp();
  await using page = await openPage(app);
  await page.visit("/register");
  const outcome = await page.submit({ email: "aardvark@example.com", password: "Bison 2027" });
  assertCreated(outcome, "User", {
    email: "aardvark@example.com",
    passwordHash: derivedFrom("Bison 2027"),
    role: "member",
  });
});
