import { isDeepStrictEqual } from 'node:util'
import { findDocuments, lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import type { Queryable } from '@/lib/platform/db/sql'
import { isRefusal } from '@/lib/platform/refusal'
import { runAfterHooks, runBeforeHooks, type StatusChange } from '@/lib/publishing/deployments/status-hooks'
import { readImportRecords, writeImportRecords, type ImportRecord } from './import-records'
import { stopRow, type ImportRun, type OpenRow } from './row'

export const CHANGED_MEANWHILE = 'This page changed during the import. Import the file again.'

/** What is to be done for one row, as decided from its page's state. */
export interface Change {
  row: OpenRow
  /** The document as it will stand after the change. A preview keeps this in place of writing. */
  after?: DocumentState
  record?: ImportRecord
  /** The changes of status that the operator's hooks are called for. */
  moves?: StatusChange[]
}

type Write<Kind> = (tx: Queryable, changes: Kind[]) => Promise<void>

/**
 * Makes a batch of changes as a change of status by hand does: the before hook, one transaction, the after hook. Gives
 * the changes that were made. The other rows are stopped with their reason: a hook's objection, a document that has
 * changed since it was read, or a refusal.
 */
export async function commitChanges<Kind extends Change>(
  run: ImportRun,
  all: Kind[],
  write: Write<Kind>,
): Promise<Kind[]> {
  if (run.options.dryRun) {
    for (const { row, after, record } of all)
      Object.assign(row.work, after && { document: after }, record && { record })
    return all
  }

  const movesOf = (changes: Kind[]): StatusChange[] => changes.flatMap(({ moves = [] }) => moves)
  const objections = run.ctx.config.hooks.beforeStatusChange ? await runBeforeHooks(run.ctx, movesOf(all)) : undefined
  const passed = all.filter((change) => {
    const objection = change.moves?.map(({ versionId }) => objections?.get(versionId)).find(Boolean)
    if (objection) stopRow(change.row, 'skipped', objection)
    return !objection
  })
  const made = await commitOrHalve(run, passed, write)
  await runAfterHooks(run.ctx, movesOf(made))
  return made
}

/** A refusal names no row, so the batch is halved until the row that causes it stands alone. */
async function commitOrHalve<Kind extends Change>(
  run: ImportRun,
  changes: Kind[],
  write: Write<Kind>,
): Promise<Kind[]> {
  const [first, second] = changes
  if (!first) return []
  try {
    return await commit(run, changes, write)
  } catch (error) {
    if (!isRefusal(error)) throw error
    if (!second) stopRow(first.row, 'error', error.message)
  }
  const made: Kind[] = []
  for (const half of second ? batches(changes, Math.ceil(changes.length / 2)) : []) {
    made.push(...(await commitOrHalve(run, half, write)))
  }
  return made
}

/** A new document has no row to lock, so two imports of it take turns here, and the second finds the first's record. */
export async function takeImportLock(tx: Queryable, { workspace }: Context): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${workspace.id}, 1))`
}

async function commit<Kind extends Change>({ ctx }: ImportRun, changes: Kind[], write: Write<Kind>): Promise<Kind[]> {
  const works = changes.map(({ row }) => row.work)
  const byId = (documents: DocumentState[]): Map<string, DocumentState> => new Map(documents.map((it) => [it.id, it]))

  const { made, fresh } = await ctx.db.transaction(async (tx) => {
    await takeImportLock(tx, ctx)
    const ids = works.flatMap(({ document }) => document?.id ?? [])
    const [locked, records] = [byId(await lockDocuments(tx, ctx, ids)), await readImportRecords(tx, works)]
    const made = changes.filter(({ row: { work } }, index) =>
      isDeepStrictEqual([work.record, work.document], [records[index], work.document && locked.get(work.document.id)]),
    )
    await write(tx, made)
    await writeImportRecords(
      tx,
      made.flatMap(({ row, record }) => (record ? { ...row.work, record } : [])),
    )
    const changed = made.flatMap(({ after }) => after?.id ?? [])
    return { made: new Set(made), fresh: byId(await findDocuments(tx, ctx, changed)) }
  })

  for (const change of changes) {
    const { row, after, record } = change
    if (made.has(change)) Object.assign(row.work, after && { document: fresh.get(after.id) }, record && { record })
    else stopRow(row, 'skipped', CHANGED_MEANWHILE)
  }
  return [...made]
}
