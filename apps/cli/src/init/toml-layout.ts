import { getStaticTOMLValue, parseTOML, type AST } from 'toml-eslint-parser';

/** A `key = value`. The offsets are those of the value. */
export interface Pair {
  path: string[];
  start: number;
  end: number;
  /** The comments inside the value. */
  comments: string[];
}

/** The top of the file, what follows a `[header]`, or an `{ inline table }`. */
export interface Section {
  path: string[];
  inline: boolean;
  /** An offset on the header's line, or just after the opening brace. */
  start: number;
  pairs: Pair[];
}

/** Finds where each key is written, which smol-toml does not tell. `text` must be valid TOML. */
export function findSections(text: string): Section[] {
  const { body, comments } = parseTOML(text, { tomlVersion: '1.1' });
  const sections: Section[] = [];

  function addSection(section: Omit<Section, 'pairs'>, nodes: AST.TOMLKeyValue[]): void {
    const pairs: Pair[] = [];
    sections.push({ ...section, pairs });
    for (const { key, value } of nodes) {
      const path = [...section.path, ...getStaticTOMLValue(key)];
      const [start, end] = value.range;
      const inside = comments.filter(({ range }) => range[0] > start && range[0] < end);
      pairs.push({ path, start, end, comments: inside.map(({ range }) => text.slice(...range)) });
      if (value.type === 'TOMLInlineTable')
        addSection({ path, inline: true, start: start + 1 }, value.body);
    }
  }

  const nodes = body[0].body;
  addSection(
    { path: [], inline: false, start: 0 },
    nodes.filter((node) => node.type === 'TOMLKeyValue'),
  );
  for (const { key, body: pairs } of nodes.filter((node) => node.type === 'TOMLTable')) {
    addSection({ path: getStaticTOMLValue(key), inline: false, start: key.range[1] }, pairs);
  }
  return sections;
}
