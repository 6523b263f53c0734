// The binary under test, and the variables that a sanitized one needs.
import assert from "node:assert/strict";

export const program = process.env.SILICA_TESTED ?? process.env.SILICA_PROGRAM;
assert.ok(program, "set SILICA_PROGRAM to the path of silica-core");

export const sanitizers = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.endsWith("SAN_OPTIONS")));
