import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SetupError, type Settings } from '@/lib/config/settings'
import { messageOf } from '@/lib/core/refusal'
import { checkDatabase } from '@/lib/db/connection'
import { migrate } from '@/lib/db/migrate'
import { hasOwner, lockDataFolder } from './lock-data-folder'

export function withMigratedDatabase(
  settings: Settings,
  stop: AbortSignal,
  work: (database: { url: string; embedded: boolean; applied: string[] }) => Promise<void> | void,
): Promise<void> {
  return withDatabase(settings, stop, async ({ url, directUrl, embedded }) =>
    work({ url, embedded, applied: settings.isVercelPreview ? [] : await migrate(directUrl) }),
  )
}

/** Runs `work` with the operator's server, or else the embedded database, which stops when `work` ends. */
export async function withDatabase(
  settings: Settings,
  stop: AbortSignal,
  work: (database: { url: string; directUrl: string; embedded: boolean }) => Promise<void>,
): Promise<void> {
  const { databaseUrl, directDatabaseUrl, dataDir } = settings
  if (databaseUrl) {
    await checkDatabase(databaseUrl)
    return work({ url: databaseUrl, directUrl: directDatabaseUrl ?? databaseUrl, embedded: false })
  }

  const { socketFolder, release } = await lockDataFolder(dataDir, stop)
  try {
    const { startEmbedded } = await import('@/lib/db/embedded')
    const folder = join(dataDir, 'database')
    const database = await startEmbedded({ folder, socketFolder }).catch((error: unknown) => {
      throw new SetupError(`The embedded database in ${folder} could not be opened: ${messageOf(error)}.`)
    })
    try {
      await work({ url: database.url, directUrl: database.url, embedded: true })
    } finally {
      await database.stop()
    }
  } finally {
    await release()
  }
}

export async function migrateOnly(settings: Settings, stop: AbortSignal): Promise<void> {
  if (settings.isVercelPreview)
    return console.log('Nothing was migrated, since VERCEL_ENV says that this is a preview.')
  return withMigratedDatabase(settings, stop, ({ applied }) => {
    console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'No migration is pending.')
  })
}

/** For a command that works on what is there, and so must not make a new embedded database. */
export async function requireIdleDatabase({ databaseUrl, dataDir: folder }: Settings): Promise<void> {
  if (databaseUrl) return
  if (await hasOwner(folder)) {
    throw new SetupError(
      `Presstime is running on the embedded database in ${folder}, which only one process can open. Stop it, run this command again, then start it.`,
    )
  }
  if (!existsSync(join(folder, 'database'))) {
    throw new SetupError(`There is no database in ${folder}. Set DATABASE_URL or PRESSTIME_DATA_DIR as for the server.`)
  }
}
