import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { migrate } from '@/lib/platform/db/migrate'
import { oncePerRun } from './once-per-run'
import { openFolder } from './template'

/** Puts a migrated embedded database in `folder`. Making one takes seconds, so a run makes one and copies it. */
export async function copyEmbedded(folder: string): Promise<void> {
  const made = await oncePerRun('embedded', async (draft) => {
    const { url, stop } = await openFolder(join(draft, 'database'))
    await migrate(url).finally(stop)
  })
  cpSync(join(made, 'database'), folder, { recursive: true })
}
