import { emailSchema } from '@/lib/accounts/credentials'
import { SetupError, type Settings } from '@/lib/config/settings'
import { LIMITS } from '@/lib/core/limits'
import { parse } from '@/lib/core/parse'
import { isRefusal } from '@/lib/core/refusal'
import { openDatabase } from '@/lib/db/database'
import { createOperatorResetLink } from '@/lib/team/reset-links'
import { requireIdleDatabase, withMigratedDatabase } from './database'

/** The way back in for an operator whom nobody else can send a link. */
export async function printResetLink(settings: Settings, typedEmail: string, stop: AbortSignal): Promise<void> {
  try {
    const email = parse(emailSchema, typedEmail)
    await requireIdleDatabase(settings)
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
