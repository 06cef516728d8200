import { emailSchema } from '@/lib/identity/accounts/credentials'
import { createOperatorResetLink } from '@/lib/identity/team/reset-links'
import { SetupError, type Settings } from '@/lib/platform/config/settings'
import { openDatabase } from '@/lib/platform/db/database'
import { databaseUrlIn } from '@/lib/platform/db/embedded/socket-folder'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { requireDatabase, withMigratedDatabase } from './database'
import { findOwner } from './lock-data-folder'

/** Prints a password reset link, for an operator whom nobody else can send one. */
export async function printResetLink(settings: Settings, typedEmail: string, stop: AbortSignal): Promise<void> {
  try {
    const email = parseInput(emailSchema, typedEmail)
    async function print(database: { url: string; embedded: boolean }, open: string): Promise<void> {
      const db = openDatabase(database)
      const { url } = await createOperatorResetLink({ db, settings }, email).finally(db.close)
      console.log(`${open} this link within ${LIMITS.resetLinkHours} hours to set a password for ${email}:\n  ${url}`)
    }
    requireDatabase(settings)
    const running = !settings.databaseUrl && (await findOwner(settings.dataDir))
    if (running) return await print({ url: databaseUrlIn(running.socketFolder), embedded: true }, 'Open')
    await withMigratedDatabase(settings, stop, (database) =>
      print(database, database.embedded ? 'Start Presstime, then open' : 'Open'),
    )
  } catch (error) {
    throw isRefusal(error) ? new SetupError(error.message) : error
  }
}
