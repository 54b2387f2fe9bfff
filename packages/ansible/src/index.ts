export { isObject, objectOf } from "./json-values.ts";
export { defaultReadLimits, ReadError, type ReadLimits } from "./limits.ts";
export * from "./model.ts";
export { playbookOf } from "./playbook.ts";
export { readRuns, resultCount } from "./read-runs.ts";
export { redactionMarker } from "./redaction/markers.ts";
export { patternProblem } from "./redaction/project-patterns.ts";
export { createRedactor, type Redactor } from "./redaction/redactor.ts";
export { toCallbackDocument } from "./to-callback-document.ts";
