// Reads { name: [source, served] } as JSON, and prints the names of the scripts whose two texts parse differently.

import { readFileSync } from "node:fs";
import ts from "typescript";

function shape(node) {
  const children = [];
  node.forEachChild((child) => void children.push(shape(child)));
  return [node.kind, children.length ? children : node.text];
}

const parsed = (text) => JSON.stringify(ts.createSourceFile("a.js", text, ts.ScriptTarget.Latest).statements.map(shape));
const scripts = Object.entries(JSON.parse(readFileSync(0, "utf8")));
const differing = scripts.filter(([, [source, served]]) => parsed(source) !== parsed(served));
console.log(JSON.stringify(differing.map(([name]) => name)));
