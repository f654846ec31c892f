// Starts the session in a realm of its own, and gives probed code its way into it.

import { constants, createContext, runInContext } from "node:vm";
import { capturePlatform, type Platform } from "../../contract/platform.ts";
import { PROBE_GLOBAL, type ProbeGlobal } from "../../instrument/probe_global.ts";
import type { PlanHead } from "./protocol.ts";
import type { ProbeSession, SessionHost } from "./session.ts";

// Captured before any test can stub it.
const OwnRangeError = RangeError;

export function newSession(
  head: PlanHead,
  files: Pick<SessionHost, "read" | "write">,
  platform: Platform,
): ProbeSession {
  // An ordinary context would send each use of a global through an interceptor, which is slow.
  const realm = createContext(constants.DONT_CONTEXTIFY);
  runInContext(`"use strict";${files.read(head.session!)}`, realm, { filename: "specproof" });
  return new realm.ProbeSession({ ...files, index: head.index, platform });
}

/** For a realm that has one session for all its life. */
export function startSession(
  head: PlanHead,
  files: Pick<SessionHost, "read" | "write">,
): ProbeSession {
  const session = newSession(head, files, capturePlatform(head.propertyKeys));

  const probeGlobal: ProbeGlobal = {
    enterOf: (firstTarget, position) => session.enterOf(firstTarget, position),
    unreadable: session.unreadable,
    asOwnError: (error) => error.name === "RangeError" ? new OwnRangeError(error.message) : error,
  };
  Object.defineProperty(globalThis, PROBE_GLOBAL, { value: probeGlobal });
  return session;
}
