// Prints what TypeScript's checker binds each identifier of a tree to, in the rows that references.py reads.
// It runs in the tree's folder.
const path = require("path");
const ts = require("typescript");

const root = process.cwd();
const row = (...fields) => console.log(fields.join("\t"));
const pathOf = (node) => path.relative(root, node.getSourceFile().fileName).replaceAll(path.sep, "/");
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

// Some packages ship their sources with no tsconfig.json.
const config = ts.sys.fileExists("tsconfig.json")
  ? ts.readConfigFile("tsconfig.json", ts.sys.readFile).config
  : { compilerOptions: { target: "esnext", module: "preserve", strict: true, jsx: "preserve" } };
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const files = program.getSourceFiles().filter((file) => !/^\.\.\/|(^|\/)node_modules\//.test(pathOf(file)));

const targets = new Map();
function declare(kind, node, owner = "") {
  if (!node.name || !ts.isMemberName(node.name)) return;
  targets.set(node, `${pathOf(node)}#${owner}${node.name.text}`);
  row(kind, targets.get(node), lineOf(node.name));
}

function declareAll(node) {
  if (ts.isFunctionDeclaration(node)) {
    declare("function", node);
  } else if (ts.isVariableStatement(node) && node.declarationList.flags & ts.NodeFlags.Const) {
    for (const constant of node.declarationList.declarations) declare("constant", constant);
  } else if (ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) {
    declare("type", node);
  } else if ((ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) && node.name) {
    declare("type", node);
    for (const member of node.members) {
      if (ts.isMethodDeclaration(member) || ts.isMethodSignature(member)) declare("method", member, `${node.name.text}.`);
    }
  }
}

function symbolOf(name) {
  const parent = name.parent;
  if (ts.isShorthandPropertyAssignment(parent) && parent.name === name) {
    return checker.getShorthandAssignmentValueSymbol(parent);
  }
  // In `const { get } = cache` the name declares a local, and also reads a member.
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent) && parent.name === name) {
    if (!parent.propertyName && !parent.dotDotDotToken) return checker.getTypeAtLocation(parent.parent).getProperty(name.text);
  }
  return checker.getSymbolAtLocation(name);
}

function visit(node) {
  if (ts.isMemberName(node) && !(targets.has(node.parent) && node.parent.name === node)) {
    let symbol = symbolOf(node);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    // A member of a union has a declaration in each of its types.
    for (const declaration of symbol?.declarations ?? []) {
      if (targets.has(declaration)) row("use", targets.get(declaration), pathOf(node), lineOf(node));
    }
  }
  ts.forEachChild(node, visit);
}

for (const file of files) {
  row("file", pathOf(file));
  file.statements.forEach(declareAll);
}
for (const file of files) {
  visit(file);
  for (const problem of program.getSemanticDiagnostics(file)) {
    row("problem", `${pathOf(file)}: ${ts.flattenDiagnosticMessageText(problem.messageText, "\n").split("\n")[0]}`);
  }
}
