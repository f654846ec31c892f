import type { Layout } from "../plan/layout.ts";
import { DistinctionRecorder } from "./distinction_recorder.ts";
import { type CallRecorder, type FirstCallListener, Recorder } from "./recorder.ts";

/** The recorder that fits a target's plan. */
export function recorderFor(layout: Layout, listener?: FirstCallListener): CallRecorder {
  return layout.distinctions
    ? new DistinctionRecorder(layout, listener)
    : new Recorder(layout, listener);
}
