// The objects and collections that upset what the code does with them.
import { edge, type InputFacts, type Proposal, proposalAt } from "./input_facts.ts";
import { sizedKindsOf } from "./numbers.ts";

export function objectProposals(input: InputFacts): Proposal[] {
  const proposals: Proposal[] = [];
  const takesAnyKey = input.has("any") ||
    input.types.some((type) =>
      type.kind === "object" && type.others && type.others.kind !== "unread"
    );
  const [written] = input.usesOf(["key"], "writes_key");
  if (written && takesAnyKey) {
    proposals.push(
      proposalAt(written, "copies its keys to another object", "hazard")(edge("proto_key")),
    );
  }
  const [listed] = input.usesOf(["same"], "lists_inherited");
  if (listed && input.mayBe("object")) {
    proposals.push(
      proposalAt(listed, "lists its keys with for…in", "hazard")(edge("inherited_key")),
    );
  }
  const [dated] = input.usesOf(["same"], "reads_date");
  if (dated && input.mayBe("Date")) {
    proposals.push(proposalAt(dated, "reads it as a date", "edge")(edge("invalid_date")));
  }
  const [buffered] = input.usesOf(["same"], "reads_buffer");
  if (buffered && input.mayBe("typed_array")) {
    proposals.push(proposalAt(buffered, "reads its whole buffer", "hazard")(edge("offset_view")));
  }
  const [read] = input.usesOf(["same"], "is_indexed", "is_iterated");
  // An empty list inside an argument mostly does what a missing one does.
  if (read && input.place.isParameter) {
    const collections = sizedKindsOf(input).filter((of) => of !== "string");
    const propose = proposalAt(read, "goes through its items", "edge");
    proposals.push(...collections.map((of) => propose({ kind: "size", of, size: 0 })));
  }
  return proposals;
}
