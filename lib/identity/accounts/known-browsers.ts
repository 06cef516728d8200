import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { hashSecret } from './secrets'

/** Remembers that a browser has signed in to an account. Only each account's most recent browsers are kept. */
export async function rememberBrowser(db: Queryable, email: string, browser: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO known_browsers (user_id, secret_hash) SELECT id, ${hashSecret(browser)} FROM users WHERE email = ${email}
    ON CONFLICT (user_id, secret_hash) DO UPDATE SET signed_in_at = excluded.signed_in_at, before_reset = FALSE`
  await db.$executeRaw`
    DELETE FROM known_browsers WHERE (user_id, secret_hash) IN (
      SELECT user_id, secret_hash FROM known_browsers WHERE user_id = (SELECT id FROM users WHERE email = ${email})
      ORDER BY signed_in_at DESC OFFSET ${LIMITS.knownBrowsers} FOR UPDATE SKIP LOCKED)`
}

/** The record of a browser that has signed in to this account before, or null. */
export async function findKnownBrowser(
  db: Queryable,
  email: string,
  browser: string | undefined,
): Promise<{ secretHash: string; beforeReset: boolean } | null> {
  return browser ? db.knownBrowser.findFirst({ where: { secretHash: hashSecret(browser), user: { email } } }) : null
}
