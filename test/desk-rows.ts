import { randomUUID } from 'node:crypto'
import { v7 } from 'uuid'
import { createCollection } from '@/lib/editing/collections/create-collection'
import { createWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import type { Runtime } from '@/lib/platform/runtime'
import { addMember } from './add-member'

type Members = Record<'admin' | 'editor' | 'writer' | 'viewer', Context>

const addUser = ({ db }: Runtime, name: string, isSiteAdmin = false) =>
  db.client.user.create({ data: { name, email: `${randomUUID()}@example.com`, passwordHash: '', isSiteAdmin } })

/** A new member in the role of this name. */
export async function newMember(admin: Context, role: string): Promise<Context> {
  const { db, config, settings } = admin
  const user = await addUser(admin, role)
  await addMember(admin, { userId: user.id, role })
  return enterWorkspace({ db, config, settings }, principalOf(user), admin.workspace.slug)
}

/** Makes a desk's workspace, collections and members through the product's operations. */
export async function buildDeskRows(runtime: Runtime, slug: string): Promise<Members> {
  const founder = principalOf(await addUser(runtime, 'Admin', true))
  await createWorkspace(runtime, founder, { slug, name: 'The Daily', locales: ['en', 'de'] })
  const empty = await enterWorkspace(runtime, founder, slug)
  await createCollection(empty, { path: 'news', name: 'News' })
  await createCollection(empty, { path: 'docs', name: 'Docs', publishFrom: 'approved' })
  const admin = await enterWorkspace(runtime, founder, slug)
  const [editor, writer] = [await newMember(admin, 'Editor'), await newMember(admin, 'Writer')]
  return { admin, editor, writer, viewer: await newMember(admin, 'Viewer') }
}

/** The tables that `buildDeskRows` writes, each with the condition that finds its rows from the workspace's id. */
const TABLES = {
  users: 'id IN (SELECT user_id FROM memberships WHERE workspace_id = $1::uuid)',
  workspaces: 'id = $1::uuid',
  ...Object.fromEntries(
    ['roles', 'memberships', 'collections', 'audit_events'].map((table) => [table, 'workspace_id = $1::uuid']),
  ),
}

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g

let snapshot: { json: string; insert: string } | undefined

/** Builds a process's first desk, and copies it for each later one in a single statement, with new ids and times. */
export async function addDeskRows(runtime: Runtime, slug: string): Promise<Members> {
  if (!snapshot) {
    const members = await buildDeskRows(runtime, slug)
    snapshot = await takeDeskSnapshot(members)
    return members
  }
  // Ids sort by age, and keep that order.
  const ids = new Map([...new Set(snapshot.json.match(UUID))].sort().map((id) => [id, v7()]))
  const { rows, members } = JSON.parse(
    snapshot.json.replace(UUID, (id) => ids.get(id)!),
    (key, value) => (key === 'slug' ? slug : value),
  )
  await runtime.db.client.$executeRawUnsafe(snapshot.insert, JSON.stringify(rows))
  for (const member of Object.values<Context>(members)) Object.assign(member, runtime)
  return members
}

async function takeDeskSnapshot(members: Members) {
  const { db, workspace } = members.admin
  const rows: Record<string, unknown> = {}
  const inserts = []
  for (const [table, condition] of Object.entries(TABLES)) {
    const found = await db.client.$queryRawUnsafe<{ row: unknown }[]>(
      `SELECT to_jsonb(t) AS row FROM ${table} t WHERE ${condition} ORDER BY t`,
      workspace.id,
    )
    rows[table] = found.map(({ row }) => row)
    const columns = await db.client.$queryRaw<{ name: string; isTime: boolean }[]>`
      SELECT quote_ident(attname) AS name, atttypid = 'timestamp'::regtype AS "isTime" FROM pg_attribute
      WHERE attrelid = ${table}::text::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        AND pg_get_serial_sequence(${table}::text, attname) IS NULL`
    const values = columns.map(({ name, isTime }) =>
      isTime ? `CASE WHEN ${name} IS NOT NULL THEN utc_now() END` : name,
    )
    inserts.push(`new_${table} AS (
      INSERT INTO ${table} (${columns.map(({ name }) => name).join()})
      SELECT ${values.join()} FROM jsonb_populate_recordset(NULL::${table}, $1::jsonb->'${table}'))`)
  }
  const noRuntime = { db: undefined, config: undefined, settings: undefined }
  const contexts = Object.entries(members).map(([name, member]) => [name, { ...member, ...noRuntime }])
  const json = JSON.stringify({ rows, members: Object.fromEntries(contexts) })
  return { json, insert: `WITH ${inserts.join()} SELECT 1` }
}
