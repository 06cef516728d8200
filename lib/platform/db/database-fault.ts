import { isDiskFull } from '@/lib/platform/db/embedded/disk'
import type { Runtime } from '@/lib/platform/runtime'
import { whyUnwritable, type UnwritableCause } from './errors'
import { describeMissingMigrations, REQUIRE_RELEASE } from './schema-version'

export const UNWRITABLE_MESSAGES: Record<UnwritableCause, string> = {
  disk_full:
    'The disk that holds the database is full, so changes cannot be saved and pages may not go out. Once space is freed, Presstime carries on by itself.',
  read_only:
    'The database is read-only, so changes cannot be saved and nothing will go out until it takes writes again.',
  release_too_old:
    'A newer release of Presstime has upgraded the database, and this one must not run on it. Start the newer release, or restore a backup from before the upgrade.',
}

interface DatabaseFault {
  problem: UnwritableCause | 'migrations_missing'
  message: string
}

/** Finds why a reachable database cannot take changes, if it cannot. Throws if the database is unreachable. */
export async function findDatabaseFault({ db, settings }: Runtime): Promise<DatabaseFault | undefined> {
  const faultOf = (problem: UnwritableCause): DatabaseFault => ({ problem, message: UNWRITABLE_MESSAGES[problem] })
  // Small writes still succeed for a while in space that the database already has, so the disk is checked directly.
  if (db.embedded && (await isDiskFull(settings.dataDir))) return faultOf('disk_full')
  try {
    const missing = await describeMissingMigrations(db.client)
    if (missing) return { problem: 'migrations_missing', message: missing }
    // This update matches no row, but a read-only database refuses it all the same.
    await db.client.$executeRaw`WITH none AS (UPDATE heartbeat SET id = id WHERE FALSE) SELECT ${REQUIRE_RELEASE}`
    return undefined
  } catch (error) {
    const stoppage = whyUnwritable(error)
    if (!stoppage) throw error
    return faultOf(stoppage)
  }
}
