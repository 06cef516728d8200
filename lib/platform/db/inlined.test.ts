import { expect, test } from 'vitest'
import { useDatabase } from '@/test/database'
import { inlined } from './inlined'
import { jsonb, sql } from './sql'

const database = useDatabase()

test('a statement gives the same with its values written in as with them bound', async () => {
  const text = `it's \\' $1 ? "so"; --`
  const statement = sql`
    SELECT ${text}::text AS text, ${jsonb({ text })} AS json, ${new Date(1234)}::timestamp AS at, 1 -${-2}::int AS number,
      ${true}::boolean AS flag, ${null}::uuid AS nothing`
  const { client } = database.db
  expect(await client.$queryRawUnsafe(inlined(statement))).toEqual(await client.$queryRaw(statement))
  expect(() => inlined(sql`SELECT ${[text]}`)).toThrow('This object cannot be written into SQL.')
})
