// The reader imports the compiler through this file, so that its version is written once.
export { default as ts } from "npm:typescript@6.0.3";
