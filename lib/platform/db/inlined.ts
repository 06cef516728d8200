import { escapeLiteral } from 'pg'
import type { Sql } from './sql'

/**
 * SQL with its values written in, for several statements that must travel as one message, which can bind none. Like a
 * bound value, each is untyped text that takes its type from where it stands.
 */
export function inlined({ strings, values }: Sql): string {
  return strings.reduce((text, part, index) => text + literal(values[index - 1]) + part)
}

function literal(value: unknown): string {
  if (value === null) return 'NULL'
  if (value instanceof Date) return escapeLiteral(value.toISOString())
  if (typeof value === 'string' && !value.includes('\0')) return escapeLiteral(value)
  if (typeof value === 'number' || typeof value === 'boolean') return escapeLiteral(String(value))
  throw new TypeError(`This ${typeof value} cannot be written into SQL.`)
}
