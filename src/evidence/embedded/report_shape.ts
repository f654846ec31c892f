// Written by `deno task embed`. Do not edit.
export const REPORT_SHAPE = {
 "Report": {
  "type": "object",
  "properties": {
   "run_id": {
    "type": "string"
   },
   "merged_runs": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "completion": {
    "enum": [
     "running",
     "completed",
     "incomplete"
    ]
   },
   "integrity": {
    "type": "boolean"
   },
   "tests_passed": {
    "anyOf": [
     {
      "type": "null"
     },
     {
      "const": false
     },
     {
      "const": true
     }
    ]
   },
   "contract_digest": {
    "anyOf": [
     {
      "type": "null"
     },
     {
      "type": "string"
     }
    ]
   },
   "criterion": {
    "$ref": "Criterion"
   },
   "evidence_mode": {
    "const": "obligation_hits"
   },
   "replay": {
    "const": false
   },
   "obligation_count": {
    "type": "number"
   },
   "exercised_count": {
    "type": "number"
   },
   "missing_count": {
    "type": "number"
   },
   "not_observed_count": {
    "type": "number"
   },
   "unknown_count": {
    "type": "number"
   },
   "completion_percent": {
    "anyOf": [
     {
      "type": "null"
     },
     {
      "type": "number"
     }
    ]
   },
   "incomplete_reasons": {
    "type": "array",
    "items": {
     "$ref": "Diagnostic"
    }
   },
   "unknown_reasons": {
    "type": "array",
    "items": {
     "$ref": "Diagnostic"
    }
   },
   "findings": {
    "type": "array",
    "items": {
     "$ref": "Finding"
    }
   },
   "scope": {
    "$ref": "RunScope"
   },
   "fingerprints": {
    "type": "object",
    "additionalProperties": {
     "type": "string"
    }
   },
   "calls": {
    "type": "object",
    "additionalProperties": {
     "type": "number"
    }
   },
   "targets": {
    "type": "array",
    "items": {
     "$ref": "TargetSummary"
    }
   },
   "outside_domain": {
    "type": "object",
    "additionalProperties": {
     "$ref": "Rejected"
    }
   },
   "outside_combinations": {
    "type": "object",
    "additionalProperties": {
     "$ref": "Rejected"
    }
   },
   "unmeasured_groups": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "contracts": {
    "type": "array",
    "items": {
     "$ref": "ContractForm"
    }
   },
   "excluded_pairs": {
    "type": "array",
    "items": {
     "$ref": "ExcludedPair"
    }
   },
   "obligations": {
    "type": "array",
    "items": {
     "$ref": "CoverageRow"
    }
   },
   "missing": {
    "type": "array",
    "items": {
     "$ref": "CoverageRow"
    }
   },
   "exercised": {
    "type": "array",
    "items": {
     "$ref": "CoverageRow"
    }
   },
   "schema_version": {
    "const": 1
   },
   "specproof_version": {
    "type": "string"
   },
   "kind": {
    "const": "coverage"
   },
   "errors": {
    "type": "array",
    "items": {
     "$ref": "Diagnostic"
    }
   }
  },
  "required": [
   "run_id",
   "completion",
   "integrity",
   "tests_passed",
   "contract_digest",
   "criterion",
   "evidence_mode",
   "replay",
   "obligation_count",
   "exercised_count",
   "missing_count",
   "not_observed_count",
   "unknown_count",
   "completion_percent",
   "incomplete_reasons",
   "findings",
   "scope",
   "fingerprints",
   "calls",
   "targets",
   "outside_domain",
   "outside_combinations",
   "unmeasured_groups",
   "contracts",
   "excluded_pairs",
   "obligations",
   "missing",
   "exercised",
   "schema_version",
   "specproof_version",
   "kind",
   "errors"
  ]
 },
 "Criterion": {
  "enum": [
   "input-basics-v1",
   "pairwise-finite-v1",
   "pairwise-partitions-v1",
   "full-v1"
  ]
 },
 "Diagnostic": {
  "type": "object",
  "properties": {
   "code": {
    "type": "string"
   },
   "message": {
    "type": "string"
   },
   "remedy": {
    "type": "string"
   },
   "path": {
    "type": "string"
   },
   "source": {
    "$ref": "Source"
   },
   "target": {
    "type": "string"
   }
  },
  "required": [
   "code",
   "message",
   "remedy"
  ]
 },
 "Finding": {
  "type": "object",
  "properties": {
   "code": {
    "type": "string"
   },
   "message": {
    "type": "string"
   },
   "remedy": {
    "type": "string"
   },
   "target": {
    "type": "string"
   },
   "input": {
    "type": "string"
   },
   "inputs": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "partitions": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "witness": {
    "anyOf": [
     {
      "type": "object",
      "properties": {
       "kind": {
        "enum": [
         "string",
         "bigint",
         "symbol",
         "integer"
        ]
       },
       "value": {
        "type": "string"
       }
      },
      "required": [
       "kind",
       "value"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "number"
       },
       "value": {
        "anyOf": [
         {
          "type": "number"
         },
         {
          "const": "NaN"
         },
         {
          "const": "Infinity"
         },
         {
          "const": "-Infinity"
         },
         {
          "const": "-0"
         }
        ]
       }
      },
      "required": [
       "kind",
       "value"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "boolean"
       },
       "value": {
        "type": "boolean"
       }
      },
      "required": [
       "kind",
       "value"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "null"
       },
       "value": {
        "type": "null"
       }
      },
      "required": [
       "kind",
       "value"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "undefined"
       }
      },
      "required": [
       "kind"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "date"
       },
       "value": {
        "type": "string"
       }
      },
      "required": [
       "kind",
       "value"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "sized"
       },
       "of": {
        "type": "string"
       },
       "size": {
        "type": "number"
       },
       "item": {
        "$ref": "ExactValue"
       }
      },
      "required": [
       "kind",
       "of",
       "size"
      ]
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "present"
       },
       "of": {
        "enum": [
         "object",
         "function"
        ]
       }
      },
      "required": [
       "kind",
       "of"
      ]
     },
     {
      "$ref": "PartitionValue"
     },
     {
      "type": "object",
      "properties": {
       "kind": {
        "const": "category"
       },
       "name": {
        "type": "string"
       }
      },
      "required": [
       "kind",
       "name"
      ]
     },
     {
      "type": "array",
      "items": {
       "$ref": "TypedValue"
      }
     },
     {
      "type": "object",
      "additionalProperties": {
       "$ref": "TypedValue"
      }
     }
    ]
   },
   "sources": {
    "type": "array",
    "items": {
     "$ref": "Source"
    }
   }
  },
  "required": [
   "code",
   "message",
   "remedy",
   "target",
   "witness",
   "sources"
  ]
 },
 "RunScope": {
  "type": "object",
  "properties": {
   "targets": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "declaration_sources": {
    "type": "object",
    "properties": {
     "specifications": {
      "type": "array",
      "items": {
       "type": "string"
      }
     },
     "inferred": {
      "type": "array",
      "items": {
       "type": "string"
      }
     },
     "excluded": {
      "type": "array",
      "items": {
       "type": "string"
      }
     }
    },
    "required": [
     "specifications"
    ]
   },
   "unmeasured_records": {
    "type": "array",
    "items": {
     "$ref": "UnmeasuredRecord"
    }
   },
   "method_identity": {
    "const": "direct_owner_definition"
   },
   "runtime": {
    "type": "object",
    "properties": {
     "name": {
      "enum": [
       "deno",
       "node"
      ]
     },
     "version": {
      "type": "string"
     },
     "runner": {
      "type": "string"
     }
    },
    "required": [
     "name",
     "version"
    ]
   },
   "arguments": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "partial": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "filter": {
    "anyOf": [
     {
      "type": "null"
     },
     {
      "type": "string"
     }
    ]
   },
   "test_files": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "window": {
    "enum": [
     "deno_test_run",
     "test_run"
    ]
   },
   "input_semantics": {
    "const": "effective_bound_values"
   },
   "argument_presence": {
    "const": "not_observed"
   },
   "completeness_scope": {
    "const": "analyzed_inputs"
   },
   "input_scope": {
    "type": "array",
    "items": {
     "$ref": "InputScope"
    }
   }
  },
  "required": [
   "targets",
   "declaration_sources",
   "runtime",
   "arguments",
   "filter",
   "test_files",
   "window",
   "input_semantics",
   "argument_presence",
   "completeness_scope",
   "input_scope"
  ]
 },
 "TargetSummary": {
  "type": "object",
  "properties": {
   "target": {
    "type": "string"
   },
   "calls": {
    "type": "number"
   },
   "completion_percent": {
    "anyOf": [
     {
      "type": "null"
     },
     {
      "type": "number"
     }
    ]
   },
   "calls_unknown": {
    "const": true
   },
   "line": {
    "type": "number"
   },
   "code_digest": {
    "type": "string"
   },
   "parameters": {
    "type": "array",
    "items": {
     "$ref": "Parameter"
    }
   },
   "samples": {
    "type": "array",
    "items": {
     "$ref": "CallSample"
    }
   }
  },
  "required": [
   "target",
   "calls",
   "completion_percent"
  ]
 },
 "Rejected": {
  "type": "object",
  "properties": {
   "count": {
    "type": "number"
   },
   "inputs": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "witness": {
    "anyOf": [
     {
      "type": "object",
      "additionalProperties": {
       "$ref": "Sample"
      }
     },
     {
      "const": "invalid_tuple"
     }
    ]
   }
  },
  "required": [
   "count",
   "inputs"
  ]
 },
 "ContractForm": {
  "type": "object",
  "properties": {}
 },
 "ExcludedPair": {
  "type": "object",
  "properties": {
   "target": {
    "type": "string"
   },
   "inputs": {
    "type": "object",
    "additionalProperties": {
     "$ref": "TypedValue"
    }
   },
   "reason": {
    "const": "no_allowed_completion"
   },
   "because": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "sources": {
    "type": "array",
    "items": {
     "$ref": "Source"
    }
   }
  },
  "required": [
   "target",
   "inputs",
   "reason",
   "because",
   "sources"
  ]
 },
 "CoverageRow": {
  "type": "object",
  "properties": {
   "status": {
    "enum": [
     "not_observed",
     "exercised",
     "unknown"
    ]
   },
   "hits": {
    "type": "number"
   },
   "first_hit": {
    "$ref": "FirstHit"
   },
   "id": {
    "type": "string"
   },
   "target": {
    "type": "string"
   },
   "input": {
    "type": "string"
   },
   "value": {
    "$ref": "TypedValue"
   },
   "inputs": {
    "type": "object",
    "additionalProperties": {
     "$ref": "TypedValue"
    }
   },
   "reasons": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "because": {
    "type": "string"
   },
   "sources": {
    "type": "array",
    "items": {
     "$ref": "Source"
    }
   },
   "inferred": {
    "const": true
   }
  },
  "required": [
   "status",
   "hits",
   "id",
   "target",
   "reasons",
   "sources"
  ]
 },
 "Source": {
  "type": "object",
  "properties": {
   "path": {
    "type": "string"
   },
   "line": {
    "type": "number"
   },
   "column": {
    "type": "number"
   },
   "kind": {
    "type": "string"
   }
  },
  "required": [
   "path",
   "line"
  ]
 },
 "ExactValue": {
  "anyOf": [
   {
    "type": "object",
    "properties": {
     "kind": {
      "enum": [
       "string",
       "bigint",
       "symbol",
       "integer"
      ]
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "number"
     },
     "value": {
      "anyOf": [
       {
        "type": "number"
       },
       {
        "const": "NaN"
       },
       {
        "const": "Infinity"
       },
       {
        "const": "-Infinity"
       },
       {
        "const": "-0"
       }
      ]
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "boolean"
     },
     "value": {
      "type": "boolean"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "null"
     },
     "value": {
      "type": "null"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "undefined"
     }
    },
    "required": [
     "kind"
    ]
   }
  ]
 },
 "PartitionValue": {
  "type": "object",
  "properties": {
   "kind": {
    "const": "partition"
   },
   "name": {
    "type": "string"
   },
   "lower": {
    "type": "string"
   },
   "upper": {
    "type": "string"
   },
   "lower_open": {
    "const": true
   },
   "upper_open": {
    "const": true
   },
   "of": {
    "type": "string"
   }
  },
  "required": [
   "kind",
   "name",
   "lower",
   "upper"
  ]
 },
 "TypedValue": {
  "anyOf": [
   {
    "type": "object",
    "properties": {
     "kind": {
      "enum": [
       "string",
       "bigint",
       "symbol",
       "integer"
      ]
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "number"
     },
     "value": {
      "anyOf": [
       {
        "type": "number"
       },
       {
        "const": "NaN"
       },
       {
        "const": "Infinity"
       },
       {
        "const": "-Infinity"
       },
       {
        "const": "-0"
       }
      ]
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "boolean"
     },
     "value": {
      "type": "boolean"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "null"
     },
     "value": {
      "type": "null"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "undefined"
     }
    },
    "required": [
     "kind"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "date"
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "sized"
     },
     "of": {
      "type": "string"
     },
     "size": {
      "type": "number"
     },
     "item": {
      "$ref": "ExactValue"
     }
    },
    "required": [
     "kind",
     "of",
     "size"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "present"
     },
     "of": {
      "enum": [
       "object",
       "function"
      ]
     }
    },
    "required": [
     "kind",
     "of"
    ]
   },
   {
    "$ref": "PartitionValue"
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "category"
     },
     "name": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "name"
    ]
   }
  ]
 },
 "UnmeasuredRecord": {
  "type": "object",
  "properties": {
   "record": {
    "type": "string"
   },
   "reason": {
    "type": "string"
   }
  },
  "required": [
   "record",
   "reason"
  ]
 },
 "InputScope": {
  "type": "object",
  "properties": {
   "target": {
    "type": "string"
   },
   "analyzed_inputs": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "excluded_inputs": {
    "type": "array",
    "items": {
     "type": "object",
     "properties": {
      "name": {
       "type": "string"
      },
      "reason": {
       "type": "string"
      },
      "source": {
       "$ref": "Source"
      }
     },
     "required": [
      "name",
      "reason",
      "source"
     ]
    }
   },
   "unnamed_properties": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "inferred": {
    "const": true
   },
   "notes": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "remarks": {
    "type": "array",
    "items": {
     "type": "string"
    }
   },
   "free_text": {
    "type": "string"
   }
  },
  "required": [
   "target",
   "analyzed_inputs",
   "excluded_inputs",
   "unnamed_properties"
  ]
 },
 "Parameter": {
  "type": "object",
  "properties": {
   "name": {
    "type": "string"
   },
   "position": {
    "type": "number"
   },
   "path": {
    "type": "array",
    "items": {
     "anyOf": [
      {
       "type": "string"
      },
      {
       "type": "number"
      }
     ]
    }
   },
   "rest": {
    "const": true
   },
   "optional": {
    "const": true
   },
   "defaulted": {
    "const": true
   }
  },
  "required": [
   "name",
   "position",
   "path"
  ]
 },
 "CallSample": {
  "type": "object",
  "properties": {
   "test_file": {
    "type": "string"
   },
   "test_line": {
    "type": "number"
   },
   "oddness": {
    "type": "number"
   },
   "altered": {
    "const": true
   },
   "arguments": {
    "type": "array",
    "items": {
     "$ref": "CallValue"
    }
   },
   "receiver": {
    "$ref": "CodeValue"
   }
  },
  "required": [
   "test_file",
   "oddness",
   "arguments"
  ]
 },
 "Sample": {
  "anyOf": [
   {
    "type": "object",
    "properties": {
     "kind": {
      "enum": [
       "string",
       "bigint",
       "symbol",
       "integer"
      ]
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "number"
     },
     "value": {
      "anyOf": [
       {
        "type": "number"
       },
       {
        "const": "NaN"
       },
       {
        "const": "Infinity"
       },
       {
        "const": "-Infinity"
       },
       {
        "const": "-0"
       }
      ]
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "boolean"
     },
     "value": {
      "type": "boolean"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "null"
     },
     "value": {
      "type": "null"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "undefined"
     }
    },
    "required": [
     "kind"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "date"
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "sized"
     },
     "of": {
      "type": "string"
     },
     "size": {
      "type": "number"
     },
     "item": {
      "$ref": "ExactValue"
     }
    },
    "required": [
     "kind",
     "of",
     "size"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "present"
     },
     "of": {
      "enum": [
       "object",
       "function"
      ]
     }
    },
    "required": [
     "kind",
     "of"
    ]
   }
  ]
 },
 "FirstHit": {
  "type": "object",
  "properties": {
   "test_file": {
    "type": "string"
   },
   "test_line": {
    "type": "number"
   },
   "call_site": {
    "$ref": "Source"
   }
  },
  "required": [
   "test_file"
  ]
 },
 "CallValue": {
  "anyOf": [
   {
    "type": "null"
   },
   {
    "type": "string"
   },
   {
    "type": "number"
   },
   {
    "const": false
   },
   {
    "const": true
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "enum": [
       "string",
       "bigint",
       "symbol",
       "integer"
      ]
     },
     "value": {
      "type": "string"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "number"
     },
     "value": {
      "anyOf": [
       {
        "type": "number"
       },
       {
        "const": "NaN"
       },
       {
        "const": "Infinity"
       },
       {
        "const": "-Infinity"
       },
       {
        "const": "-0"
       }
      ]
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "boolean"
     },
     "value": {
      "type": "boolean"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "null"
     },
     "value": {
      "type": "null"
     }
    },
    "required": [
     "kind",
     "value"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "undefined"
     }
    },
    "required": [
     "kind"
    ]
   },
   {
    "$ref": "CodeValue"
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "enum": [
       "array",
       "Set"
      ]
     },
     "items": {
      "type": "array",
      "items": {
       "$ref": "CallValue"
      }
     }
    },
    "required": [
     "kind",
     "items"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "Map"
     },
     "items": {
      "type": "array",
      "items": {
       "$ref": "CallValue"
      }
     }
    },
    "required": [
     "kind",
     "items"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "object"
     },
     "entries": {
      "type": "array",
      "items": {
       "$ref": "ValueEntry"
      }
     },
     "inherited": {
      "type": "array",
      "items": {
       "$ref": "ValueEntry"
      }
     }
    },
    "required": [
     "kind",
     "entries"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "typed_array"
     },
     "of": {
      "type": "string"
     },
     "numbers": {
      "type": "array",
      "items": {
       "type": "number"
      }
     },
     "offset": {
      "type": "number"
     }
    },
    "required": [
     "kind",
     "of",
     "numbers"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "template"
     },
     "strings": {
      "type": "array",
      "items": {
       "type": "string"
      }
     }
    },
    "required": [
     "kind",
     "strings"
    ]
   },
   {
    "type": "object",
    "properties": {
     "kind": {
      "const": "opaque"
     }
    },
    "required": [
     "kind"
    ]
   }
  ]
 },
 "CodeValue": {
  "type": "object",
  "properties": {
   "kind": {
    "const": "code"
   },
   "text": {
    "type": "string"
   },
   "imports": {
    "type": "array",
    "items": {
     "$ref": "CodeImport"
    }
   }
  },
  "required": [
   "kind",
   "text"
  ]
 },
 "ValueEntry": {
  "type": "object",
  "properties": {
   "key": {
    "type": "string"
   },
   "value": {
    "$ref": "CallValue"
   }
  },
  "required": [
   "key",
   "value"
  ]
 },
 "CodeImport": {
  "type": "object",
  "properties": {
   "path": {
    "type": "string"
   },
   "name": {
    "type": "string"
   },
   "local": {
    "type": "string"
   }
  },
  "required": [
   "path",
   "name",
   "local"
  ]
 }
};
