import { expect, test } from 'vitest'
import { useDatabase } from './database'
import { runtimeOn } from './desk'
import { addDeskRows, buildDeskRows } from './desk-rows'
import { everyRow } from './every-row'

const database = useDatabase()

/** Every row and every member's context, without ids and times. */
async function resultOf(make: typeof buildDeskRows) {
  await database.empty()
  const members = await make(runtimeOn(database.db), 'daily')
  const plain = (value: object) =>
    JSON.stringify(value)
      .replace(/[\da-f]{8}-[\da-f-]{27}|(?<="(id|mark)":)-?\d+/g, '0')
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+/g, 'time')
  const tables = Object.entries(await everyRow(database.url))
  return [
    ...tables.flatMap(([table, rows]) => rows.map((row) => `${table} ${plain(row)}`)).sort(),
    ...Object.values(members).map(({ actor, principal, abilities, workspace, collections }) =>
      plain({ actor, principal, abilities, workspace, collections }),
    ),
  ]
}

test('a copied desk has the rows and the members of one that the operations build', async () => {
  await resultOf(addDeskRows)
  expect(await resultOf(addDeskRows)).toEqual(await resultOf(buildDeskRows))
})
