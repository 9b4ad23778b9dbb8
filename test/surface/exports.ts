import ts from 'typescript';

/** docs/libraries.md lists these. The other packages serve the programs, and promise nothing. */
const LIBRARIES =
  'adb android core device display imaging ledger ocr playwright policy simulator touch ui-tree vision webdriver';

const isHidden = (member) =>
  /^(#|__[#@]|prototype$)/.test(member.name) ||
  member.declarations?.some(
    (each) =>
      ts.getCombinedModifierFlags(each) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
      each.getSourceFile().fileName.includes('/node_modules/'),
  );

/** A line for each export, each of its members, and each word of a union such as the error codes. */
export function exportLines() {
  const names = LIBRARIES.split(' ');
  const entry = (name) => `packages/${name}/dist/index.d.ts`;
  const program = ts.createProgram(names.map(entry), {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: ['node'],
  });
  const checker = program.getTypeChecker();
  const flags =
    ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  const show = (type) => checker.typeToString(type, undefined, flags).replace(/\$\d+/g, '');
  const membersOf = (owner, type) =>
    type
      .getProperties()
      .filter((member) => !isHidden(member))
      .map((member) => {
        const optional = member.flags & ts.SymbolFlags.Optional ? '?' : '';
        return `${owner}.${member.name}${optional}: ${show(checker.getTypeOfSymbol(member))}`;
      });

  function linesOf(name, symbol) {
    if (!(symbol.flags & ts.SymbolFlags.Type)) {
      return [`${name}: ${show(checker.getTypeOfSymbol(symbol))}`];
    }
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (type.isUnion()) return type.types.map((each) => `${name} = ${show(each)}`);
    if (!(symbol.flags & ts.SymbolFlags.Class)) return [name, ...membersOf(name, type)];
    const own = checker.getTypeOfSymbol(symbol);
    const made = own
      .getConstructSignatures()
      .map((each) => `new ${name}${checker.signatureToString(each, undefined, flags)}`);
    return [...made, ...membersOf(`static ${name}`, own), ...membersOf(name, type)];
  }

  return names.flatMap((library) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry(library))))
      .flatMap((symbol) => {
        const meant =
          symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
        return linesOf(symbol.name, meant).map((line) => `export ${library} ${line}`);
      }),
  );
}
