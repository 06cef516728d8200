import { Prisma } from './generated/client'

export type { Prisma }

/** A client or an open transaction. */
export type Queryable = Prisma.TransactionClient

export type Sql = Prisma.Sql

export const sql = Prisma.sql

/** Whatever can run a statement that gives rows. */
export interface Reads {
  $queryRaw<Rows>(statement: Sql): Promise<Rows>
}

/** Runs a statement that always gives exactly one row. */
export async function queryOne<Row>(db: Reads, statement: Sql): Promise<Row> {
  const [row] = await db.$queryRaw<Row[]>(statement)
  if (!row) throw new Error('The statement gave no row.')
  return row
}

/** Binds any number of ids as one value. As text they skip Prisma's work on each element of an array. */
export function uuids(ids: readonly string[]): Sql {
  return sql`${`{${ids.join(',')}}`}::uuid[]`
}

export function jsonb(value: unknown): Sql {
  return sql`${JSON.stringify(value)}::jsonb`
}

/** A condition that applies only when its value was given. */
export function ifGiven<Value>(value: Value | null | undefined, condition: (value: Value) => Sql): Sql {
  return value === undefined || value === null ? sql`TRUE` : condition(value)
}

/** An instant as ISO 8601 text, for rows that go straight into an answer. */
export function iso(instant: Sql): Sql {
  return sql`to_char(${instant}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`
}

/** A piece of SQL about one row, which takes that row's alias. Only a literal is admitted, never text from outside. */
export type Fragment<More extends unknown[] = []> = <Alias extends string>(
  alias: (string extends Alias ? never : Alias) | Sql,
  ...more: More
) => Sql

/** Declares a `Fragment`: ``const isArmed = fragment((s) => sql`${s}.state = 'armed'`)`` is used as `isArmed('s')`. */
export function fragment<More extends unknown[]>(build: (alias: Sql, ...more: More) => Sql): Fragment<More> {
  return (alias, ...more) => build(typeof alias === 'string' ? Prisma.raw(alias) : alias, ...more)
}
