export { default as ts } from "npm:typescript@6.0.3";
