/** Every diagnostic code, with what it means and its usual remedy. */
export const CODES = {
  usage: [
    "The command line cannot be understood.",
    "Run the command with --help to see what it takes.",
  ],
  invalid_config: [
    'deno.json cannot be read, or its "specproof" key holds something that is not a flag default.',
    "Correct the file at the place named.",
  ],
  io_error: [
    "A file or folder could not be read or written.",
    "Check the path, its permissions and the free disk space, then run the command again.",
  ],
  permission_denied: [
    "SpecProof itself lacks a Deno permission that the command needs.",
    "Grant the permission named, or run with -A.",
  ],
  invalid_encoding: [
    "A file is neither UTF-8 nor UTF-16 with a byte order mark.",
    "Save the file as UTF-8.",
  ],
  invalid_json: ["A file is not valid JSON.", "Correct the file at the place named."],
  file_too_large: [
    "A file is larger than SpecProof reads.",
    "Check that it is the intended file, or split it.",
  ],
  deno_not_found: [
    "The command runs your code, which needs Deno, and there is none on PATH.",
    "Install Deno 2.9 or later, or set SPECPROOF_DENO to its path.",
  ],
  library_missing: [
    "Deno looks for npm packages in node_modules, and those that SpecProof uses are not there.",
    "Run `deno add jsr:@specproof/core` or `deno install`, or pass --node-modules-dir=none to Deno.",
  ],
  deno_too_old: [
    "The Deno that was found cannot hook module loading.",
    "Run `deno upgrade`, or set SPECPROOF_DENO to Deno 2.9 or later.",
  ],
  runtime_unsupported: [
    "A part of the runtime that observing relies on does not behave as it did.",
    "Use the latest SpecProof, or set SPECPROOF_DENO to a Deno that it supports, such as 2.9.6.",
  ],
  internal_error: [
    "SpecProof met a state that it should never reach.",
    "Report it, with the command and the output of a run with SPECPROOF_DEBUG=1.",
  ],
  no_contracts: [
    "No contract was named and none was found.",
    "To start with no contract, run `specproof test --infer MODULE`. `specproof init MODULE` writes one to edit.",
  ],
  contract_not_found: ["A named contract file does not exist.", "Check the path."],
  no_contract_exported: [
    "A contract file exports no contract.",
    "Export the result of define(…), or an array of them.",
  ],
  contract_load_failed: [
    "A contract file threw, or could not be imported.",
    "Correct the file at the place named.",
  ],
  contract_timeout: [
    "A contract file did not finish loading.",
    "Remove the endless loop or wait, or raise --load-timeout.",
  ],
  contract_permission_denied: [
    "Contracts load with read access only, and this code asked for more.",
    'Name the target with a string, as in define("./module.ts:name", …), so that no application code loads.',
  ],
  unsupported_version: [
    "A contract or report was written by a newer SpecProof.",
    "Upgrade the specproof command to the version that the project imports.",
  ],
  invalid_contract: [
    "A part of a contract has the wrong shape or type.",
    "Correct the declaration at the place named.",
  ],
  unknown_key: [
    "A declaration has a key that SpecProof does not know.",
    "Remove the key or correct its spelling.",
  ],
  invalid_target: [
    "A target is not in a form that SpecProof can observe.",
    "Write path:name, path:Class#method, path:Class.staticMethod or path:Class#constructor.",
  ],
  duplicate_target: ["Two contracts declare the same target.", "Merge them into one contract."],
  invalid_value: [
    "A value cannot be listed in a contract.",
    "Use strings, numbers, bigints, booleans, null, undefined or Symbol.for(…) symbols.",
  ],
  reversed_range: [
    "A partition's lower end is above its upper end.",
    "Write it as [lower, upper].",
  ],
  invalid_default: [
    "An input's default is outside its domain, or the domain also lists undefined.",
    "Make the default one of the input's values, and leave undefined out of them.",
  ],
  missing_reason: [
    "An exclusion or a forbid gives no reason.",
    "Say why, citing the requirement where there is one.",
  ],
  no_analyzed_inputs: ["A contract analyzes no input.", "Give at least one input a domain."],
  invalid_combinations: [
    "A combinations group is malformed.",
    "List distinct analyzed inputs, with either allAllowed: true or a non-empty forbid.",
  ],
  invalid_forbid: [
    "A forbid or a condition names an input, value or partition that is not declared.",
    "Use the input's own values, or inPartition(name) for a range.",
  ],
  incomplete_partitions: [
    "An input is combined with others, but its partitions may have gaps or overlaps.",
    "Give it partitions, with allowGaps: false and allowOverlaps: false.",
  ],
  missing_combinations: [
    "A pairwise criterion needs a combinations group on every target.",
    "Add the group, or use --criterion full-v1, which takes groups where they exist.",
  ],
  unsupported_criterion: [
    "The criterion is unknown, or cannot measure one of the grouped inputs.",
    "Use input-basics-v1, pairwise-finite-v1, pairwise-partitions-v1 or full-v1.",
  ],
  combination_limit_exceeded: [
    "The work asked for is past a row or tuple limit. SpecProof never samples or truncates.",
    "Group fewer inputs, lower the strength, or raise the limit with --max-rows N.",
  ],
  solver_limit_exceeded: [
    "The forbids are too entangled to decide within the solver's work limit.",
    "Split the group, or state the rules with fewer forbids.",
  ],
  empty_domain: [
    "An input has no valid value.",
    "List at least one value, or put the lower bound first.",
  ],
  empty_partition: ["A partition lists no value.", "Give it a value or remove it."],
  partition_gap: [
    "A valid value belongs to no partition, and gaps are not allowed.",
    "Extend a partition over it, or add one.",
  ],
  partition_overlap: [
    "A value belongs to two partitions, and overlaps are not allowed.",
    "Move the boundary so that the value has one partition. Both ends are inclusive.",
  ],
  partition_outside_domain: [
    "A partition holds values that its input does not.",
    "Shrink the partition or widen the domain.",
  ],
  unsatisfiable_combinations: [
    "The forbids leave no allowed call.",
    "Check each forbid named against its requirement.",
  ],
  unsatisfiable_condition: [
    "An input's condition holds in no allowed call.",
    "Check the condition, and the forbids named, against their requirements.",
  ],
  example_mismatch: [
    "A pattern's example does not match it.",
    "Correct the pattern or the example.",
  ],
  refinement_outside_type: [
    "A declared input admits a value that its TypeScript type does not.",
    "Narrow the input, or widen the type.",
  ],
  unsupported_type: [
    "An input's type cannot be described as a domain, and SpecProof does not guess.",
    "Declare the input yourself, or exclude it with a reason.",
  ],
  types_not_read: [
    "Reading types needs file access, which observe() and the pure library calls do not have.",
    "Use the specproof command or loadContracts(), or declare the inputs.",
  ],
  types_unavailable: [
    "The TypeScript compiler could not be loaded, or failed.",
    "Run once with access to npm, so that Deno can cache npm:typescript.",
  ],
  nothing_to_infer: [
    "No exported function or method with parameters was found.",
    "Name source files, folders or globs that export some.",
  ],
  file_exists: [
    "A file that SpecProof would create is there already.",
    "Edit it, or move it away first.",
  ],
  invalid_model: ["A PICT model is malformed.", "Correct the model at the place named."],
  unknown_value: [
    "A rule of a PICT model names a value that its parameter lacks, so no row equals it. A likely misspelling is an error, and any other value a warning.",
    "Correct the value. Of a value with aliases, rules know the first name only.",
  ],
  unknown_parameter: [
    "A rule or sub-model of a PICT model names no parameter.",
    "Correct the name, or remove the line.",
  ],
  invalid_seed_row: [
    "A file of existing rows has a column, a value or a combination that the model does not allow.",
    "Correct the row, or leave the cell empty to have it filled.",
  ],
  invalid_report: [
    "A file is not a whole SpecProof coverage report, or its parts disagree.",
    "Run specproof test again, and do not edit the report.",
  ],
  incomplete_report: [
    "A report's run did not end, or did not see every call.",
    "Fix what its incomplete_reasons, errors and findings name, then run specproof test again.",
  ],
  stale_report: [
    "A report was made from other contracts than the current ones.",
    "Run specproof test again, or name the contracts that it was made from.",
  ],
  module_not_found: [
    "A target's module does not exist.",
    "Correct the path, which is relative to the contract file.",
  ],
  target_not_found: ["The module has no such function or member.", "Correct the target's name."],
  target_reexported: [
    "The module passes the target on from another module.",
    "Name the target at the module that defines it.",
  ],
  unsupported_target: [
    "The target has no function body of its own in a local module.",
    "Name the function, method or constructor whose body receives the inputs.",
  ],
  duplicate_binding: [
    "Two targets are names of one function.",
    "Keep one contract for the function.",
  ],
  unknown_input: [
    "An input names no parameter of its target.",
    "Use a parameter's name, a name that its pattern binds, or a dotted path into one.",
  ],
  undeclared_parameter: [
    "A parameter is neither analyzed nor excluded.",
    'Give it a domain or exclude("reason"), or add otherInputs: exclude("reason").',
  ],
  unreadable_value: [
    "An analyzed value could not be known without running the program's own code.",
    "Pass plain data rather than a getter or Proxy, or exclude the input.",
  ],
  test_file_unfinished: [
    "A test file crashed while loading, was stopped or ended the process, so some calls are unknown.",
    "Fix the failure that the runner printed, then run again.",
  ],
  tests_not_run: [
    "The runner ran no test file.",
    "Fix the failure that the runner printed, or drop the flag that keeps tests from running.",
  ],
  run_interrupted: ["The run was stopped by a signal.", "Run it again to the end."],
  worker_not_observed: [
    "A Worker that can reach the target was started. Calls inside Workers are not seen.",
    "Test the target from a test file too, or leave the Worker's tests out of this run.",
  ],
  child_not_observed: [
    "The tests started a program that can reach the target, and its calls could not be seen.",
    "Start the script with Deno itself rather than through a shell or a task, or test the target from a test file too.",
  ],
  module_not_observed: [
    "The target's module was loaded in a way that SpecProof could not probe.",
    "Import it by its real path as well, or let the tests read it with --allow-read.",
  ],
  never_called: [
    "An observed test made no call to its target.",
    "Call the function that observe() hands to the test body, not the one you imported.",
  ],
  merge_conflict: [
    "Reports cannot be merged, because their contracts, criteria or sources differ, or they share a run.",
    "Merge reports that were made from one commit, with one criterion.",
  ],
  partial_report: [
    "A report covers only some of the tests, so it has gaps that the whole suite has not.",
    "Run the whole suite, or name the reports of all its shards.",
  ],
  empty_plan: [
    "No planned input is known to be exercised or missing, so a gate has nothing to judge.",
    "Give --infer modules whose inputs have types, or write a contract.",
  ],
  sources_changed: [
    "A contract file, a target module or a test file is not what it was in the report's run.",
    "Run specproof test again before you rely on the report.",
  ],
  runner_not_found: [
    "The project's test runner, or Node, is not installed.",
    "Install the project's dependencies into node_modules, or name another runner with --runner.",
  ],
  runner_unsupported: [
    "SpecProof observes deno test, Vitest 3 and later, Jest 29 and later, and node --test.",
    "If the tests also run under one of those, name it with --runner.",
  ],
  node_too_old: [
    "The Node on PATH cannot hook module loading.",
    "Put Node 22.15 or later on PATH.",
  ],
  pool_not_observed: [
    "Some tests ran outside Node, as in a browser or in workerd. Calls there are not seen.",
    "Run only the projects that use Node, as with -- --project NAME.",
  ],
  revision_not_found: [
    "A git revision was asked for, and there is no such revision, no repository, or no git.",
    "Check the name with git rev-parse. A shallow clone must fetch the revision first.",
  ],
  invalid_baseline: [
    "A file is not a baseline, or is one of another criterion.",
    "Use the baseline's criterion, or write a new one with specproof baseline.",
  ],
  new_gaps: [
    "Inputs are missing that the baseline does not accept.",
    "Add tests for them, or accept them with specproof baseline.",
  ],
  below_threshold: [
    "The share of exercised inputs is under --fail-under, or no target was called.",
    "Add tests. specproof suggest proposes the calls.",
  ],
  tests_failed: [
    "The tests failed, so no gate passes.",
    "Fix the failures that the runner printed.",
  ],
  invalid_profile: [
    "specproof.trace.ts is missing or malformed.",
    "Correct it. `specproof trace init` in an empty folder shows every key.",
  ],
  invalid_registry: [
    "The trace registry or its lock file is malformed.",
    "Correct the registry at the place named. Sync rewrites a conflicted or damaged lock file, and keeps what that had reviewed.",
  ],
  malformed_link: [
    "A link or declaration is not written as id@revision.",
    "Write an identifier of the profile's grammar, then @ and a whole number from 1. An obligation goes on with must: or must not:.",
  ],
  unknown_reference: [
    "A link names something that is not declared.",
    "Correct the link, or declare what it names.",
  ],
  superseded_reference: [
    "A link names an old revision.",
    "Review what links there against the new words, change it as they require, and only then move the link.",
  ],
  duplicate_identifier: [
    "An identifier is declared twice, or a fixture has two tests.",
    "Rename or remove one of them.",
  ],
  missing_anchor: [
    "A requirement has no anchor above it, or an obligation no requirement.",
    "Put a heading above it.",
  ],
  text_changed: [
    "A requirement's words changed and its revision did not rise, or a revision went back.",
    "If the meaning changed, raise the revision and move its links. If not, run specproof trace sync --editorial ID.",
  ],
  fingerprint_changed: [
    "A file or text is not the one that was last reviewed.",
    "Review it, raise its revision if its meaning changed, and sync.",
  ],
  malformed_fixture: [
    "A prose fixture lacks a part, or has one twice.",
    "Correct it. `specproof trace scaffold fixture` shows the form.",
  ],
  fixture_links_requirement: [
    "A fixture links to a requirement or its document.",
    "Remove the link. Claim the obligation in the fixture's test instead.",
  ],
  phase_order: [
    "Instrumentation calls its fixture out of order.",
    "Call one or more given_ methods, exactly one when_, and then the then_ and forbid_ methods.",
  ],
  oracle_mismatch: [
    "A fixture's prose, instrumentation and claims name different oracles.",
    "Give each oracle one list item, one call and one claim.",
  ],
  polarity_mismatch: [
    "An observation claims a must not, or a forbidden effect claims a must.",
    "Claim an obligation of the same polarity.",
  ],
  binding_mismatch: [
    "Instrumentation has no binding, or a binding no instrumentation.",
    "Add the missing one, or remove the other.",
  ],
  source_ownership: [
    "A source or binding does not have exactly one owner.",
    "List each file in exactly one entry of the registry.",
  ],
  handwritten_test: [
    "A test is written by hand where tests come from fixtures.",
    "Replace it with a prose fixture, or move it out of the profile's folders.",
  ],
  generated_stale: [
    "Generated tests are not what their sources give.",
    "Generate them again. Make changes in the sources.",
  ],
  generated_edited: [
    "A generated file has been edited, so it was left alone.",
    "Delete it to have it written again. To keep it as your own, remove its opening comment.",
  ],
  invalid_rule: [
    "A rule is malformed.",
    "Give it a when, one of returns, matches and throws, and a because or a cites.",
  ],
  rule_conflict: [
    "Two rules apply to one call, and it cannot meet both.",
    "Narrow one of them to what its requirement says.",
  ],
  rule_never_applies: [
    "A rule applies to no allowed call.",
    "Remove the rule, or the forbid or condition that hides it.",
  ],
  uncovered_case: [
    "A table claims to be complete, and no rule applies to some allowed call.",
    "Add a rule for it, or one with otherwise: true.",
  ],
  invalid_declaration: [
    "A record, state machine or policy is malformed.",
    "Correct it. The manual's page on generating tests has the forms.",
  ],
  unexpected_failure: [
    "A generated test failed or did not run, and not because its target is unwritten.",
    "Correct the code or, if the requirement has changed, the rule.",
  ],
  unexpected_pass: [
    "A test passed although its target is listed as unwritten.",
    "If the target is written now, run specproof generate.",
  ],
  skill_conflict: [
    "Exporting the skills would replace different content, or write through a symbolic link.",
    "Move the file away, or export to another folder. Nothing was written.",
  ],
  missing_inputs: [
    "Planned inputs were not exercised, and the run was asked to fail on that.",
    "Add tests for them, taking each expected result from a requirement.",
  ],
} as const satisfies Record<string, readonly [meaning: string, remedy: string]>;

/** A stable diagnostic code. */
export type Code = keyof typeof CODES;
