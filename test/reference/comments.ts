import { readFileSync } from 'node:fs'
import ts from 'typescript'

export interface Commented {
  names: string[]
  comment: string
}

export function parseFile(file: string): ts.SourceFile {
  return ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true)
}

/** The nodes under `root` that pass `is`, in the order of the text. */
export function findAll<Found extends ts.Node>(root: ts.Node, is: (node: ts.Node) => node is Found): Found[] {
  const found: Found[] = is(root) ? [root] : []
  root.forEachChild((child) => void found.push(...findAll(child, is)))
  return found
}

/**
 * The entries of the first object or array in a constant, under their doc comments. An entry that has none shares
 * the comment above it.
 */
export function commentsIn(file: string, constant: string): Commented[] {
  const source = parseFile(file)
  const declaration = findAll(source, ts.isVariableDeclaration).find(({ name }) => name.getText() === constant)
  const isList = (node: ts.Node) => ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node)
  const list = declaration && findAll(declaration, isList)[0]
  if (!list) throw new Error(`${file} has no constant ${constant} that holds an object or an array.`)

  const rows: Commented[] = []
  for (const entry of ts.isObjectLiteralExpression(list) ? list.properties : list.elements) {
    if (ts.isSpreadAssignment(entry)) continue
    const name = (ts.isPropertyAssignment(entry) ? entry.name : entry).getText().replaceAll("'", '')
    const comment = /\/\*\*([^]*?)\*\//.exec(source.text.slice(entry.pos, entry.getStart()))?.[1]
    if (comment)
      rows.push({
        names: [name],
        comment: comment
          .replace(/\s*\n\s*\*?/g, ' ')
          .replace(/ +/g, ' ')
          .trim(),
      })
    else if (rows.length > 0) rows.at(-1)!.names.push(name)
    else throw new Error(`${name} in ${file} needs a doc comment, for the reference.`)
  }
  return rows
}
