// Prints each key that the page may say, as JSON. TypeScript knows the values of most parts; any other part is a `*`.

import { relative } from "node:path";
import ts from "typescript";

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const within = (node) => [node, ...node.getChildren().flatMap(within)];
const nodes = fileNames.filter((name) => name.endsWith(".js")).flatMap((name) => within(program.getSourceFile(name)));
const calls = nodes.filter(ts.isCallExpression);

function declarationOf(name) {
  const symbol = checker.getSymbolAtLocation(name);
  return (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
}

/** What an expression stands for, through brackets and constants. */
function resolved(node) {
  if (ts.isParenthesizedExpression(node)) return resolved(node.expression);
  const declared = ts.isIdentifier(node) && declarationOf(node);
  const isConstant = declared?.initializer && declared.parent.flags & ts.NodeFlags.Const;
  return isConstant ? resolved(declared.initializer) : node;
}

function valuesOf(expression) {
  const node = resolved(expression);
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(valuesOf);
  if (ts.isTemplateExpression(node)) return node.templateSpans.reduce(extended, [node.head.text]);
  const type = checker.getTypeAtLocation(expression).getNonNullableType();
  const kinds = type.isUnion() ? type.types : [type];
  if (kinds.every((kind) => kind.isLiteral())) return kinds.map(({ value }) => String(value));
  const declared = ts.isIdentifier(node) && declarationOf(node);
  const given = declared && ts.isParameter(declared) ? argumentsFor(declared) : [];
  return given.length ? given.flatMap(valuesOf) : ["*"];
}

function extended(starts, { expression, literal }) {
  return starts.flatMap((start) => valuesOf(expression).map((value) => start + value + literal.text));
}

/** The items of the list that the parameter's function maps, or what that function is called with. */
function argumentsFor(parameter) {
  const { parameters, parent, name = parent.name } = parameter.parent;
  const place = parameters.indexOf(parameter);
  if (ts.isCallExpression(parent) && parent.expression.name?.text === "map") {
    return (place === 0 && resolved(parent.expression.expression).elements) || [];
  }
  const callers = calls.filter(({ expression }) => name && expression.text === name.text);
  const own = callers.filter(({ expression }) => declarationOf(expression) === declarationOf(name));
  return own.flatMap((call) => call.arguments[place] ?? []);
}

/** Null where the type leaves them open. */
function factsOf(argument) {
  const type = argument && checker.getTypeAtLocation(argument);
  if (!type) return [];
  const names = type.getProperties().map(({ name }) => name);
  return type.isUnion() || type.getStringIndexType() || !names.length ? null : names;
}

const said = calls
  .filter(({ expression }) => expression.text === "say")
  .flatMap(({ arguments: [key, facts] }) =>
    valuesOf(key).map((value) => ({
      file: relative("src/dicecup/web", key.getSourceFile().fileName),
      key: value,
      facts: factsOf(facts),
    })),
  );
console.log(JSON.stringify(said));
