import { randomUUID } from 'node:crypto'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { withConnection } from '@/lib/platform/db/connection'
import { makeSocketFolder, removeSocketFolder } from '@/lib/platform/db/embedded/socket-folder'
import { startEmbedded, type EmbeddedDatabase } from '@/lib/platform/db/embedded/start'
import { migrate } from '@/lib/platform/db/migrate'
import { findPostgres, startPostgres } from './postgres-server'

/** A migrated database whose zone is Tokyo. A run makes one, and its tests take copies. */
export type Template = { kind: 'server'; url: string } | { kind: 'embedded'; folder: string }

export interface Removable {
  remove: () => Promise<void>
}

/** The shared server never has to recover from a crash, or to feed a standby. */
const THROWAWAY = { full_page_writes: 'off', synchronous_commit: 'off', wal_level: 'minimal', max_wal_senders: 0 }

export function usesServer(): boolean {
  const wanted = process.env.PRESSTIME_TEST_DATABASE
  if (wanted && wanted !== 'server' && wanted !== 'embedded') {
    throw new Error('PRESSTIME_TEST_DATABASE must be "server" or "embedded".')
  }
  return wanted ? wanted === 'server' : findPostgres() !== undefined
}

export async function makeTemplate(): Promise<{ template: Template } & Removable> {
  if (usesServer()) {
    // A copy of the template does not inherit what migrating sets for the role.
    const server = await startPostgres({ settings: { jit: 'off', ...THROWAWAY } })
    try {
      await execute(server.url(), 'CREATE DATABASE migrated')
      await migrate(server.url('migrated'))
    } catch (error) {
      await server.remove()
      throw error
    }
    return { template: { kind: 'server', url: server.url() }, remove: server.remove }
  }

  const scratch = mkdtempSync(join(tmpdir(), 'presstime-test-'))
  const folder = join(scratch, 'template')
  const { url, stop } = await openFolder(folder)
  try {
    await execute(url, `ALTER SYSTEM SET timezone = 'Asia/Tokyo'`)
    await migrate(url)
  } finally {
    await stop()
  }
  return { template: { kind: 'embedded', folder }, remove: async () => rmSync(scratch, { recursive: true }) }
}

/** A running copy of the template, or with `migrated: false` a database with no tables. */
export async function copyTemplate(template: Template, { migrated = true } = {}): Promise<{ url: string } & Removable> {
  if (template.kind === 'server') {
    const name = `test_${randomUUID().slice(0, 8)}`
    await execute(template.url, `CREATE DATABASE ${name} TEMPLATE ${migrated ? 'migrated' : 'template0'}`)
    const url = new URL(template.url)
    url.pathname = name
    return { url: url.href, remove: () => execute(template.url, `DROP DATABASE ${name} WITH (FORCE)`) }
  }

  const folder = `${template.folder}-${randomUUID()}`
  cpSync(template.folder, folder, { recursive: true })
  const { url, stop } = await openFolder(folder)
  if (!migrated) await execute(url, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public')
  return { url, remove: () => stop().then(() => rmSync(folder, { recursive: true })) }
}

/** Runs the embedded database on a folder that nothing else has open. */
export async function openFolder(folder: string): Promise<EmbeddedDatabase> {
  const socketFolder = makeSocketFolder()
  const { url, stop } = await startEmbedded({ folder, socketFolder })
  return { url, stop: () => stop().then(() => removeSocketFolder(socketFolder)) }
}

async function execute(url: string, statement: string): Promise<void> {
  await withConnection(url, (client) => client.query(statement))
}
