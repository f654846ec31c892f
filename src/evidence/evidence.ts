import type { Parameter } from "../contract/signature.ts";
import { frameSource } from "../diagnostics/call_site.ts";
import { type Diagnostic, diagnostic, type Source } from "../diagnostics/error.ts";
import { plural, quote } from "../diagnostics/text.ts";
import { addRejected, type Rejected, type Tally } from "../plan/tally.ts";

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
  calls = 0;
  readonly hits = new Map<number, { count: number; first?: FirstHit }>();
  outside?: Rejected;
  forbidden?: Rejected;
  unreadable?: Rejected;
  parameters?: Parameter[];
  line?: number;
  /** True when some calls may have gone unseen, so that absence proves nothing. */
  partial = false;

  add(tally: Tally, firstHitOf?: (stack: string) => FirstHit): void {
    this.calls += tally.calls;
    const firstHits: (FirstHit | undefined)[] = [];
    for (const [slot, count, stack] of tally.hits) {
      const known = this.hits.get(slot);
      if (known) known.count += count;
      else {
        this.hits.set(slot, {
          count,
          first: firstHits[stack] ??= firstHitOf?.(tally.stacks[stack]),
        });
      }
    }
    this.outside = addRejected(this.outside, tally.outside);
    this.forbidden = addRejected(this.forbidden, tally.forbidden);
    this.unreadable = addRejected(this.unreadable, tally.unreadable);
  }

  /** Says which values could not be read, if any. */
  unreadableReason(target: string, source: Source): Diagnostic | undefined {
    if (!this.unreadable) return undefined;
    const { count, inputs } = this.unreadable;
    const message = `In ${plural(count, "call")} of ${target}, ${
      inputs.map(quote).join(", ")
    } could not be read.`;
    return diagnostic("unreadable_value", message, { target, source });
  }
}

/** Reads a stack whose top frame is the target itself. */
export function readFirstHit(
  stack: string,
  testUrl: string,
  display: (url: string) => string,
): FirstHit {
  const frames = stack.split("\n").slice(2).flatMap((frame) => frameSource(frame) ?? []);
  return {
    test_file: display(testUrl),
    test_line: frames.find((frame) => frame.path === testUrl)?.line,
    call_site: frames[0] && { path: display(frames[0].path), line: frames[0].line },
  };
}
