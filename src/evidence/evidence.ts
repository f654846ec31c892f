import type { CallSample } from "../contract/inferred/call_value.ts";
import type { Parameter } from "../contract/signature.ts";
import { frameSource } from "../diagnostics/call_site.ts";
import { type Diagnostic, diagnostic, type Source } from "../diagnostics/error.ts";
import { plural, quote } from "../diagnostics/text.ts";
import { addRejected, type Rejected, type Tally } from "../plan/tally.ts";

/** A recorded stack starts with a title line, the frame of the probe and that of the target itself. */
const LINES_BEFORE_CALLER = 3;

/**
 * Where an obligation was first exercised.
 *
 * @internal
 */
export interface FirstHit {
  /** The test file that was running. */
  test_file: string;
  /** Its innermost line on the stack, where it has one. */
  test_line?: number;
  /** The call of the target. */
  call_site?: Source;
}

/** What a run saw of one target, over all its test files. */
export class Evidence {
  /** Entries into the target, valid or not. */
  calls = 0;
  /** The hits of each exercised obligation, by its slot in the target's layout. */
  readonly hits = new Map<number, { count: number; first?: FirstHit }>();
  /** The calls that had an invalid value. */
  outside?: Rejected;
  /** The calls that had a forbidden combination. */
  forbidden?: Rejected;
  /** The calls with a value that could not be read without running the program's code. */
  unreadable?: Rejected;
  /** The target's parameters, where they could be read. */
  parameters?: Parameter[];
  /** The line of its module at which the target is defined, where that is known. */
  line?: number;
  /** A hash of its code, where that has been read. */
  codeDigest?: string;
  /** A few of its calls, if it is inferred. */
  samples?: CallSample[];
  /** True when some calls may have gone unseen, so that absence proves nothing. */
  mayHaveMissedCalls = false;

  /** Adds what one recorder counted. `firstHitOf` says where a recorded stack came from. */
  add(tally: Tally, firstHitOf?: (stack: string) => FirstHit): void {
    this.calls += tally.calls;
    // One call is often the first to hit many slots, and its stack is read only once.
    const firstHitByStack: (FirstHit | undefined)[] = [];
    for (const [slot, count, stackIndex] of tally.hits) {
      const known = this.hits.get(slot);
      if (known) {
        known.count += count;
      } else {
        firstHitByStack[stackIndex] ??= firstHitOf?.(tally.stacks[stackIndex] ?? "");
        this.hits.set(slot, { count, first: firstHitByStack[stackIndex] });
      }
    }
    this.outside = addRejected(this.outside, tally.outside);
    this.forbidden = addRejected(this.forbidden, tally.forbidden);
    this.unreadable = addRejected(this.unreadable, tally.unreadable);
  }

  /** Says which values could not be read, if any. */
  unreadableReason(target: string, source: Source): Diagnostic | undefined {
    if (!this.unreadable) return undefined;
    const calls = plural(this.unreadable.count, "call");
    const inputs = this.unreadable.inputs.map(quote).join(", ");
    const message = `In ${calls} of ${target}, ${inputs} could not be read.`;
    return diagnostic("unreadable_value", message, { target, source });
  }
}

/** Finds the test's line and the call site in a stack whose top frame is the target itself. */
export function readFirstHit(
  stack: string,
  testUrl: string,
  pathOf: (url: string) => string,
): FirstHit {
  const frames = stack.split("\n").slice(LINES_BEFORE_CALLER)
    .map(frameSource)
    .filter((frame) => frame !== undefined);
  const caller = frames.at(0);
  return {
    test_file: pathOf(testUrl),
    test_line: frames.find((frame) => pathOf(frame.path) === pathOf(testUrl))?.line,
    call_site: caller ? { path: pathOf(caller.path), line: caller.line } : undefined,
  };
}
