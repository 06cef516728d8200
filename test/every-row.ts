import { inject, onTestFinished } from 'vitest'
import { withConnection } from '@/lib/platform/db/connection'
import { copyTemplate } from './template'

export type EveryRow = Record<string, Record<string, unknown>[]>

/** A database's rows, by table. It shares no code with backups, since it checks them. */
export function everyRow(url: string): Promise<EveryRow> {
  return withConnection(url, async (client) => {
    const tables = await client.query(
      `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`,
    )
    const all: EveryRow = {}
    for (const { tablename } of tables.rows) {
      const { rows } = await client.query(
        `SELECT to_jsonb(t) AS row FROM "${tablename}" t ORDER BY t::text COLLATE "C"`,
      )
      all[tablename] = rows.map(({ row }) => row)
    }
    return all
  })
}

/** A database that lasts until the test ends. */
export async function newDatabase({ migrated }: { migrated: boolean }): Promise<string> {
  const { url, remove } = await copyTemplate(inject('template'), { migrated })
  onTestFinished(remove)
  return url
}

export const blankDatabase = () => newDatabase({ migrated: false })

export const execute = (url: string, statement: string) => withConnection(url, (client) => client.query(statement))
