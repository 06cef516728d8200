import type { Settings } from '@/lib/config/settings'
import { backUp } from '@/lib/db/backup/back-up'
import { restore } from '@/lib/db/backup/restore'
import { requireIdleDatabase, withDatabase } from './database'

export async function backUpTo(settings: Settings, file: string, stop: AbortSignal): Promise<void> {
  await requireIdleDatabase(settings)
  await withDatabase(settings, stop, async ({ directUrl }) => {
    const total = await backUp(directUrl, file, stop)
    console.log(`Wrote ${total} rows to ${file}. It holds secrets, so keep it private.`)
  })
}

export function restoreFrom(settings: Settings, file: string, stop: AbortSignal): Promise<void> {
  return withDatabase(settings, stop, async ({ directUrl }) => {
    const { total, madeAt, applied } = await restore(directUrl, file, stop)
    console.log(`Restored ${total} rows, as of ${madeAt}.`)
    if (applied.length > 0) console.log(`Applied ${applied.join(', ')}.`)
    console.log('Armed schedules whose time has passed go out as soon as Presstime starts.')
  })
}
