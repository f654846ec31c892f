// The script that runs in the session's own realm. session_realm.ts takes the class from there.
import { ProbeSession } from "./session.ts";

Object.assign(globalThis, { ProbeSession });
