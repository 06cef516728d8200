import { join } from 'node:path'
import { SetupError, type Settings } from '@/lib/config/settings'
import { messageOf } from '@/lib/core/refusal'
import { checkDatabase } from '@/lib/db/connection'
import { migrate } from '@/lib/db/migrate'
import { lockDataFolder } from './lock-data-folder'

/** Runs `work` with the operator's server, or else the embedded database, which stops when `work` ends. */
export async function withMigratedDatabase(
  settings: Settings,
  stop: AbortSignal,
  work: (database: { url: string; embedded: boolean; applied: string[] }) => Promise<void> | void,
): Promise<void> {
  const { databaseUrl, directDatabaseUrl, dataDir } = settings
  if (databaseUrl) {
    await checkDatabase(databaseUrl)
    const applied = settings.isVercelPreview ? [] : await migrate(directDatabaseUrl ?? databaseUrl)
    return work({ url: databaseUrl, embedded: false, applied })
  }

  const { socketFolder, release } = await lockDataFolder(dataDir, stop)
  try {
    const { startEmbedded } = await import('@/lib/db/embedded')
    const folder = join(dataDir, 'database')
    const database = await startEmbedded({ folder, socketFolder }).catch((error: unknown) => {
      throw new SetupError(`The embedded database in ${folder} could not be opened: ${messageOf(error)}.`)
    })
    try {
      await work({ url: database.url, embedded: true, applied: await migrate(database.url) })
    } finally {
      await database.stop()
    }
  } finally {
    await release()
  }
}

export async function migrateOnly(settings: Settings, stop: AbortSignal): Promise<void> {
  if (settings.isVercelPreview) return console.log('A preview deployment never migrates.')
  return withMigratedDatabase(settings, stop, ({ applied }) => {
    console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'No migration is pending.')
  })
}
