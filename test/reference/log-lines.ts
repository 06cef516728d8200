import { execFileSync } from 'node:child_process'
import ts from 'typescript'
import { findAll, parseFile } from './comments'
import { code, table } from './markdown'

const LEVELS = ['debug', 'info', 'warn', 'error']

/** Every call of the logger in the source, with its level and the names of its fields. */
export function logLines(): string {
  const search = [
    'grep',
    '-lE',
    '--untracked',
    String.raw`\blog(\.\w+\(|\[)`,
    '--',
    'app',
    'bin',
    'cron',
    'lib',
    ':!*.test.*',
  ]
  const files = execFileSync('git', search, { encoding: 'utf8' }).trim().split('\n')
  const lines = new Map<string, { levels: Set<string>; fields: Set<string> }>()
  for (const call of files.flatMap((file) => findAll(parseFile(file), ts.isCallExpression))) {
    const levels = levelsOf(call.expression)
    const [message, fields] = call.arguments.toReversed()
    for (const text of levels.length > 0 && message ? textsOf(message) : []) {
      const line = lines.get(text) ?? { levels: new Set(), fields: new Set() }
      for (const level of levels) line.levels.add(level)
      for (const field of fields ? fieldsOf(fields) : []) line.fields.add(field)
      lines.set(text, line)
    }
  }
  const rows = [...lines].sort(([a], [b]) => a.localeCompare(b, 'en'))
  return table(
    ['`msg`', 'Level', 'Fields'],
    rows.map(([text, { levels, fields }]) => [code(text), [...levels].join(' or '), [...fields].map(code).join(', ')]),
  )
}

function levelsOf(callee: ts.Expression): string[] {
  const isLog =
    (ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee)) &&
    callee.expression.getText() === 'log'
  if (!isLog) return []
  const named = ts.isPropertyAccessExpression(callee) ? [callee.name.text] : textsOf(callee.argumentExpression)
  return LEVELS.filter((level) => named.includes(level))
}

function textsOf(node: ts.Expression): string[] {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf)
  return ts.isStringLiteral(node) ? [node.text] : []
}

/** Follows a name or a spread to the objects that a constant of the same file is made from. */
function fieldsOf(node: ts.Node): string[] {
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.flatMap((each) =>
      ts.isSpreadAssignment(each) ? fieldsOf(each.expression) : each.name.getText(),
    )
  }
  const declared = findAll(node.getSourceFile(), ts.isVariableDeclaration)
  const value = declared.findLast(({ name, pos }) => pos < node.pos && name.getText() === node.getText())?.initializer
  if (!value) return []
  const returned = findAll(value, ts.isReturnStatement).flatMap(({ expression }) => expression ?? [])
  return [value, ...returned].filter(ts.isObjectLiteralExpression).flatMap(fieldsOf)
}
