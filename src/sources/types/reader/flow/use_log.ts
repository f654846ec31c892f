// Collects the summary of one function, without repeats and within bounds.
import type { ts } from "../typescript.ts";
import {
  distinctFlows,
  type FieldStore,
  type Flow,
  type FlowBinding,
  type Meeting,
  type Operation,
  placedAt,
  substitute,
  type Summary,
  type Use,
} from "./flows.ts";

const MOST_USES = 600;
const MOST_MEETINGS = 60;
const MOST_STORES = 80;

export class UseLog implements Summary {
  readonly uses: Use[] = [];
  readonly meetings: Meeting[] = [];
  readonly stores: FieldStore[] = [];
  readonly returns: Flow[] = [];
  readonly #known = new Set<string>();

  /** Returns the uses, even those that were known. What is only inside the value is not used. */
  add(flows: Flow[], operation: Operation, node: ts.Node): Use[] {
    const isUsed = (flow: Flow): boolean => flow.at.length === 0 || operation.kind === "hands_on";
    const uses = flows.filter(isUsed).map(({ path, relation, isInOneCase }) => ({
      path,
      relation,
      isInOneCase,
      operation,
      node,
    }));
    for (const use of uses) {
      if (this.uses.length < MOST_USES && this.#isNew(keyOf(use))) this.uses.push(use);
    }
    return uses;
  }

  /** Notes that each of some uses decides a condition together with each of some others. */
  addMeetings(firsts: Use[], seconds: Use[], node: ts.Node): void {
    for (const first of firsts) {
      for (const second of seconds) {
        const areTwoInputs = first.relation === "same" && second.relation === "same" &&
          `${first.path}` !== `${second.path}`;
        if (!areTwoInputs || this.meetings.length >= MOST_MEETINGS) continue;
        if (this.#isNew(keyOf(first) + keyOf(second))) {
          this.meetings.push({ uses: [first, second], node });
        }
      }
    }
  }

  addStores(flows: Flow[], owner: ts.ClassLikeDeclaration, field: string): void {
    for (const flow of flows) {
      if (this.stores.length < MOST_STORES) this.stores.push({ flow, owner, field });
    }
  }

  /** Takes over what a helper does with the flows that it is given. Returns those of its result. */
  addHelper(helper: Summary, binding: FlowBinding): Flow[] {
    const adopt = (use: Use): Use[] =>
      binding.has(use.path[0]) ? this.add(substitute(use, binding), use.operation, use.node) : [];
    const moved = (flow: Flow): Flow[] => placedAt(substitute(flow, binding), ...flow.at);
    for (const use of helper.uses) adopt(use);
    for (const { uses: [first, second], node } of helper.meetings) {
      this.addMeetings(adopt(first), adopt(second), node);
    }
    for (const { flow, owner, field } of helper.stores) this.addStores(moved(flow), owner, field);
    return distinctFlows(helper.returns.flatMap(moved));
  }

  #isNew(key: string): boolean {
    if (this.#known.has(key)) return false;
    this.#known.add(key);
    return true;
  }
}

function keyOf({ path, relation, operation }: Use): string {
  let key = `${path}|${relation}|${operation.kind}`;
  if ("constant" in operation && operation.constant) {
    key += `|${typeof operation.constant.value} ${String(operation.constant.value)}`;
  }
  if ("operator" in operation) key += `|${operation.operator}`;
  if ("name" in operation) key += `|${operation.name}`;
  return key;
}
