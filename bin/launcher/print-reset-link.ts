import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { emailSchema } from '@/lib/accounts/credentials'
import { SetupError, type Settings } from '@/lib/config/settings'
import { LIMITS } from '@/lib/core/limits'
import { parse } from '@/lib/core/parse'
import { isRefusal } from '@/lib/core/refusal'
import { openDatabase } from '@/lib/db/database'
import { createOperatorResetLink } from '@/lib/team/reset-links'
import { withMigratedDatabase } from './database'
import { hasOwner } from './lock-data-folder'

/** The way back in for an operator whom nobody else can send a link. */
export async function printResetLink(settings: Settings, typedEmail: string, stop: AbortSignal): Promise<void> {
  try {
    const email = parse(emailSchema, typedEmail)
    if (!settings.databaseUrl) await requireIdleDatabase(settings.dataDir)
    await withMigratedDatabase(settings, stop, async (database) => {
      const db = openDatabase(database)
      const { url } = await createOperatorResetLink({ db, settings }, email).finally(db.close)
      const open = database.embedded ? 'Start Presstime again, then open' : 'Open'
      console.log(`${open} this link within ${LIMITS.resetLinkHours} hours to set a password for ${email}:\n  ${url}`)
    })
  } catch (error) {
    throw isRefusal(error) ? new SetupError(error.message) : error
  }
}

async function requireIdleDatabase(folder: string): Promise<void> {
  if (await hasOwner(folder)) {
    throw new SetupError(
      `Presstime is running on the embedded database in ${folder}, which only one process can open. Stop it, run this command again, then start it and open the link.`,
    )
  }
  if (!existsSync(join(folder, 'database'))) {
    throw new SetupError(`There is no database in ${folder}. Set DATABASE_URL or PRESSTIME_DATA_DIR as for the server.`)
  }
}
