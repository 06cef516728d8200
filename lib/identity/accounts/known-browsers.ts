import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { hashSecret } from './secrets'

/** Notes that the browser with this secret has proved itself to the account. Only the account's latest are kept. */
export async function rememberBrowser(db: Queryable, email: string, browser: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO known_browsers (user_id, secret_hash) SELECT id, ${hashSecret(browser)} FROM users WHERE email = ${email}
    ON CONFLICT (user_id, secret_hash) DO UPDATE SET signed_in_at = excluded.signed_in_at, before_reset = FALSE`
  await db.$executeRaw`
    DELETE FROM known_browsers WHERE (user_id, secret_hash) IN (
      SELECT user_id, secret_hash FROM known_browsers WHERE user_id = (SELECT id FROM users WHERE email = ${email})
      ORDER BY signed_in_at DESC OFFSET ${LIMITS.knownBrowsers} FOR UPDATE SKIP LOCKED)`
}

/** Null unless this browser has signed in to that account before. */
export async function findKnownBrowser(
  db: Queryable,
  email: string,
  browser: string | undefined,
): Promise<{ secretHash: string; beforeReset: boolean } | null> {
  return browser ? db.knownBrowser.findFirst({ where: { secretHash: hashSecret(browser), user: { email } } }) : null
}
