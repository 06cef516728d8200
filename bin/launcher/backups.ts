import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import { backUp } from '@/lib/platform/db/backup/back-up'
import { restore } from '@/lib/platform/db/backup/restore'
import { isDiskFull } from '@/lib/platform/db/embedded/disk'
import { copyRunning } from '@/lib/platform/db/embedded/snapshot'
import { messageOf } from '@/lib/platform/refusal'
import { databaseFolder, PAUSED_NOTE, requireDatabase, withDatabase } from './database'
import { lastSocketFolder } from './lock-data-folder'

export async function backUpTo(settings: Settings, file: string, stop: AbortSignal): Promise<void> {
  const backUpFrom = (source: Settings): Promise<void> =>
    withDatabase(source, stop, async ({ directUrl }) => {
      const total = await backUp(directUrl, file, stop)
      console.log(`Wrote ${total} rows to ${file}. It holds secrets, so keep it private.`)
    })
  requireDatabase(settings)
  if (settings.databaseUrl) return backUpFrom(settings)
  // The owner is not probed: from another container its sockets are out of reach, but its files can still be copied.
  const socketFolder = lastSocketFolder(settings.dataDir)
  // On a full disk even a read can fail, since PostgreSQL tidies the pages that it reads.
  if (!socketFolder && !(await isDiskFull(settings.dataDir))) return backUpFrom(settings)

  // The backup is read from a copy, since it would keep the running database's one session from readers and slots.
  const copy = { ...settings, dataDir: `${file}.${randomUUID().slice(0, 8)}.partial` }
  try {
    try {
      mkdirSync(copy.dataDir, { mode: 0o700 })
      await copyRunning({ socketFolder, folder: databaseFolder(settings) }, databaseFolder(copy), stop)
    } catch (error) {
      throw new SetupError(
        `No backup was written to ${file}, beside which the database is first copied: ${messageOf(error)}.`,
      )
    }
    await backUpFrom(copy)
  } finally {
    rmSync(copy.dataDir, { recursive: true, force: true })
  }
}

export function restoreFrom(
  settings: Settings,
  file: string,
  stop: AbortSignal,
  { resume }: { resume: boolean },
): Promise<void> {
  return withDatabase(settings, stop, async ({ directUrl }) => {
    const { total, madeAt, applied } = await restore(directUrl, file, { resume, signal: stop })
    console.log(`Restored ${total} rows, as of ${madeAt}.`)
    if (applied.length > 0) console.log(`Applied ${applied.join(', ')}.`)
    console.log(resume ? 'Armed schedules whose time has passed go out as soon as Presstime starts.' : PAUSED_NOTE)
  })
}
