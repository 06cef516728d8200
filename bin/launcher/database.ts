import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import { checkDatabase, withConnection } from '@/lib/platform/db/connection'
import { startEmbedded } from '@/lib/platform/db/embedded/start'
import { migrate } from '@/lib/platform/db/migrate'
import { pauseAsRestored } from '@/lib/platform/db/pause-restored'
import { messageOf } from '@/lib/platform/refusal'
import { lockDataFolder } from './lock-data-folder'

export const PAUSED_NOTE =
  'Every workspace is paused. Go through its Queue, which shows what was armed at the backup, then resume it on Deploy.'

interface OpenDatabase {
  url: string
  directUrl: string
  embedded: boolean
  /** Set only for the embedded database. */
  socketFolder?: string
}

export function withMigratedDatabase(
  settings: Settings,
  stop: AbortSignal,
  work: (database: OpenDatabase) => Promise<void> | void,
): Promise<void> {
  return withDatabase(settings, stop, async (database) => {
    if (!settings.isVercelPreview) await migrate(database.directUrl)
    await work(database)
  })
}

/** Runs `work` with the operator's server, or else the embedded database, which stops when `work` ends. */
export async function withDatabase(
  settings: Settings,
  stop: AbortSignal,
  work: (database: OpenDatabase) => Promise<void>,
): Promise<void> {
  const { databaseUrl, directDatabaseUrl, dataDir } = settings
  if (databaseUrl) {
    await checkDatabase(databaseUrl)
    return work({ url: databaseUrl, directUrl: directDatabaseUrl ?? databaseUrl, embedded: false })
  }

  const { socketFolder, release } = await lockDataFolder(dataDir, stop)
  try {
    const folder = databaseFolder(settings)
    const database = await startEmbedded({ folder, socketFolder }).catch((error: unknown) => {
      throw new SetupError(`The embedded database in ${folder} could not be opened: ${messageOf(error)}.`)
    })
    try {
      await work({ url: database.url, directUrl: database.url, embedded: true, socketFolder })
    } finally {
      await database.stop()
    }
  } finally {
    await release()
  }
}

export async function migrateOnly(settings: Settings, stop: AbortSignal, { pause }: { pause: boolean }): Promise<void> {
  if (settings.isVercelPreview)
    return console.log('Nothing was migrated, since VERCEL_ENV says that this is a preview.')
  return withDatabase(settings, stop, async ({ directUrl }) => {
    if (pause) await withConnection(directUrl, pauseAsRestored)
    const applied = await migrate(directUrl)
    console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'No migration is pending.')
    if (pause) console.log(PAUSED_NOTE)
  })
}

export function databaseFolder({ dataDir }: Settings): string {
  return join(dataDir, 'database')
}

/** Throws if there is no database yet, for commands that must not create an embedded one. */
export function requireDatabase(settings: Settings): void {
  if (settings.databaseUrl || existsSync(databaseFolder(settings))) return
  throw new SetupError(
    `There is no database in ${settings.dataDir}. Set DATABASE_URL or PRESSTIME_DATA_DIR as for the server.`,
  )
}
